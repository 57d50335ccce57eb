//! One scene of a glTF file: its nodes in the world, and their triangles.

use std::collections::BTreeSet;

use glam::{DAffine3, DMat4, DQuat, DVec3};

use super::document::{Document, Node, Primitive, damaged};
use crate::input::import::guess::{NodeKind, TreeNode};
use crate::input::import::mesh::{MAX_TRIANGLES, Triangle, is_in_range, transformed};
use crate::input::import::scene::MAX_THINGS;
use crate::input::source::Diagnostic;

/// The bytes in the path of a node, which also bound how deeply nodes nest.
const MAX_PATH: usize = 1000;
/// Vertices and primitives count too, since a mesh is read again for each node that shows it.
pub const MAX_CORNERS: usize = 6 * MAX_TRIANGLES;

pub struct Model<'a> {
    document: &'a Document,
    /// The scene is the first, and a parent comes before its children.
    pub nodes: Vec<TreeNode>,
    pub placed: Vec<PlacedNode<'a>>,
}

pub struct PlacedNode<'a> {
    pub written: &'a Node,
    /// Its place among the file's nodes, which the scene does not have.
    pub number: Option<usize>,
    pub parent: usize,
    pub placement: DAffine3,
}

impl<'a> Model<'a> {
    pub fn new(document: &'a Document, scene: usize) -> Result<Self, Diagnostic> {
        let root = document.scenes.get(scene).ok_or_else(|| damaged("it has no scene"))?;
        let (mut model, mut seen, mut ids) =
            (Self { document, nodes: Vec::new(), placed: Vec::new() }, BTreeSet::new(), BTreeSet::new());
        let mut pending = vec![(root, None, 0)];
        while let Some((written, number, parent)) = pending.pop() {
            let (index, name) = (model.nodes.len(), &written.name);
            let mut id = if parent == 0 { name.clone() } else { format!("{}/{name}", model.nodes[parent].id) };
            if index > 0 && (name.is_empty() || !ids.insert(id.to_lowercase())) {
                id += &format!("#{index}");
            }
            if id.len() > MAX_PATH || index == MAX_THINGS {
                let message = format!(
                    "the scene is past the limit of {MAX_THINGS} nodes, or of {MAX_PATH} bytes in a node's path"
                );
                return Err(Diagnostic::new(message).help("export only the level"));
            }
            for &child in written.children.iter().rev() {
                let node = document.nodes.get(child).filter(|_| seen.insert(child));
                pending.push((
                    node.ok_or_else(|| damaged(format_args!("node {child} is missing, or has two parents")))?,
                    Some(child),
                    index,
                ));
            }
            let kind = match (written.mesh, written.children.is_empty()) {
                (Some(_), _) => NodeKind::Solid,
                (None, true) => NodeKind::Spot,
                (None, false) => NodeKind::Plain,
            };
            let placement =
                model.placed.get(parent).map_or(DAffine3::IDENTITY, |parent| parent.placement * written.placement());
            model.nodes.get_mut(parent).into_iter().for_each(|parent| parent.children.push(index));
            model.nodes.push(TreeNode {
                id,
                name: name.clone(),
                tags: Vec::new(),
                children: Vec::new(),
                kind,
                is_made: false,
                leads_out: false,
            });
            model.placed.push(PlacedNode { written, number, parent, placement });
        }
        let is_near =
            |node: &PlacedNode| node.placement.is_finite() && node.placement.translation.abs().max_element() < 1e7;
        if model.placed.iter().all(is_near) { Ok(model) } else { Err(damaged("a node lies too far from the origin")) }
    }

    /// The triangles of each node that is wanted, in the world. A skinned mesh is a character's, and has none.
    pub fn faces(&self, is_wanted: impl Fn(usize) -> bool) -> Result<Vec<Vec<Triangle>>, Diagnostic> {
        let mut room = MAX_CORNERS;
        let of_node = |(index, node): (usize, &PlacedNode)| {
            let Some(mesh) = node.written.mesh.filter(|_| node.written.skin.is_none() && is_wanted(index)) else {
                return Ok(Vec::new());
            };
            let own = self.mesh_faces(mesh, &mut room)?;
            in_range(own.into_iter().map(|face| transformed(&node.placement, face)).collect())
        };
        self.placed.iter().enumerate().map(of_node).collect()
    }

    /// The triangles of a mesh in its own space, whose corners are taken from `room`.
    pub fn mesh_faces(&self, mesh: usize, room: &mut usize) -> Result<Vec<Triangle>, Diagnostic> {
        let mesh = self.document.meshes.get(mesh).ok_or_else(|| damaged(format_args!("mesh {mesh} is missing")))?;
        let own: Result<Vec<_>, _> = mesh.primitives.iter().map(|primitive| self.triangles(primitive, room)).collect();
        in_range(own?.concat())
    }

    fn triangles(&self, primitive: &Primitive, room: &mut usize) -> Result<Vec<Triangle>, Diagnostic> {
        spend(room, 1)?;
        let mut numbers = |accessor, parts| {
            let numbers = self.document.numbers(accessor, parts, 3 * MAX_TRIANGLES)?;
            spend(room, numbers.len() / parts).map(|()| numbers)
        };
        let (Some(position), mode @ 4..=6) = (primitive.attributes.position, primitive.mode.unwrap_or(4)) else {
            return Ok(Vec::new());
        };
        let mut corners: Vec<DVec3> = numbers(position, 3)?.chunks_exact(3).map(DVec3::from_slice).collect();
        if let Some(indices) = primitive.indices {
            let indexed = numbers(indices, 1)?.into_iter().map(|index| corners.get(index as usize).copied());
            corners = indexed.collect::<Option<_>>().ok_or_else(|| damaged("a face names a vertex that is missing"))?;
        }
        // In a strip or a fan each corner makes a triangle, which takes as much room as three corners of a list.
        spend(room, if mode == 4 { 0 } else { 2 * corners.len() })?;
        let next = |at: usize| match mode {
            5 => [corners[at], corners[at + 1 + at % 2], corners[at + 2 - at % 2]],
            _ => [corners[at + 1], corners[at + 2], corners[0]],
        };
        Ok(match mode {
            4 => corners.chunks_exact(3).map(|face| [face[0], face[1], face[2]]).collect(),
            _ => (0..corners.len().saturating_sub(2)).map(next).collect(),
        })
    }
}

fn in_range(faces: Vec<Triangle>) -> Result<Vec<Triangle>, Diagnostic> {
    if faces.iter().all(is_in_range) { Ok(faces) } else { Err(damaged("a vertex lies too far from the origin")) }
}

fn spend(room: &mut usize, corners: usize) -> Result<(), Diagnostic> {
    *room = room.checked_sub(corners).ok_or_else(|| {
        Diagnostic::new(format!("the scene has more than about {MAX_TRIANGLES} triangles"))
            .help("export only the level's collision")
    })?;
    Ok(())
}

impl Node {
    /// From its own space to its parent's.
    pub fn placement(&self) -> DAffine3 {
        let rotation = self.rotation.map_or(DQuat::IDENTITY, |rotation| DQuat::from_array(rotation).normalize());
        let scale = self.scale.map_or(DVec3::ONE, DVec3::from);
        let parts = DAffine3::from_scale_rotation_translation(scale, rotation, self.translation.into());
        self.matrix.map_or(parts, |columns| DAffine3::from_mat4(DMat4::from_cols_array(&columns)))
    }
}

//! The faces that the nodes of a 3D scene collide with. Lengths are in metres.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::rc::Rc;

use glam::{DAffine3, DMat3, DVec3};
use tscn::Value;

use super::file::FileSection;
use super::model::ModelPart;
use super::node::Node;
use super::project::Project;
use super::solids::{CollisionShape, CsgBuilder, collision_polygon, shape};
use super::transform::transform;
use super::tree::Tree;
use super::variant::Variant;
use crate::input::import::mesh::{BoundingBox, Csg, MAX_TRIANGLES, Triangle, is_in_range, transformed};
use crate::input::source::Diagnostic;

/// The steps that all the CSG of a scene may take, which is a few seconds' work.
const CSG_BUDGET: usize = 1_000_000_000;
/// How far ground that has no end is kept beyond all else, in metres.
const MARGIN: f64 = 2.0;
const MOST_WARNINGS: usize = 100;

/// The faces of one body, area, CSG tree, GridMap or model, in the world's space.
pub struct Collider {
    pub node: usize,
    /// Its physics layers. An area has none, since it blocks nothing.
    pub bits: u32,
    pub faces: Vec<Triangle>,
}

/// The colliders of the nodes that are not `carried`.
pub fn colliders(
    project: &mut Project,
    tree: &Tree,
    placements: &[DAffine3],
    carried: &[bool],
) -> Result<Vec<Collider>, Diagnostic> {
    let mut builder = Builder {
        project,
        tree,
        placements,
        shapes: BTreeMap::new(),
        room: MAX_TRIANGLES,
        budget: CSG_BUDGET,
        grounds: Vec::new(),
    };
    let mut colliders = Vec::new();
    for (index, node) in tree.nodes.iter().enumerate().filter(|&(index, node)| node.is_3d() && !carried[index]) {
        let faces = builder.faces(index)?;
        if !faces.iter().all(is_in_range) {
            return Err(tree.too_far(index));
        }
        colliders.extend((!faces.is_empty()).then(|| Collider { node: index, bits: node.layers(), faces }));
    }
    let bounds = BoundingBox::of(colliders.iter().flat_map(|collider| &collider.faces).flatten().copied());
    let (low, high) = (bounds.low - MARGIN, bounds.high + MARGIN);
    for (node, height) in builder.grounds.into_iter().filter(|_| low.x < high.x) {
        let [a, b, c, d] =
            [(low.x, low.z), (low.x, high.z), (high.x, high.z), (high.x, low.z)].map(|(x, z)| DVec3::new(x, height, z));
        colliders.push(Collider { node, bits: tree.nodes[node].layers(), faces: vec![[a, b, c], [a, c, d]] });
    }
    Ok(colliders)
}

/// Warnings about the models that may block otherwise than was read. What is `carried` does not matter.
pub fn model_warnings(project: &Project, tree: &Tree, carried: &[bool]) -> Vec<Diagnostic> {
    let holds_solid =
        tree.holders(|index, node| (node.is_area() || node.is_body() || node.is_csg()) && !carried[index]);
    let (mut warnings, mut seen) = (Vec::new(), BTreeSet::new());
    for (index, node) in tree.nodes.iter().enumerate().filter(|&(index, _)| !carried[index]) {
        if node.is_assumed && holds_solid[index] && node.get("transform").is_none() {
            let message = format!("`{}` was not found in its model, so what is in it may be misplaced", node.path);
            let help = "save the model as glTF, or move the bodies to the root of its instance";
            warnings.push(tree.error(index, message).help(help));
        }
        if let Some((named, part)) = node.model.as_ref().zip(node.part.as_ref())
            && !(part.get().collides || holds_solid[index])
            && !tree.lineage(index).any(|node| tree.nodes[node].is_area() || tree.nodes[node].is_body())
            && seen.insert(project.path_of(named))
        {
            let message = format!("no collision was found in the model `{}`", project.path_of(named).display());
            let help =
                "if it blocks, give it a body in the scene, or save it as glTF with meshes whose names end in `-col`";
            warnings.push(named.error(message).details(part.model.fault.clone()).help(help));
        }
    }
    warnings.truncate(MOST_WARNINGS);
    warnings
}

/// The faces of a shape, and its place in a cell of a GridMap.
type ItemShape = (Rc<[Triangle]>, DAffine3);

struct Builder<'a, 'r> {
    project: &'a mut Project<'r>,
    tree: &'a Tree,
    placements: &'a [DAffine3],
    /// The faces of each shape, by where it is written. A boundary that has no end has none.
    shapes: BTreeMap<(PathBuf, usize), Option<Rc<[Triangle]>>>,
    room: usize,
    budget: usize,
    /// The bodies that are level ground with no end, and its height.
    grounds: Vec<(usize, f64)>,
}

impl Builder<'_, '_> {
    fn faces(&mut self, index: usize) -> Result<Vec<Triangle>, Diagnostic> {
        let (tree, mut faces) = (self.tree, Vec::new());
        let node = &tree.nodes[index];
        let is_csg_root = node.is_csg() && !node.parent.is_some_and(|parent| tree.nodes[parent].is_csg());
        if is_csg_root && node.switch("use_collision") == Some(true) {
            let csg = CsgBuilder { project: self.project, tree, placements: self.placements, room: &mut self.room }
                .combined(index)?;
            let surface = self.surface(index, &csg)?;
            self.add(index, &surface, DAffine3::IDENTITY, &mut faces)?;
        } else if node.class == "GridMap" {
            self.add_cells(index, &mut faces)?;
        } else if let Some(part) = node.part.as_ref().filter(|_| !node.is_open) {
            self.add_parts(index, part, &mut faces)?;
        }
        let shapes = node.children.iter().filter(|_| node.is_body() || node.is_area());
        for &child in shapes.filter(|&&child| {
            tree.nodes[child].is_collision_shape() && tree.nodes[child].switch("disabled") != Some(true)
        }) {
            let (part, placement) = (&tree.nodes[child], self.placements[child]);
            let own = match part.shared_resource(self.project, "shape")? {
                Some(resource) => self.shape(child, &resource)?.ok_or(resource),
                None => match part.part.as_ref().and_then(|part| part.get().faces.clone()) {
                    Some(imported) => Ok(imported),
                    None => Ok(self.surface(child, &collision_polygon(part)?)?.into()),
                },
            };
            match own {
                Ok(own) => self.add(child, &own, placement, &mut faces)?,
                Err(boundary) => self.add_ground(index, &boundary, placement),
            }
        }
        Ok(faces)
    }

    fn add(
        &mut self,
        node: usize,
        own: &[Triangle],
        placement: DAffine3,
        faces: &mut Vec<Triangle>,
    ) -> Result<(), Diagnostic> {
        self.room = self.room.checked_sub(own.len().max(1)).ok_or_else(|| {
            self.tree
                .error(node, format!("the scene has more than the limit of {MAX_TRIANGLES} triangles"))
                .help("split it, or give it simpler shapes")
        })?;
        faces.extend(own.iter().map(|&face| transformed(&placement, face)));
        Ok(())
    }

    fn surface(&mut self, node: usize, csg: &Csg) -> Result<Vec<Triangle>, Diagnostic> {
        csg.surface(&mut self.budget).ok_or_else(|| {
            let refusal = self.tree.error(node, "the solids of the scene are too intricate to combine");
            refusal.help("bake their collision shapes in Godot, or export the scene as glTF")
        })
    }

    fn shape(&mut self, node: usize, resource: &FileSection) -> Result<Option<Rc<[Triangle]>>, Diagnostic> {
        let key = resource.key();
        if !self.shapes.contains_key(&key) {
            let faces = match shape(resource)? {
                CollisionShape::Solid(solid) => Some(self.surface(node, &solid)?),
                CollisionShape::Surface(faces) => Some(faces),
                CollisionShape::Boundary => None,
            };
            self.shapes.insert(key.clone(), faces.map(Rc::from));
        }
        Ok(self.shapes[&key].clone())
    }

    /// A boundary that is not level only fences the world in.
    fn add_ground(&mut self, node: usize, boundary: &FileSection, placement: DAffine3) {
        let plane: Vec<f64> = boundary.get("plane").map_or(vec![0.0, 1.0, 0.0, 0.0], |plane| plane.numbers().collect());
        if let [x, y, z, distance] = plane[..]
            && placement.transform_vector3(DVec3::new(x, y, z)).normalize_or_zero().y > 0.999
        {
            self.grounds.push((node, placement.transform_point3(DVec3::new(x, y, z) * distance).y.clamp(-1e6, 1e6)));
        }
    }

    /// The shapes in a part of a model that no scene has changed.
    fn add_parts(&mut self, node: usize, part: &ModelPart, faces: &mut Vec<Triangle>) -> Result<(), Diagnostic> {
        let mut pending = vec![(part.clone(), self.placements[node])];
        while let Some((outer, placement)) = pending.pop() {
            for inner in outer.colliding() {
                let placement = placement * inner.get().placement;
                self.add(node, inner.get().faces.as_deref().unwrap_or_default(), placement, faces)?;
                pending.push((inner, placement));
            }
        }
        Ok(())
    }

    fn add_cells(&mut self, index: usize, faces: &mut Vec<Triangle>) -> Result<(), Diagnostic> {
        let node = &self.tree.nodes[index];
        let Some(library) = node.resource(self.project, "mesh_library")? else { return Ok(()) };
        let items: BTreeMap<&str, &Value> = library.properties().collect();
        let size = node.get("cell_size").and_then(|size| size.vectors().pop()).unwrap_or(DVec3::splat(2.0));
        let centring = DVec3::from(
            ["x", "y", "z"]
                .map(|axis| if node.switch(&format!("cell_center_{axis}")) == Some(false) { 0.0 } else { 0.5 }),
        );
        let scale = node.number("cell_scale").unwrap_or(1.0);
        let words: Vec<i32> = node
            .get("data")
            .and_then(|data| data.entry("cells"))
            .map(|all| all.numbers().map(|word| word as i64 as i32).collect())
            .unwrap_or_default();
        let mut shapes = BTreeMap::new();
        for cell in words.chunks_exact(3) {
            let item = cell[2] & 0xffff;
            if let Entry::Vacant(entry) = shapes.entry(item) {
                let written = items.get(&*format!("item/{item}/shapes")).map_or(&[][..], |all| all.items());
                entry.insert(self.item_shapes(index, &library, written)?);
            }
            for (shape, within) in &shapes[&item] {
                let at = DVec3::from([cell[0] as i16, (cell[0] >> 16) as i16, cell[1] as i16].map(f64::from));
                let own =
                    DAffine3::from_mat3_translation(orientation(cell[2] >> 16 & 31) * scale, (at + centring) * size);
                self.add(index, shape, self.placements[index] * own * *within, faces)?;
            }
        }
        Ok(())
    }

    /// In a MeshLibrary, each shape of an item is followed by its transform.
    fn item_shapes(
        &mut self,
        node: usize,
        library: &FileSection,
        written: &[Value],
    ) -> Result<Vec<ItemShape>, Diagnostic> {
        let placed = |pair: &[Value]| {
            let resource = self.project.resource(library, &pair[0])?;
            let shape = resource.map(|resource| self.shape(node, &resource)).transpose()?.flatten();
            Ok((shape.unwrap_or_default(), pair.get(1).map(transform).unwrap_or_default()))
        };
        written.chunks(2).map(placed).collect()
    }
}

/// One of the 24 ways to turn a cell, as Godot numbers them: four about Z for each of six ways to point it.
fn orientation(number: i32) -> DMat3 {
    let turns = |quarters: i32| f64::from(quarters) * std::f64::consts::FRAC_PI_2;
    let whole = match number / 4 {
        4 => DMat3::from_rotation_z(turns(number)) * DMat3::from_rotation_y(turns(1)),
        5 => DMat3::from_rotation_z(turns(number + 2)) * DMat3::from_rotation_y(turns(3)),
        quarters => DMat3::from_rotation_z(turns(number)) * DMat3::from_rotation_x(turns(quarters)),
    };
    DMat3::from_cols_array(&whole.to_cols_array().map(f64::round))
}

impl Node {
    /// The physics layers on which it blocks.
    fn layers(&self) -> u32 {
        if self.is_area() { 0 } else { self.physics_layers() }
    }
}

//! The nodes that Godot's importer makes of a glTF model, with the bodies that the ends of their names ask for.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use glam::{DAffine3, DVec3};

use super::solids::MOST_POINTS;
use crate::input::import::gltf::{self, Document};
use crate::input::import::guess::TreeNode;
use crate::input::import::mesh::Triangle;
use crate::input::import::mesh::solids::hull;
use crate::input::source::{Diagnostic, Reader, has_extension};

/// The suffixes that change a mesh's node, in the order in which Godot tries them.
const SUFFIXES: [&str; 10] =
    ["colonly", "convcolonly", "rigid", "col", "convcol", "navmesh", "occ", "occonly", "vehicle", "wheel"];
/// The steps that all the convex shapes of a scene's models may take. Any more keep their meshes' own faces.
const HULL_BUDGET: usize = 500_000_000;

pub struct Model {
    /// The root is the first.
    parts: Vec<Part>,
    /// Why it has only a root, if it could not be read.
    pub fault: Option<String>,
}

pub struct Part {
    pub name: String,
    pub class: &'static str,
    /// From its own space to its parent's.
    pub placement: DAffine3,
    /// Those of a collision shape.
    pub faces: Option<Rc<[Triangle]>>,
    /// Those that collide come first, so that an instance costs no more than its shapes.
    children: Vec<usize>,
    /// Whether it is or holds a collision shape.
    pub collides: bool,
}

impl Part {
    fn new(name: &str, class: &'static str, placement: DAffine3) -> Self {
        Self { name: name.into(), class, placement, faces: None, children: Vec::new(), collides: false }
    }
}

/// One node of a model.
#[derive(Clone)]
pub struct ModelPart {
    pub model: Rc<Model>,
    index: usize,
}

impl ModelPart {
    pub fn get(&self) -> &Part {
        &self.model.parts[self.index]
    }

    pub fn children(&self) -> impl Iterator<Item = Self> {
        self.get().children.iter().map(|&index| Self { model: self.model.clone(), index })
    }

    /// Its children that are or hold collision shapes.
    pub fn colliding(&self) -> impl Iterator<Item = Self> {
        self.children().take_while(|child| child.get().collides)
    }
}

/// The models of one scene, which share their limits.
pub struct Models {
    roots: BTreeMap<PathBuf, ModelPart>,
    /// The corners that may still be read, and the steps that hulls may still take.
    room: usize,
    budget: usize,
}

impl Default for Models {
    fn default() -> Self {
        Self { roots: BTreeMap::new(), room: gltf::MAX_CORNERS, budget: HULL_BUDGET }
    }
}

impl Models {
    /// Reads a model, once. One that is only for looks must not stop a level from loading, so no fault is an error.
    pub fn root(&mut self, reader: &mut Reader, path: &Path) -> ModelPart {
        if !self.roots.contains_key(path) {
            let read = match has_extension(path, &["gltf", "glb"]) {
                true => Document::read(reader, path).and_then(|file| self.parts(&file)).map_err(|error| error.message),
                false => Err("only glTF models are read".into()),
            };
            let model = match read {
                Ok(parts) => Model { parts, fault: None },
                Err(fault) => Model { parts: vec![Part::new("", "Node3D", DAffine3::IDENTITY)], fault: Some(fault) },
            };
            self.roots.insert(path.to_owned(), ModelPart { model: Rc::new(model), index: 0 });
        }
        self.roots[path].clone()
    }

    fn parts(&mut self, document: &Document) -> Result<Vec<Part>, Diagnostic> {
        let (source, names) = (gltf::Model::new(document, document.scene)?, node_names(document));
        let part = |(node, placed): (&TreeNode, &gltf::PlacedNode)| {
            let class = if placed.written.mesh.is_some() { "MeshInstance3D" } else { "Node3D" };
            let name = placed.number.map_or("", |number| &names[number]);
            Part { children: node.children.clone(), ..Part::new(name, class, placed.written.placement()) }
        };
        let mut parts: Vec<Part> = source.nodes.iter().zip(&source.placed).map(part).collect();
        let mut taken: BTreeSet<_> =
            source.placed.iter().zip(&parts).map(|(at, it)| (at.parent, it.name.clone())).collect();
        // A mesh that one node has made a shape of collides wherever it is shown after that, whatever the names.
        let mut shapes: BTreeMap<usize, Rc<[Triangle]>> = BTreeMap::new();

        for index in children_first(&mut parts) {
            let gltf::PlacedNode { written, parent, .. } = source.placed[index];
            let Some(mesh) = written.mesh.filter(|_| written.skin.is_none()) else { continue };
            let own = SUFFIXES.into_iter().find_map(|suffix| Some((suffix, without(&parts[index].name, suffix)?)));
            let mesh_name = document.meshes.get(mesh).map(|mesh| valid_name(&mesh.name)).unwrap_or_default();
            let of_mesh = ["col", "convcol"].into_iter().find(|suffix| without(&mesh_name, suffix).is_some());
            let suffix = own.as_ref().map(|own| own.0).or(of_mesh).or(shapes.contains_key(&mesh).then_some("col"));
            if let Some((_, name)) = own.filter(|(suffix, name)| *suffix != "rigid" && !name.is_empty())
                && taken.insert((parent, name.clone()))
            {
                parts[index].name = name;
            }
            let Some(suffix) = suffix.filter(|&suffix| suffix.contains("col") || suffix == "rigid") else { continue };
            let faces = match shapes.get(&mesh) {
                Some(faces) => faces.clone(),
                None if suffix.starts_with("col") => source.mesh_faces(mesh, &mut self.room)?.into(),
                None => source.mesh_faces(mesh, &mut self.room).map(|faces| self.convex(faces))?.into(),
            };
            shapes.insert(mesh, faces.clone());
            add_body(&mut parts, index, suffix, faces);
        }
        for index in (0..parts.len()).rev() {
            let mut children = std::mem::take(&mut parts[index].children);
            children.sort_by_key(|&child| !parts[child].collides);
            parts[index].collides = parts[index].faces.is_some() || children.iter().any(|&child| parts[child].collides);
            parts[index].children = children;
        }
        // Godot's own exporter marks the one node that was the root of its scene.
        if let [only] = parts[0].children[..]
            && document.extensions_used.iter().any(|name| name == "GODOT_single_root")
        {
            parts.swap(0, only);
        }
        Ok(parts)
    }

    fn convex(&mut self, faces: Vec<Triangle>) -> Vec<Triangle> {
        let corners: BTreeSet<_> = faces.iter().flatten().map(|corner| corner.to_array().map(f64::to_bits)).collect();
        let points: Vec<_> = corners.into_iter().map(|corner| DVec3::from(corner.map(f64::from_bits))).collect();
        let left = (points.len() <= MOST_POINTS).then(|| self.budget.checked_sub(points.len().pow(2))).flatten();
        let Some(left) = left else { return faces };
        self.budget = left;
        Some(hull(&points)).filter(|hull| !hull.is_empty()).unwrap_or(faces)
    }
}

/// Leaves out the parts that are not to be imported, and lists the others in the order in which Godot goes through them.
fn children_first(parts: &mut [Part]) -> Vec<usize> {
    let (mut order, mut pending) = (Vec::new(), vec![0]);
    while let Some(index) = pending.pop() {
        let mut children = std::mem::take(&mut parts[index].children);
        children.retain(|&child| without(&parts[child].name, "noimp").is_none());
        pending.extend(&children);
        parts[index].children = children;
        order.push(index);
    }
    order.reverse();
    order
}

/// Gives a mesh a body with one shape, or makes it one.
fn add_body(parts: &mut Vec<Part>, mesh: usize, suffix: &str, faces: Rc<[Triangle]>) {
    let add = |parts: &mut Vec<Part>, parent: usize, class| {
        let index = parts.len();
        parts.push(Part::new(class, class, DAffine3::IDENTITY));
        parts[parent].children.push(index);
        index
    };
    let body = if suffix.ends_with("col") { add(parts, mesh, "StaticBody3D") } else { mesh };
    parts[body].class = if suffix == "rigid" { "RigidBody3D" } else { "StaticBody3D" };
    let shape = add(parts, body, "CollisionShape3D");
    parts[shape].faces = Some(faces);
}

fn valid_name(name: &str) -> String {
    name.replace(['.', ':', '@', '/', '"', '%'], "_")
}

/// The name of each node of the file. One that is taken anywhere in the file is numbered from 2.
fn node_names(document: &Document) -> Vec<String> {
    let (mut taken, mut numbers) = (BTreeSet::new(), BTreeMap::new());
    let unique = |node: &gltf::Node| {
        let unnamed = if node.mesh.is_some() { "Mesh" } else { "Node" };
        let stem = valid_name(if node.name.is_empty() { unnamed } else { &node.name });
        let (mut name, number) = (stem.clone(), numbers.entry(stem.clone()).or_insert(1));
        while !taken.insert(name.clone()) {
            *number += 1;
            name = format!("{stem}{number}");
        }
        name
    };
    document.nodes.iter().map(unique).collect()
}

/// A name with a suffix taken out, if it has that: after `-` or `_` and before the number of a copy, or after `$`.
fn without(name: &str, suffix: &str) -> Option<String> {
    let lower = name.to_ascii_lowercase();
    let stem = lower.trim_end_matches(|letter: char| letter.is_ascii_digit() || letter <= ' ' || letter == '_');
    let at_end = stem.strip_suffix(suffix).and_then(|rest| rest.strip_suffix(['-', '_'])).map(str::len);
    let at = stem.find(&format!("${suffix}")).or(at_end)?;
    Some([&name[..at], &name[at + 1 + suffix.len()..]].concat())
}

//! The solids that Godot's 3D shapes and CSG nodes stand for, each in its own space.

use glam::{DAffine3, DMat3, DVec2, DVec3};
use tscn::Value;

use super::file::FileSection;
use super::node::Node;
use super::project::Project;
use super::tree::Tree;
use super::variant::Variant;
use crate::input::import::mesh::solids::{capsule, cuboid, cylinder, hull, prism, spin, sweep, torus};
use crate::input::import::mesh::{Csg, Operation, Triangle};
use crate::input::source::Diagnostic;

/// The sides and rings that a round collision shape is given.
const ROUND: usize = 16;
/// Of the sides of one shape, the points of one hull or polygon, and the steps along one path.
const MOST_STEPS: usize = 256;
pub const MOST_POINTS: usize = 2000;

/// The properties of a node or of a resource.
struct Properties<'a>(&'a dyn Fn(&str) -> Option<&'a Value>);

impl Properties<'_> {
    fn number(&self, name: &str, default: f64) -> f64 {
        self.0(name).and_then(Value::as_num).unwrap_or(default)
    }

    fn steps(&self, name: &str, default: usize) -> usize {
        (self.number(name, default as f64) as usize).clamp(3, MOST_STEPS)
    }

    fn is_on(&self, name: &str) -> bool {
        self.0(name).and_then(Variant::switch) == Some(true)
    }

    fn size(&self, default: DVec3) -> DVec3 {
        let vector = |name| self.0(name).and_then(|value| value.vectors().pop());
        vector("size").or(vector("extents").map(|half| 2.0 * half)).unwrap_or(default)
    }
}

fn too_many_points(section: &FileSection) -> Diagnostic {
    section.error(format!("this has more than the limit of {MOST_POINTS} points")).help("simplify it, or split it")
}

pub enum CollisionShape {
    Solid(Csg),
    /// Faces that look their own way.
    Surface(Vec<Triangle>),
    /// A plane that has no end.
    Boundary,
}

pub fn shape(resource: &FileSection) -> Result<CollisionShape, Diagnostic> {
    let get = |name: &str| resource.get(name);
    let (all, vectors) = (Properties(&get), |name| get(name).map(Variant::vectors).unwrap_or_default());
    let (radius, height) = (all.number("radius", 0.5), all.number("height", 2.0));
    Ok(CollisionShape::Solid(Csg::solid(match resource.class() {
        "BoxShape3D" => cuboid(all.size(DVec3::ONE)),
        "SphereShape3D" => capsule(radius, 0.0, ROUND, ROUND / 2),
        "CapsuleShape3D" => capsule(radius, height, ROUND, ROUND / 2),
        "CylinderShape3D" => cylinder([radius; 2], height, ROUND),
        "ConvexPolygonShape3D" if vectors("points").len() > MOST_POINTS => return Err(too_many_points(resource)),
        "ConvexPolygonShape3D" => hull(&vectors("points")),
        // Godot's faces go clockwise.
        "ConcavePolygonShape3D" => {
            return Ok(CollisionShape::Surface(
                vectors("data").chunks_exact(3).map(|face| [face[0], face[2], face[1]]).collect(),
            ));
        }
        "HeightMapShape3D" => {
            let heights: Vec<f64> = get("map_data").map(|all| all.numbers().collect()).unwrap_or_default();
            return Ok(CollisionShape::Surface(terrain(&heights, (all.number("map_width", 2.0) as usize).max(1))));
        }
        "WorldBoundaryShape3D" => return Ok(CollisionShape::Boundary),
        _ => Vec::new(),
    })))
}

fn terrain(heights: &[f64], width: usize) -> Vec<Triangle> {
    let depth = heights.len() / width;
    let corner = |x: usize, z: usize| {
        DVec3::new(x as f64 - (width - 1) as f64 / 2.0, heights[z * width + x], z as f64 - (depth - 1) as f64 / 2.0)
    };
    let square = |(x, z)| {
        [[corner(x - 1, z - 1), corner(x - 1, z), corner(x, z - 1)], [corner(x, z - 1), corner(x - 1, z), corner(x, z)]]
    };
    (1..depth).flat_map(|z| (1..width).map(move |x| (x, z))).flat_map(square).collect()
}

/// The polygon of a CollisionPolygon3D or a CSGPolygon3D.
fn polygon(node: &Node, default: &[DVec2]) -> Result<Vec<DVec2>, Diagnostic> {
    let Some((section, corners)) = node.written("polygon") else { return Ok(default.into()) };
    Some(corners.points()).filter(|corners| corners.len() <= MOST_POINTS).ok_or_else(|| too_many_points(section))
}

pub fn collision_polygon(node: &Node) -> Result<Csg, Diagnostic> {
    let depth = node.number("depth").unwrap_or(1.0);
    Ok(Csg::solid(prism(&polygon(node, &[])?, [-depth / 2.0, depth / 2.0])))
}

/// The points of a Path3D, each after the handle that leads in and the one that leads out, and whether it is closed.
pub fn curve(project: &mut Project, path: &Node) -> Result<(Vec<[DVec3; 3]>, bool), Diagnostic> {
    let Some(curve) = path.resource(project, "curve")? else { return Ok((Vec::new(), false)) };
    let vectors = curve.get("_data").and_then(|data| data.entry("points")).map(Variant::vectors).unwrap_or_default();
    let points = vectors.chunks_exact(3).map(|point| [point[0], point[1], point[2]]).collect();
    Ok((points, curve.get("closed").and_then(Variant::switch) == Some(true)))
}

/// Builds the CSG of a scene, in the world's space.
pub struct CsgBuilder<'a, 'r> {
    pub project: &'a mut Project<'r>,
    pub tree: &'a Tree,
    pub placements: &'a [DAffine3],
    /// The triangles that there is still room for.
    pub room: &'a mut usize,
}

impl CsgBuilder<'_, '_> {
    /// A node's own solid, combined with those of its visible children in their order.
    pub fn combined(&mut self, index: usize) -> Result<Csg, Diagnostic> {
        let (tree, placement) = (self.tree, self.placements[index]);
        let own = self.own(index)?;
        *self.room = self.room.checked_sub(own.len()).ok_or_else(|| {
            tree.error(index, "the CSG of the scene has too many faces").help("turn some of it into meshes")
        })?;
        let is_on = |flip: Option<&Value>| flip.and_then(Variant::switch) == Some(true);
        let mesh = tree.nodes[index].shared_resource(self.project, "mesh")?;
        let is_flipped =
            is_on(tree.nodes[index].get("flip_faces")) != mesh.is_some_and(|mesh| is_on(mesh.get("flip_faces")));
        let own = (!own.is_empty()).then(|| {
            Csg::solid(own.into_iter().map(|face| face.map(|at| placement.transform_point3(at)))).flipped(is_flipped)
        });
        let mut parts: Vec<_> = own.map(|own| (Operation::Union, own)).into_iter().collect();
        for &child in &tree.nodes[index].children {
            let node = &tree.nodes[child];
            let operation = match node.number("operation") {
                Some(1.0) => Operation::Intersection,
                Some(2.0) => Operation::Subtraction,
                _ => Operation::Union,
            };
            if node.is_csg() && node.switch("visible") != Some(false) {
                parts.push((operation, self.combined(child)?));
            }
        }
        Ok(Csg::Combined(parts))
    }

    fn own(&mut self, index: usize) -> Result<Vec<Triangle>, Diagnostic> {
        let node = &self.tree.nodes[index];
        let get = |name: &str| node.get(name);
        let all = Properties(&get);
        let radius = all.number("radius", 0.5);
        Ok(match node.kind() {
            "CSGBox" => cuboid(all.size(DVec3::ONE)),
            "CSGCylinder" => cylinder(
                [radius, if all.is_on("cone") { 0.0 } else { radius }],
                all.number("height", 2.0),
                all.steps("sides", 8),
            ),
            "CSGSphere" => capsule(radius, 0.0, all.steps("radial_segments", 12), all.steps("rings", 6)),
            "CSGTorus" => torus(
                [all.number("inner_radius", 0.5), all.number("outer_radius", 1.0)],
                all.steps("sides", 8),
                all.steps("ring_sides", 6),
            ),
            "CSGMesh" => node.resource(self.project, "mesh")?.map_or(Ok(Vec::new()), |mesh| primitive_mesh(&mesh))?,
            "CSGPolygon" => {
                let polygon = polygon(node, &[DVec2::ZERO, DVec2::Y, DVec2::ONE, DVec2::X])?;
                match node.number("mode") {
                    Some(1.0) => spin(&polygon, all.number("spin_degrees", 360.0), all.steps("spin_sides", 8)),
                    Some(2.0) => sweep(&polygon, &self.along_path(index, &all)?, all.is_on("path_joined")),
                    _ => prism(&polygon, [0.0, -all.number("depth", 1.0)]),
                }
            }
            _ => Vec::new(),
        })
    }

    /// Upright placements along the path that a polygon follows.
    fn along_path(&mut self, index: usize, all: &Properties) -> Result<Vec<DAffine3>, Diagnostic> {
        let Some(path) = all.0("path_node").and_then(Variant::node_path).and_then(|path| self.tree.find(index, path))
        else {
            return Ok(Vec::new());
        };
        let (mut points, is_closed) = curve(self.project, &self.tree.nodes[path])?;
        points.extend(points.first().copied().filter(|_| is_closed));
        let steps = (MOST_STEPS / points.len().max(1)).clamp(1, 12);
        let bend = |ends: &[[DVec3; 3]], step: usize| {
            let ([_, out, from], [into, _, to], share) = (ends[0], ends[1], step as f64 / steps as f64);
            let [a, b, c] =
                [(from, from + out), (from + out, to + into), (to + into, to)].map(|(one, next)| one.lerp(next, share));
            a.lerp(b, share).lerp(b.lerp(c, share), share)
        };
        let mut places: Vec<DVec3> = points
            .windows(2)
            .take(MOST_POINTS)
            .flat_map(|ends| (0..=steps).map(move |step| bend(ends, step)))
            .collect();
        places.dedup_by(|one, other| one.abs_diff_eq(*other, 1e-6));
        let base = if all.is_on("path_local") { DAffine3::IDENTITY } else { self.placements[path] };
        let placed = |(at, &place): (usize, &DVec3)| {
            let back = (places[at.saturating_sub(1)] - places[(at + 1).min(places.len() - 1)]).try_normalize();
            let z = back.filter(|_| all.number("path_rotation", 2.0) > 0.0).unwrap_or(DVec3::Z);
            let x = DVec3::Y.cross(z).normalize_or(DVec3::X);
            base * DAffine3::from_mat3_translation(DMat3::from_cols(x, z.cross(x), z), place)
        };
        Ok(places.iter().enumerate().map(placed).collect())
    }
}

fn primitive_mesh(mesh: &FileSection) -> Result<Vec<Triangle>, Diagnostic> {
    let get = |name: &str| mesh.get(name);
    let (all, size) = (Properties(&get), Properties(&get).size(DVec3::ONE));
    let (radius, height) = (all.number("radius", 0.5), all.number("height", 2.0));
    Ok(match mesh.class() {
        "BoxMesh" => cuboid(size),
        "SphereMesh" => capsule(radius, 0.0, ROUND, ROUND / 2),
        "CapsuleMesh" => capsule(radius, height, ROUND, ROUND / 2),
        "CylinderMesh" => cylinder(
            [all.number("bottom_radius", 0.5), all.number("top_radius", 0.5)],
            height,
            all.steps("radial_segments", ROUND).min(ROUND),
        ),
        "PrismMesh" => {
            let corners = [(-0.5, -0.5), (0.5, -0.5), (all.number("left_to_right", 0.5) - 0.5, 0.5)];
            prism(&corners.map(|corner| DVec2::from(corner) * size.truncate()), [-size.z / 2.0, size.z / 2.0])
        }
        other => {
            let refusal = mesh.error(format!("a CSGMesh3D cannot be read with a mesh of the type `{other:.60}`"));
            return Err(refusal.help("bake the CSG's collision shape in Godot, or export the scene as glTF"));
        }
    })
}

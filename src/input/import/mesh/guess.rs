//! What the shape of a mesh says about the settings that it needs.

use glam::DVec3;

use super::axes::{Axes, Axis, Engine};
use super::floors::Floors;
use super::model::{Mesh, Triangle};
use super::pieces::BoundingBox;
use super::storeys::{Storey, main_storey, storeys};

/// A level that is wider than this many units is in centimetres, unless its walls say otherwise.
const WIDEST_IN_METRES: f64 = 1000.0;
/// So is one whose walls are all higher than this.
const TALLEST_IN_METRES: f64 = 100.0;
/// So is one that is wider than the first of these and has no edge as short as the second, not even at a door.
const COARSEST_IN_METRES: [f64; 2] = [300.0, 10.0];
/// The heights that most walls have, in metres.
const USUAL_WALLS: std::ops::RangeInclusive<f64> = 1.5..=12.0;
/// Fewer upright triangles than make four walls may be the slivers of a navigation mesh.
const FEWEST_WALLS: usize = 8;
/// Ground that is kept around the walls, in metres.
const MARGIN: f64 = 2.0;

fn size(corners: impl IntoIterator<Item = DVec3>) -> DVec3 {
    let BoundingBox { low, high } = BoundingBox::of(corners);
    high - low
}

/// Twice the area that a triangle shows along each axis.
fn facing([a, b, c]: Triangle) -> DVec3 {
    (b - a).cross(c - a).abs()
}

fn upright(mesh: &Mesh, up: Axis) -> impl Iterator<Item = Triangle> {
    mesh.faces().filter(move |&triangle| facing(triangle)[up as usize] == 0.0)
}

/// The upright faces, less those of a sky box, which is about as high as the mesh is wide.
fn walls(mesh: &Mesh, up: Axis) -> impl Iterator<Item = Triangle> {
    let width = size(mesh.faces().flatten()).max_element();
    upright(mesh, up).filter(move |&wall| size(wall)[up as usize] < 0.45 * width)
}

/// The engine, up axis and unit that the mesh looks as if it had.
pub fn guess_axes(mesh: &Mesh) -> Axes {
    if let Some(engine) = mesh.exporter {
        return axes_of(mesh, engine);
    }
    let up = guess_up(mesh);
    Axes { up, unit: if is_in_centimetres(mesh, up) { 0.01 } else { 1.0 }, ..Axes::new(None) }
}

/// The axes of a mesh that is known to come from `engine`. ProBuilder negates X unless it is told not to.
pub fn axes_of(mesh: &Mesh, engine: Engine) -> Axes {
    let is_mirrored = engine == Engine::Unity && mesh.exporter == Some(engine);
    Axes { mirror: if is_mirrored { vec![Axis::X] } else { Vec::new() }, ..Axes::new(Some(engine)) }
}

/// Whether faces go clockwise. With no solid to tell by, only Unreal's own triangles do, which a script leaves Z up.
pub fn guess_clockwise(mesh: &Mesh, axes: &Axes) -> bool {
    mesh.is_clockwise(axes.unit).unwrap_or(axes.engine == Some(Engine::Unreal) && axes.up == Axis::Z)
}

fn guess_up(mesh: &Mesh) -> Axis {
    let BoundingBox { low, high } = BoundingBox::of(mesh.faces().flatten());
    let (size, faced) = (high - low, mesh.faces().map(facing).sum::<DVec3>());
    // How far along each axis the faces across it lie on average, from 0 to 1.
    let moment = mesh.faces().map(|face| facing(face) * (face.into_iter().sum::<DVec3>() / 3.0 - low));
    let lie = moment.sum::<DVec3>() / faced / size;
    // A corridor may be higher than it is wide, but it has a wall on each side and a floor only below.
    let is_corridor = size.y < 2.0 * size.z && lie.y < 0.25 && lie.z > 0.35;
    // A level is wider than it is high, and much of it is level. Y is far more common, so Z needs both signs.
    let is_flat_in_z = size.z < size.y && faced.z > 0.5 * faced.y && !is_corridor;
    if is_flat_in_z || faced.y < 0.01 * faced.z { Axis::Z } else { Axis::Y }
}

fn is_in_centimetres(mesh: &Mesh, up: Axis) -> bool {
    let (width, height) = (size(mesh.faces().flatten()).max_element(), |wall: Triangle| size(wall)[up as usize]);
    let (mut count, mut usual, mut all) = (0, 0.0, 0.0);
    for wall in walls(mesh, up) {
        let area = facing(wall).length();
        all += area;
        if USUAL_WALLS.contains(&height(wall)) {
            (count, usual) = (count + 1, usual + area);
        }
    }
    if count >= FEWEST_WALLS && usual > all / 2.0 {
        return false;
    }
    let lowest_wall = upright(mesh, up).map(height).reduce(f64::min);
    let mut edges = mesh.faces().flat_map(|[a, b, c]| [a.distance(b), b.distance(c), c.distance(a)]);
    let is_coarse = width > COARSEST_IN_METRES[0] && edges.all(|edge| edge > COARSEST_IN_METRES[1]);
    width > WIDEST_IN_METRES || lowest_wall.map_or(is_coarse, |lowest| lowest > TALLEST_IN_METRES)
}

/// The `area` and `height` around the walls, if they stand on a vast ground or in a sky box.
pub fn guess_site(mesh: &Mesh, axes: &Axes) -> Option<([[f64; 2]; 2], [f64; 2])> {
    let width = size(mesh.faces().flatten()).max_element() * axes.unit;
    let BoundingBox { low, high } =
        BoundingBox::of(walls(mesh, axes.up).flatten().map(|corner| axes.place_vertex(corner)));
    if width <= WIDEST_IN_METRES || low.x > high.x || (high - low).max_element() > width / 4.0 {
        return None;
    }
    let margin = DVec3::new(MARGIN, MARGIN, 0.5);
    let BoundingBox { low, high } = BoundingBox::of([low - margin, high + margin].map(|corner| axes.to_world(corner)));
    let [low, high] = [low, high].map(|corner| corner.to_array().map(|at| axes.rounded(at)));
    let (along, up) = if axes.world_up() == Axis::Z { (1, 2) } else { (2, 1) };
    Some(([[low[0], low[along]], [high[0], high[along]]], [low[up], high[up]]))
}

/// Where floors overlap, the height range of the main storey and then those of the others. Else nothing.
pub fn guess_height(floors: &Floors, axes: &Axes) -> Vec<Storey> {
    let mut storeys = if floors.overlap().is_empty() { Vec::new() } else { storeys(floors, axes) };
    let main = main_storey(&storeys).map(|storey| storey.height);
    storeys.sort_by_key(|storey| Some(storey.height) != main);
    storeys
}

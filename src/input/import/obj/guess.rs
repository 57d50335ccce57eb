//! What the shape of a mesh says about the settings that it needs.

use glam::DVec3;

use super::axes::{Axes, Axis, Engine};
use super::floors::Floors;
use super::parse::Mesh;
use super::settings::{MeshKind, MeshSettings};
use super::storeys::{Storey, main_storey, storeys};
use super::survey::{Faces, Survey};
use crate::input::source::Diagnostic;

/// A level that is wider than this many units is in centimetres.
const WIDEST_IN_METRES: f64 = 1000.0;
/// So is one whose walls are all higher than this.
const TALLEST_IN_METRES: f64 = 100.0;

/// The engine, up axis and unit that the mesh looks as if it had.
pub fn guess_axes(mesh: &Mesh) -> Axes {
    let mut axes = Axes::new(mesh.is_from_unreal.then_some(Engine::Unreal));
    let triangles = || mesh.triangles.iter().map(|triangle| triangle.map(|corner| mesh.vertices[corner as usize]));
    let (low, high) =
        triangles().flatten().fold((DVec3::MAX, DVec3::MIN), |(low, high), at| (low.min(at), high.max(at)));
    let (size, facing) = (high - low, triangles().map(|[a, b, c]| (b - a).cross(c - a).abs()).sum::<DVec3>());
    // A level is wider than it is high, and much of it is level. Y is far more common, so Z needs both signs.
    if size.z < size.y && facing.z > 0.5 * facing.y || facing.y < 0.01 * facing.z {
        axes.up = Axis::Z;
    }
    let up = axes.up as usize;
    let mut walls = triangles()
        .filter(|&[a, b, c]| (b - a).cross(c - a)[up] == 0.0)
        .map(|[a, b, c]| a[up].max(b[up]).max(c[up]) - a[up].min(b[up]).min(c[up]));
    let has_towering_walls = walls.next().is_some_and(|first| walls.fold(first, f64::min) > TALLEST_IN_METRES);
    if size.max_element() > WIDEST_IN_METRES || has_towering_walls {
        axes.unit = 0.01;
    }
    axes
}

pub fn guess_kind(mesh: &Mesh, settings: &MeshSettings) -> MeshKind {
    Faces::new(mesh, settings).kind
}

/// Where floors overlap, the height range of the main storey and then those of the others. Else nothing.
pub fn guess_height(mesh: &Mesh, settings: &MeshSettings) -> Result<Vec<Storey>, Diagnostic> {
    let faces = Faces::new(mesh, settings);
    let Some(survey) = Survey::new(&faces)? else { return Ok(Vec::new()) };
    let floors = Floors::new(&survey, &faces.heights());
    let mut storeys = if floors.overlap().is_empty() { Vec::new() } else { storeys(&floors, &settings.axes) };
    let main = main_storey(&storeys).map(|storey| storey.height);
    storeys.sort_by_key(|storey| Some(storey.height) != main);
    Ok(storeys)
}

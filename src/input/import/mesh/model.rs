//! Triangles, whichever format they came from.

use std::collections::BTreeSet;

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::axes::Engine;
use crate::input::import::scene::bounds_of;

pub const MAX_TRIANGLES: usize = 2_000_000;
/// Far beyond any engine's world in any unit, and small enough that products of coordinates stay finite.
pub const MAX_COORDINATE: f64 = 1e12;

/// Its corners go anticlockwise, seen from its front.
pub type Triangle = [DVec3; 3];

/// The faces of a file, in its own coordinates.
#[derive(Debug, Default)]
pub struct Mesh {
    pub vertices: Vec<DVec3>,
    pub triangles: Vec<[u32; 3]>,
    /// The engine whose own exporter a comment names: Unreal's editor, or Unity's ProBuilder.
    pub exporter: Option<Engine>,
    /// Whether a sky was left out.
    pub had_sky: bool,
    pub closed: Vec<ClosedPiece>,
    /// Of the first few objects, groups and materials, for a message to list.
    pub names: BTreeSet<String>,
    /// The names whose faces were left out.
    pub ignored: BTreeSet<String>,
}

#[derive(Debug)]
pub struct ClosedPiece {
    /// Negative if its faces go clockwise, seen from outside.
    pub volume: f64,
    pub area: f64,
}

impl FromIterator<Triangle> for Mesh {
    fn from_iter<T: IntoIterator<Item = Triangle>>(triangles: T) -> Self {
        let vertices: Vec<DVec3> = triangles.into_iter().flatten().collect();
        let triangles = (0..vertices.len() as u32).step_by(3).map(|first| [first, first + 1, first + 2]).collect();
        Self { vertices, triangles, ..Self::default() }
    }
}

/// A triangle in another space, still facing the same way even if that is mirrored.
pub fn transformed(placement: &glam::DAffine3, [a, b, c]: Triangle) -> Triangle {
    if placement.matrix3.determinant() < 0.0 { [a, c, b] } else { [a, b, c] }.map(|at| placement.transform_point3(at))
}

/// The opposite corners of the ground that some triangles cover, where Y is up.
pub fn ground_bounds(triangles: &[Triangle]) -> (DVec2, DVec2) {
    bounds_of(triangles.iter().flatten().map(|corner| corner.xz()))
}

/// Whether all its coordinates are within the limit.
pub fn is_in_range(triangle: &Triangle) -> bool {
    triangle.iter().all(|corner| corner.abs().cmple(DVec3::splat(MAX_COORDINATE)).all())
}

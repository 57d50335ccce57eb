//! What a level file decides about its mesh.

use super::axes::Axes;
use crate::brain::named_enum;

named_enum! {
    /// What the faces of a file stand for.
    pub enum MeshKind as "kind of mesh" {
        /// Where a body can go. The rest is wall.
        Navmesh = "navmesh",
        /// Floors, and the walls and things that stand on them.
        Geometry = "geometry",
    }
}

#[derive(Debug, Clone)]
pub struct MeshSettings {
    pub axes: Axes,
    /// With none, a mesh that has walls is geometry.
    pub kind: Option<MeshKind>,
    /// Whether the corners of a face go clockwise, seen from its front.
    pub clockwise: bool,
    /// The lowest and highest floor to keep, in the world's unit.
    pub height: Option<[f64; 2]>,
    /// Opposite corners of the part to keep, along the world's ground.
    pub area: Option<[[f64; 2]; 2]>,
    /// In metres, as are those after `slope`.
    pub cell_size: f64,
    /// The steepest floor, in degrees.
    pub slope: f64,
    /// The highest step that is walked up or down.
    pub step: f64,
    /// The least space above a floor.
    pub headroom: f64,
    /// How far a body keeps from walls.
    pub radius: f64,
    /// What is lower than this is seen over.
    pub eye_height: f64,
    /// The highest ledge that is jumped down from.
    pub drop: f64,
    /// The key of the level file that these are under.
    pub section: &'static str,
}

impl MeshSettings {
    pub fn new(axes: Axes, cell_size: f64, section: &'static str) -> Self {
        Self {
            axes,
            kind: None,
            clockwise: false,
            height: None,
            area: None,
            cell_size,
            slope: 50.0,
            step: 0.5,
            headroom: 1.8,
            radius: 0.2,
            eye_height: 1.5,
            drop: 0.0,
            section,
        }
    }
}

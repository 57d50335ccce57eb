//! Wavefront OBJ: a navigation mesh or level geometry, as the floor that a body can walk on.

mod axes;
mod floors;
mod guess;
mod height_field;
mod parse;
mod pieces;
mod plan;
mod sample_grid;
mod settings;
mod storeys;

pub use axes::{Axes, Axis, Engine};
pub use guess::{axes_of, guess_axes, guess_clockwise, guess_height, guess_kind, guess_site};
pub use parse::{Mesh, parse};
pub use plan::{FloorPlan, floor_plan};
pub use settings::{MeshKind, MeshSettings};

//! From triangles in space to the floors that a body can walk on, whichever format the triangles came from.

mod axes;
mod cells;
mod coordinates;
mod crossings;
mod csg;
mod cuts;
mod floors;
mod guess;
mod height_field;
mod keys;
mod markers;
mod model;
mod pieces;
mod plan;
mod sample_grid;
mod settings;
pub mod solids;
mod storeys;

pub use axes::{Axes, Axis, Engine};
pub use csg::{Csg, Operation};
pub use floors::Floors;
pub use guess::{axes_of, guess_axes, guess_clockwise, guess_height, guess_site};
pub use height_field::{Faces, HeightField};
pub use keys::{DRAFT_CELL_SIZE, WALKING, cell_size, with_walking_defaults};
pub use markers::Marker;
pub use model::{MAX_COORDINATE, MAX_TRIANGLES, Mesh, Triangle, ground_bounds, is_in_range, transformed};
pub use pieces::BoundingBox;
pub use plan::{FloorPlan, floor_plan, lay_out};
pub use settings::{MeshKind, MeshSettings};

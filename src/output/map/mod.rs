//! Levels seen from above.

mod heat;
mod level;
mod plan;
mod symbols;
mod ways;

pub(super) use heat::{Heat, HeatGrid};
pub(super) use level::level_figure;
pub use level::level_picture;
pub(super) use plan::{TerrainPicture, look_of, ray, runs_of};
pub(super) use symbols::{arrowheads, badge};
pub(super) use ways::draw_links;

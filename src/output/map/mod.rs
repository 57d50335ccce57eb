//! Levels seen from above.

mod level;
mod plan;
mod symbols;
mod ways;

pub(super) use level::level_figure;
pub use level::level_picture;
pub(super) use plan::{Plan, look_of, ray};
pub(super) use symbols::{arrowheads, badge};

//! Levels as data.

mod grid;
mod layout;
mod settle;

pub(super) use grid::STEPS;
pub use grid::{Grid, Point, Terrain};
pub use layout::{Level, Patrol, Placement};
pub use settle::{LevelError, Moved, Part};

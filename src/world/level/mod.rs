//! Levels as data.

mod error;
mod grid;
mod layout;
mod link;
mod network;
mod reach;
mod settle;
mod shape;

pub use error::{LevelError, LevelPart};
pub(super) use grid::STEPS;
pub use grid::{Grid, Point, Terrain};
pub use layout::{Level, Patrol, Placement};
pub use link::{Link, Who};
pub use network::{Algorithm, Network, NetworkEdge};
pub use settle::Moved;

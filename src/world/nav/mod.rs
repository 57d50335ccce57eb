//! Finding the way, and what can be seen from where.

mod corners;
mod grid_search;
mod ground;
mod map;
mod mask;
mod queue;
mod router;
mod spots;
mod walker;

pub use grid_search::GridSearch;
pub use ground::NoRoute;
pub(super) use ground::{BODY_RADIUS, Ground};
pub(super) use map::{Map, Navigator};
pub(super) use queue::Queue;
pub(super) use spots::{NEIGHBOURHOOD, Spot, Spots};
pub(super) use walker::Walker;

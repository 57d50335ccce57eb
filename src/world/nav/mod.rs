//! Finding the way, and what can be seen from where.

mod bend;
mod corners;
mod graph_search;
mod grid_search;
mod ground;
mod links;
mod map;
mod mask;
mod queue;
mod router;
mod spots;
mod walker;
mod waypoints;

pub(super) use bend::{Bend, MOST_BENDS};
pub use graph_search::Searched;
pub use grid_search::GridSearch;
pub use ground::NoRoute;
pub(super) use ground::{BODY_RADIUS, Ground};
pub(super) use map::{Map, Navigator, Traveller};
pub(super) use queue::Queue;
pub(super) use spots::{NEIGHBOURHOOD, Nearby, Spot, Spots};
pub(super) use walker::{Transit, Walker};
pub(super) use waypoints::Waypoints;

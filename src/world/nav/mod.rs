//! Finding the way, and what can be seen from where.

mod banks;
mod bend;
mod blocks;
mod borders;
mod corner;
mod corner_index;
mod corners;
mod destination;
mod fixed_point;
mod free_space;
mod gaps;
mod graph_search;
mod grid_search;
mod ground;
mod lattice;
#[cfg(test)]
mod laws;
mod links;
mod map;
mod mask;
mod outline;
mod paged;
mod queue;
mod reach;
mod router;
mod spots;
mod thinning;
mod ties;
mod walker;
mod waypoints;

pub(super) use bend::{Bend, MOST_BENDS, Passage};
pub(super) use free_space::BODY_RADIUS;
pub use graph_search::Searched;
pub use grid_search::GridSearch;
pub(super) use ground::Ground;
pub use ground::NoRoute;
pub(super) use lattice::{BORDER, Lattice, elbow};
pub(super) use links::Crossing;
pub(super) use map::{Map, Navigator, Traveller};
pub(super) use queue::Queue;
pub(super) use spots::Spots;
pub(super) use walker::{Leg, Transit, Walker};
pub(super) use waypoints::Waypoints;

//! Finding the way, and what can be seen from where.

mod blocks;
mod borders;
mod boundary;
mod candidates;
mod corner;
mod corner_index;
mod corners;
mod destination;
mod doors;
mod fixed_point;
mod free_space;
mod gaps;
mod graph_search;
mod grid_search;
mod ground;
mod lattice;
#[cfg(test)]
mod laws;
mod lighting;
mod links;
mod map;
mod mask;
mod paged;
mod path_point;
mod queue;
mod router;
mod slow_edges;
mod spots;
mod thinning;
mod ties;
mod walker;
mod waypoints;

pub(super) use doors::DoorState;
pub(crate) use free_space::BODY_RADIUS;
pub use graph_search::GraphSearchResult;
pub use grid_search::GridSearch;
pub(super) use ground::Ground;
pub use ground::NoRoute;
pub(super) use lattice::{BORDER, Lattice, elbow};
pub(super) use links::DirectedLink;
pub(super) use map::{NavMap, Navigator, Traveller};
pub(super) use path_point::{LinkCost, MOST_POINTS, PathPoint, walks};
pub(super) use queue::Queue;
pub(super) use spots::Spots;
pub(super) use walker::{Leg, LinkProgress, Walker};
pub(super) use waypoints::Waypoints;

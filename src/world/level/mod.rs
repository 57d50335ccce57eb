//! Levels as data.

mod distances;
mod door;
mod error;
mod floor;
mod grid;
mod itinerary;
mod layout;
mod light;
mod link;
mod network;
mod origin;
mod patrols;
mod reach;
mod section;
mod settle;
mod shape;

pub use door::Door;
pub(super) use door::{DoorSet, members};
pub use error::{LevelError, LevelPart};
pub use floor::Floor;
pub(super) use grid::STEPS;
pub use grid::{Grid, Point, Terrain, rectangles};
pub(super) use itinerary::{Objective, ObjectiveKind};
pub use layout::{Area, Level, Patrol, Placement};
pub use light::{Lamp, Light, Zone};
pub use link::{Link, Who};
pub use network::{Algorithm, Network, NetworkEdge};
pub use origin::{FloorOrigin, WorldFrame};
pub use patrols::{PatrolStop, Patrols, PlacedGuard};
pub use settle::Moved;

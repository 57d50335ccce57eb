//! What is on an editor's map, whichever editor made it, and the ways to pick things out and turn them into a level.

mod contents;
mod labels;
mod model;
mod outline;
mod paint;
mod routes;
mod selector;
mod values;

pub use contents::tally;
pub use labels::{Labels, PropertyValue};
pub use model::{
    Layer, MAX_THINGS, MAX_TILES, PatrolSettings, Scene, SceneBuilder, SceneItem, Shape, StopSettings, Tile,
};
pub use outline::{Outline, bounds_of};
pub use paint::{TERRAIN, TerrainSelectors};
pub use routes::{GuardRoute, NEAR, RouteSource, RouteStop, Routes};
pub use selector::{Selector, is_like, picks};
pub use values::{parse_facing, parse_patrol, parse_share_of_one, parse_waits};

//! Maps, in our own drawing and in other people's formats.

mod map;
mod movingai;
mod rows;
mod scenario;

pub(super) use map::read_map;
pub use map::{is_map_file, load_map};
pub(super) use rows::drawn_grid;
pub use scenario::{Trip, load_scenario};

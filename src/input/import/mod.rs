//! Maps, in our own drawing and in other people's formats.

pub(super) mod guess;
pub(super) mod ldtk;
mod map;
mod markup;
pub(super) mod movingai;
pub(super) mod obj;
pub(super) mod png;
mod rows;
mod samples;
mod scenario;
pub(super) mod scene;
pub(super) mod tiled;

pub(super) use map::MapFormat;
pub use map::is_map_file;
pub(super) use rows::drawn_grid;
pub use scenario::{Trip, load_scenario};

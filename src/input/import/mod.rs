//! Maps, in our own drawing and in other people's formats.
//!
//! Each format is a file or a folder that implements [`MapImporter`], and is listed in [`formats`].

pub(super) mod coordinates;
mod drawing;
pub(super) mod editor;
pub(super) mod formats;
mod gltf;
mod godot;
mod guess;
mod importer;
mod ldtk;
mod level_map;
mod markup;
mod mesh;
mod movingai;
mod obj;
mod png;
mod samples;
mod scenario;
pub(super) mod scene;
mod tiled;

pub use formats::is_map_file;
#[cfg(test)]
pub(crate) use godot::collision_faces;
use guess::MapGuess;
use importer::MapSection;
pub(super) use importer::{MapFormat, MapImporter};
pub(super) use level_map::{LevelMap, MarkKind};
pub use scenario::{Trip, load_scenario};

//! What a map format has to provide.

use std::path::Path;

use serde_json::Value;

use super::guess::MapGuess;
use super::level_map::LevelMap;
use super::scene::Scene;
use crate::input::source::{Diagnostic, Reader};
use crate::input::yaml::Field;

/// Reads the maps of one format. In each method, `path` is the map's file and `root` is the whole level file.
///
/// A format whose maps hold labelled shapes builds a [`Scene`] of them, and leaves the rest to
/// [`LevelMap::from_scene`] and [`MapGuess::add_selectors`].
pub trait MapImporter {
    fn format(&self) -> MapFormat;

    fn read(&self, reader: &mut Reader, path: &Path, root: &Field) -> Result<LevelMap, Diagnostic>;

    /// The keys that a level file needs for this map, beyond those that `root` has. `init --map` writes them.
    fn guess(&self, _reader: &mut Reader, _path: &Path, _root: &Field) -> Result<MapGuess, Diagnostic> {
        Ok(MapGuess::default())
    }

    /// The shapes that `inspect level --contents` lists, if the format has any.
    fn scene(&self, _reader: &mut Reader, _path: &Path, _root: &Field) -> Result<Option<Scene>, Diagnostic> {
        Ok(None)
    }
}

/// How a format is recognised and spoken of, and which keys of a level file are its own.
#[derive(Default)]
pub struct MapFormat {
    /// As it stands in a list of formats, such as `PNG`.
    pub name: &'static str,
    /// What one of its files is called, such as `a PNG picture`.
    pub noun: &'static str,
    /// In lower case.
    pub extensions: &'static [&'static str],
    /// The extensions of files that may be mistaken for its maps.
    pub related_extensions: &'static [&'static str],
    /// What to do about such a file.
    pub related_help: &'static str,
    pub section: Option<MapSection>,
    /// A key in that section whose value is a path.
    pub path_key: Option<&'static str>,
    /// Whether its maps are scenes, for which a level file can have selectors.
    pub has_scene: bool,
}

/// The key of a level file that holds a format's settings.
#[derive(Clone, Copy)]
pub struct MapSection {
    pub key: &'static str,
    pub about: &'static str,
    pub schema: fn() -> Value,
}

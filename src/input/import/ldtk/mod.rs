//! Projects from the LDtk editor, one level at a time.

mod level;
mod project;

use std::path::Path;

use serde_json::json;

use self::project::{LevelChoice, LevelName};
use super::scene::Scene;
use super::{LevelMap, MapFormat, MapGuess, MapImporter, MapSection};
use crate::input::source::{Diagnostic, Reader};
use crate::input::yaml::{Field, KeyTable, keys};

static KEYS: KeyTable = keys! {
    "world": text(), "the world's name";
    "level": text(), "the level's name";
};

const MOST_LEVELS_NAMED: usize = 12;

pub struct Ldtk;

impl MapImporter for Ldtk {
    fn format(&self) -> MapFormat {
        MapFormat {
            name: "LDtk",
            noun: "an LDtk project",
            extensions: &["ldtk"],
            related_extensions: &["ldtkl"],
            related_help: "name the project's .ldtk file, and choose this level with `ldtk: {level: NAME}`",
            section: Some(MapSection { key: "ldtk", about: "which part of an LDtk project", schema: || KEYS.schema() }),
            path_key: None,
            has_scene: true,
        }
    }

    fn read(&self, reader: &mut Reader, path: &Path, root: &Field) -> Result<LevelMap, Diagnostic> {
        open(reader, path, root, false).and_then(|(scene, _)| LevelMap::from_scene(reader, scene, root))
    }

    fn guess(&self, reader: &mut Reader, path: &Path, root: &Field) -> Result<MapGuess, Diagnostic> {
        let (scene, levels) = open(reader, path, root, true)?;
        let (mut found, first, others) = (MapGuess::default(), &levels[0], &levels[1..]);
        found.keys.insert("ldtk".into(), json!({"world": first.world, "level": first.level}));
        if !others.is_empty() {
            let names: Vec<_> = others.iter().take(MOST_LEVELS_NAMED).map(|other| other.level.as_str()).collect();
            let more = if others.len() > names.len() { ", ..." } else { "" };
            found.note(format!("guessed {}  (the first; there are also {}{more})", first.line(), names.join(", ")));
        }
        found.add_selectors(reader, &scene, root)
    }

    fn scene(&self, reader: &mut Reader, path: &Path, root: &Field) -> Result<Option<Scene>, Diagnostic> {
        open(reader, path, root, true).map(|(scene, _)| Some(scene))
    }
}

/// The scene, and the levels that fit what `root` says, of which it is the first.
fn open(reader: &mut Reader, path: &Path, root: &Field, or_first: bool) -> Result<(Scene, Vec<LevelName>), Diagnostic> {
    let mut choice = LevelChoice { or_first, ..LevelChoice::default() };
    if let Some(record) = root.read("ldtk", |field| KEYS.check(field))? {
        (choice.world, choice.level) = (record.read("world", Field::name)?, record.read("level", Field::name)?);
    }
    project::read(reader, path, choice).map_err(|error| match root.get("ldtk") {
        Some(field) if reader.file_system.is_file(path) => error.or_at(|| field.origin()),
        _ => error,
    })
}

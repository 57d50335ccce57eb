//! Maps from the Tiled editor, with their tilesets and templates, in XML or JSON.

mod data;
mod layers;
mod library;
mod object;
mod project;
mod projection;
mod properties;
mod tileset;
mod types;

use std::path::Path;

use super::scene::Scene;
use super::{LevelMap, MapFormat, MapGuess, MapImporter, MapSection};
use crate::input::source::{Diagnostic, Reader};
use crate::input::yaml::{Field, KeyTable, keys};

static KEYS: KeyTable = keys! {
    "project": text(), "path of its .tiled-project, if that is not beside or above it";
};

pub struct Tiled;

impl MapImporter for Tiled {
    fn format(&self) -> MapFormat {
        MapFormat {
            name: "Tiled",
            noun: "a Tiled map",
            // `.json` is what Tiled wrote before it had `.tmj`, and what web engines still ask for.
            extensions: &["tmx", "tmj", "json"],
            related_extensions: &["tsx", "tsj", "tx", "tj", "world"],
            related_help: "name the .tmx or .tmj map that goes with it",
            section: Some(MapSection {
                key: "tiled",
                about: "what a Tiled map leaves unsaid",
                schema: || KEYS.schema(),
            }),
            path_key: Some("project"),
            has_scene: true,
        }
    }

    fn read(&self, reader: &mut Reader, path: &Path, root: &Field) -> Result<LevelMap, Diagnostic> {
        open(reader, path, root).and_then(|scene| LevelMap::from_scene(reader, scene, root))
    }

    fn guess(&self, reader: &mut Reader, path: &Path, root: &Field) -> Result<MapGuess, Diagnostic> {
        open(reader, path, root).and_then(|scene| MapGuess::default().add_selectors(reader, &scene, root))
    }

    fn scene(&self, reader: &mut Reader, path: &Path, root: &Field) -> Result<Option<Scene>, Diagnostic> {
        open(reader, path, root).map(Some)
    }
}

fn open(reader: &mut Reader, path: &Path, root: &Field) -> Result<Scene, Diagnostic> {
    let source = reader.read(path)?;
    let project = root.read("tiled", |field| KEYS.check(field))?.and_then(|record| record.get("project"));
    let project = project.map(|field| field.open(|path| reader.read(&path))).transpose()?;
    layers::read(reader, source, project)
}

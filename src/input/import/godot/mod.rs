//! Text scenes of Godot 4, read without Godot and without running any of the game's scripts.

mod file;
mod guess;
mod physics;
mod plane;
mod project;
mod properties;
mod roles;
mod script;
mod things;
mod tile_layer;
mod tile_set;
mod tree;
mod variant;

use std::path::Path;

use self::guess::Guesser;
use self::physics::{Blocking, LayerNames};
use self::project::{Project, SAVE_AS_TEXT};
use self::tree::Tree;
use super::scene::Scene;
use super::{LevelMap, MapFormat, MapGuess, MapImporter, MapSection};
use crate::input::source::{Diagnostic, Reader};
use crate::input::yaml::{Field, KeyTable, keys};

static KEYS: KeyTable = keys! {
    "blocks_walking": one_or_more(text()), "physics layers, by number or name; 1 by default";
    "blocks_sight": one_or_more(text()), "likewise; those that block walking by default";
    "areas_block_sight": switch(), "whether an Area2D on such a layer blocks sight too";
    "tile_pixels": number_in(TILE_PIXELS), "pixels along a tile; the TileSet's by default, or 32 with none";
};

const TILE_PIXELS: std::ops::RangeInclusive<f64> = 0.01..=100_000.0;

pub struct Godot;

impl MapImporter for Godot {
    fn format(&self) -> MapFormat {
        MapFormat {
            name: "Godot",
            noun: "a Godot scene",
            extensions: &["tscn"],
            related_extensions: &["scn"],
            related_help: SAVE_AS_TEXT,
            section: Some(MapSection { key: "godot", about: "what blocks in a Godot scene", schema: || KEYS.schema() }),
            path_key: None,
            has_scene: true,
        }
    }

    fn read(&self, reader: &mut Reader, path: &Path, root: &Field) -> Result<LevelMap, Diagnostic> {
        open(reader, path, root).and_then(|(_, scene, _)| LevelMap::from_scene(reader, scene, root))
    }

    fn guess(&self, reader: &mut Reader, path: &Path, given: &Field) -> Result<MapGuess, Diagnostic> {
        let (tree, scene, names) = &open(reader, path, given)?;
        Ok(Guesser { tree, scene, names, given }.guess())
    }

    fn scene(&self, reader: &mut Reader, path: &Path, root: &Field) -> Result<Option<Scene>, Diagnostic> {
        open(reader, path, root).map(|(_, scene, _)| Some(scene))
    }
}

fn open(reader: &mut Reader, path: &Path, root: &Field) -> Result<(Tree, Scene, LayerNames), Diagnostic> {
    let settings = root.read("godot", |field| KEYS.check(field))?;
    let setting = |key| settings.as_ref().and_then(|settings| settings.get(key));
    let mut project = Project::around(reader, path)?;
    let file = project.file(path)?;
    let mut tree = Tree::new(&mut project, file)?;
    let tile_pixels = setting("tile_pixels").map(|field| field.number_in(TILE_PIXELS)).transpose()?;
    let mut scene = things::scene(&mut project, &mut tree, tile_pixels)?;

    let names = LayerNames::of(&project);
    let layers = |key| setting(key).map(|field| names.read(&field)).transpose();
    let walking = layers("blocks_walking")?.unwrap_or(1);
    let by_areas = setting("areas_block_sight").map_or(Ok(false), |field| field.switch())?;
    scene.terrain = Some(Blocking { walking, sight: layers("blocks_sight")?.unwrap_or(walking), by_areas }.terrain());
    Ok((tree, scene, names))
}

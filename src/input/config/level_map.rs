//! A level's map, whichever format it is in.

use std::path::Path;

use super::coordinates::{CellCoordinates, Coordinates};
use super::editor::{self, EDITOR_KEYS, EditorMap};
use super::guess::Guess;
use super::yaml::Field;
use super::{obj, png};
use crate::input::import::png::Meaning;
use crate::input::import::{MapFormat, drawn_grid, movingai};
use crate::input::source::{Diagnostic, Reader};
use crate::world::{Grid, Point};

/// Keys of a level file, the formats that have them, and what to call those.
pub const SETTINGS: &[(&[&str], &[MapFormat], &str)] = &[
    (EDITOR_KEYS, &[MapFormat::Tiled, MapFormat::Ldtk], "a Tiled or LDtk map"),
    (&["tiled"], &[MapFormat::Tiled], "a Tiled map"),
    (&["ldtk"], &[MapFormat::Ldtk], "an LDtk project"),
    (&["png"], &[MapFormat::Png], "a PNG picture"),
    (&["obj"], &[MapFormat::Obj], "an OBJ mesh"),
];

pub struct LevelMap {
    pub grid: Grid,
    pub frame: Box<dyn Coordinates>,
    /// Pixels along one cell, if the map is measured in them.
    pub cell_pixels: Option<f32>,
    /// What selectors pick from.
    pub editor: Option<EditorMap>,
    /// The starts, goals and posts that a picture shows.
    pub marks: Vec<(Meaning, Point)>,
}

impl LevelMap {
    /// A grid whose points are typed in cells.
    pub fn new(grid: Grid) -> Self {
        Self { grid, frame: Box::new(CellCoordinates), cell_pixels: None, editor: None, marks: Vec::new() }
    }

    pub fn read(reader: &mut Reader, root: &Field) -> Result<Self, Diagnostic> {
        match (root.get("map"), root.get("grid")) {
            (Some(map), None) => map.open(|path| Self::of_map(reader, MapFormat::of(&path)?, &path, root)),
            (None, Some(grid)) => {
                check_settings(root, None)?;
                let help = "write `grid: |` and indent the rows below it; without the `|`, a `#` starts a comment";
                let drawing = grid.text().map_err(|_| grid.expected("a drawing").help(help))?;
                drawn_grid(drawing, |row, column| grid.origin_in_block(row, column)).map(Self::new)
            }
            (Some(map), Some(_)) => Err(map.error("the level has both `map` and `grid`").help("keep one of the two")),
            (None, None) => {
                Err(root.error("the level has no map").help("add `map: FILE`, or draw one under `grid: |`"))
            }
        }
    }

    pub fn of_map(reader: &mut Reader, format: MapFormat, path: &Path, root: &Field) -> Result<Self, Diagnostic> {
        check_settings(root, Some(format))?;
        from_map(reader, format, path, root)
    }

    /// The map that the selector in `field` picks from.
    pub fn editor(&self, field: &Field) -> Result<&EditorMap, Diagnostic> {
        self.editor.as_ref().ok_or_else(|| {
            field.error("only a Tiled or LDtk map has things to select").help("type the points in, as `[column, row]`")
        })
    }
}

fn from_map(reader: &mut Reader, format: MapFormat, path: &Path, root: &Field) -> Result<LevelMap, Diagnostic> {
    match format {
        MapFormat::MovingAi => movingai::parse(&reader.read(path)?).map(LevelMap::new),
        MapFormat::Tiled | MapFormat::Ldtk => {
            let map = EditorMap::open(reader, format, path, root)?;
            let (grid, cell_pixels) = (map.grid(reader, root)?, Some(map.cell_pixels()));
            Ok(LevelMap { grid, frame: Box::new(map.tiles), cell_pixels, editor: Some(map), marks: Vec::new() })
        }
        MapFormat::Png => {
            let (painted, pixels) = png::read(reader, path, root)?;
            Ok(LevelMap { cell_pixels: Some(pixels as f32), marks: painted.marks, ..LevelMap::new(painted.grid) })
        }
        MapFormat::Obj => {
            let plan = obj::read(reader, path, root)?;
            let ground = LevelMap::new(plan.grid.clone());
            Ok(LevelMap { frame: Box::new(plan), ..ground })
        }
    }
}

/// The keys that a level file needs for a map, beyond those that are `given`.
pub fn guess(reader: &mut Reader, format: MapFormat, path: &Path, given: &Field) -> Result<Guess, Diagnostic> {
    match format {
        MapFormat::MovingAi => Ok(Guess::default()),
        MapFormat::Tiled | MapFormat::Ldtk => editor::guess(reader, format, path, given),
        MapFormat::Png => png::guess(reader, path, given),
        MapFormat::Obj => obj::guess(reader, path, given),
    }
}

fn check_settings(root: &Field, format: Option<MapFormat>) -> Result<(), Diagnostic> {
    for (keys, _, owner) in SETTINGS.iter().filter(|(_, formats, _)| format.is_none_or(|own| !formats.contains(&own))) {
        if let Some(field) = keys.iter().find_map(|key| root.get(key)) {
            let message = format!("`{}` is only for {owner}", field.path());
            return Err(Diagnostic::new(message)
                .at(field.key_origin())
                .help("remove it, or name such a file as `map`"));
        }
    }
    Ok(())
}

//! A level's map, whichever format it came from.

use super::coordinates::{CellCoordinates, Coordinates};
use super::editor::{EDITOR, EditorMap};
use super::mesh::FloorPlan;
use super::scene::Scene;
use crate::input::source::{Diagnostic, Reader};
use crate::input::yaml::Field;
use crate::world::{Floor, Grid, Link, Point};

pub struct LevelMap {
    pub grid: Grid,
    pub frame: Box<dyn Coordinates>,
    /// Pixels along one cell, if the map is measured in them.
    pub cell_pixels: Option<f32>,
    /// What selectors pick from.
    pub editor: Option<EditorMap>,
    pub marks: Vec<MapMark>,
    /// Its floors, if it has several, and the stairs and ledges in it.
    pub floors: Vec<Floor>,
    pub links: Vec<Link>,
}

/// A start, a goal or a guard's post that the map shows, with no selector needed.
pub struct MapMark {
    pub kind: MarkKind,
    pub point: Point,
    /// The dotted key of the level file that a message about it points at.
    pub key: String,
}

pub enum MarkKind {
    Start,
    Goal,
    Guard,
}

impl LevelMap {
    /// A grid whose points are typed in cells.
    pub fn new(grid: Grid) -> Self {
        let (marks, floors, links) = Default::default();
        Self { grid, frame: Box::new(CellCoordinates), cell_pixels: None, editor: None, marks, floors, links }
    }

    /// The map of a mesh, with the `scene` of its markers if it has any.
    pub fn from_plan(plan: FloorPlan, scene: Option<Scene>, root: &Field) -> Result<Self, Diagnostic> {
        if let Some(field) = EDITOR.names().into_iter().find_map(|key| root.get(key)) {
            let refusal =
                Diagnostic::new(format!("`{}` is only for a map of tiles", field.path())).at(field.key_origin());
            return Err(
                refusal.help("remove it; a mesh's terrain follows from its shape, and `cell_size` sets its cells")
            );
        }
        let editor = scene.map(|scene| EditorMap::new(scene, root)).transpose()?;
        let map =
            Self { editor, floors: plan.level_floors(), links: plan.links.clone(), ..Self::new(plan.grid.clone()) };
        Ok(Self { frame: Box::new(plan), ..map })
    }

    /// The cells along one tile, of which a map from no editor has one.
    pub fn cells_per_tile(&self) -> f32 {
        self.editor.as_ref().map_or(1.0, |map| map.tiles.cells_per_tile as f32)
    }

    /// The map that the selectors of a level file make of a scene.
    pub fn from_scene(reader: &mut Reader, scene: Scene, root: &Field) -> Result<Self, Diagnostic> {
        let (cell_pixels, map) = (Some(scene.tile_pixels.x as f32), EditorMap::new(scene, root)?);
        let grid = map.grid(reader, root)?;
        Ok(Self { frame: Box::new(map.tiles), cell_pixels, editor: Some(map), ..Self::new(grid) })
    }
}

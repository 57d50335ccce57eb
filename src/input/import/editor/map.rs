//! An editor's map, opened as a level file asks.

use std::collections::BTreeSet;

use glam::DVec2;
use serde_json::Value;

use super::selector::selectors;
use crate::brain::{NameError, tidy};
use crate::input::import::coordinates::{CellCoordinates, Coordinates};
use crate::input::import::guess::no_walls;
use crate::input::import::scene::{Scene, SceneItem, Selector, Shape, TERRAIN, picks};
use crate::input::source::{Diagnostic, Reader};
use crate::input::yaml::{Field, KeyTable, keys};
use crate::world::{FloorOrigin, Grid, Level, Point, WorldFrame};

/// The keys of a level file that only these maps have.
pub static EDITOR: KeyTable<EditorMap> = keys! {
    "terrain": TERRAIN.schema(), "which things of the map are what";
    map_points => is_by_corners: ValueSpec::new(either(word(&MAP_POINTS), word(&["centers"])), is_by_corners),
        "what part of a tile the map's points lie on";
    cells_per_tile => tiles.cells_per_tile: count_in(1..=8), "cells along one tile";
};

const MAP_POINTS: [&str; 2] = ["centres", "corners"];
const CHECK_CONTENTS: &str = "check it against `guardtune inspect level FILE --contents`";

pub struct EditorMap {
    pub scene: Scene,
    pub tiles: TileCoordinates,
    /// Whether a bare point names the tile whose top left corner it is.
    is_by_corners: bool,
}

/// Points that are the editor's own tile coordinates, so that they stay put when an infinite map grows.
#[derive(Clone, Copy)]
pub struct TileCoordinates {
    corner: DVec2,
    pub cells_per_tile: u32,
}

impl TileCoordinates {
    /// From tiles counted from their corners to cells counted from their centres, to a thousandth of a cell.
    fn cells(self, at: DVec2) -> Point {
        let cells = (at - self.corner) * f64::from(self.cells_per_tile) - 0.5;
        ((cells * 1000.0).round() / 1000.0 + 0.0).as_vec2().into()
    }
}

impl Coordinates for TileCoordinates {
    fn read(&self, field: &Field) -> Result<Point, Diagnostic> {
        CellCoordinates.read(field)?;
        Ok(self.cells(DVec2::new(field.towards_item(0).number()?, field.towards_item(1).number()?) + 0.5))
    }

    fn write(&self, point: Point) -> Value {
        let tile = (glam::Vec2::from(point).as_dvec2() + 0.5) / f64::from(self.cells_per_tile) + self.corner - 0.5;
        ((tile * 1e5).round() / 1e5 + 0.0).to_array().to_vec().into()
    }

    fn world(&self, level: &Level) -> WorldFrame {
        let at = (self.corner * f64::from(self.cells_per_tile) * f64::from(level.cell_size)).to_array().map(tidy);
        let origins = (self.corner != DVec2::ZERO).then_some(FloorOrigin { cell: [0.0; 2], at }).into_iter().collect();
        WorldFrame { origins, heights: Vec::new() }
    }
}

fn is_by_corners(field: &Field) -> Result<bool, Diagnostic> {
    match field.name()?.to_lowercase().as_str() {
        "corners" => Ok(true),
        "centres" | "centers" => Ok(false),
        other => Err(field.misnamed(NameError::unknown("choice", other, MAP_POINTS))),
    }
}

/// Refuses a thing that `field` picks if it lies under the floor, since it would be put on whatever is above it.
pub(super) fn check_on_floor(field: &Field, thing: &SceneItem) -> Result<(), Diagnostic> {
    let Some(depth) = thing.depth else { return Ok(()) };
    let (name, metres) = (thing.id.as_deref().unwrap_or_default(), (depth * 10.0).round() / 10.0);
    let help =
        "check that the floor under it has collision and lies within `height`, or else move it up or leave it out";
    Err(field.error(format!("`{name:.200}` is {metres} m below the floor")).help(help))
}

impl EditorMap {
    pub fn new(scene: Scene, root: &Field) -> Result<Self, Diagnostic> {
        let tiles = TileCoordinates { corner: scene.corner.as_dvec2(), cells_per_tile: 1 };
        let mut map = Self { scene, tiles, is_by_corners: false };
        EDITOR.fill(root, &mut map).map(|()| map)
    }

    pub fn grid(&self, reader: &mut Reader, root: &Field) -> Result<Grid, Diagnostic> {
        let record = root.read("terrain", |field| TERRAIN.check(field))?;
        let given = |key| record.as_ref().and_then(|record| record.get(key));
        if self.scene.terrain.is_none() && given("wall").or(given("floor")).is_none() {
            let refusal = no_walls(&self.scene, "the level does not say what the map's walls are", |line| {
                format!("add a line such as `{line}`")
            });
            return Err(refusal.at(root.get("terrain").unwrap_or_else(|| root.towards("map")).origin()));
        }
        let mut terrain = self.scene.terrain.clone().unwrap_or_default();
        for (key, all) in TERRAIN.names().into_iter().zip(terrain.each()) {
            let Some(field) = &given(key) else { continue };
            if field.is_empty() {
                return Err(field.expected("a selector").help("write one such as `{layer: NAME}`, or `[]` for none"));
            }
            let chosen = &self.selectors(field)?;
            all.extend_from_slice(chosen);
            // A level is still a level once its last bush is gone, but not with no walls.
            let is_vital = matches!(key, "wall" | "floor") && !chosen.is_empty();
            if is_vital {
                self.picked(field, chosen)?;
            }
            for (index, selector) in chosen.iter().enumerate().take(20) {
                if let Err(idle) = self.picked(&field.towards_item(index), std::slice::from_ref(selector)) {
                    reader.warn(idle.details([]).help(CHECK_CONTENTS));
                } else {
                    self.warn_of_idle_items(reader, &field.towards_item(index), selector);
                }
            }
        }
        let grid = self
            .scene
            .paint(&terrain, self.tiles.cells_per_tile)
            .map_err(|error| error.or_at(|| root.towards("cells_per_tile").origin()))?;
        if !(terrain.wall.is_empty() && terrain.floor.is_empty()) && grid.walkable() == grid.cells().len() {
            let warning =
                root.towards("terrain").error("nothing that `terrain` picks blocks a cell, so the level has no walls");
            reader.warn(warning.help("select other things, or write `wall: []` if that is meant"));
        }
        Ok(grid)
    }

    /// A misspelt item of a list is hidden by the others, which still pick something.
    fn warn_of_idle_items(&self, reader: &mut Reader, field: &Field, selector: &Selector) {
        type List = fn(&mut Selector) -> &mut Vec<String>;
        let lists: [(&str, List); 6] = [
            ("layer", |selector| &mut selector.layer),
            ("class", |selector| &mut selector.class),
            ("name", |selector| &mut selector.name),
            ("id", |selector| &mut selector.id),
            ("tileset", |selector| &mut selector.tileset),
            ("property", |selector| &mut selector.property),
        ];
        for (key, list) in lists {
            for (index, item) in list(&mut selector.clone()).iter().enumerate().take(20) {
                let mut alone = Selector::default();
                list(&mut alone).push(item.clone());
                if !self.scene.things.iter().any(|thing| picks(std::slice::from_ref(&alone), thing)) {
                    let message = format!("`{key}: {item}` picks nothing on the map");
                    reader.warn(field.towards(key).towards_item(index).error(message).help(CHECK_CONTENTS));
                }
            }
        }
    }

    /// The selectors that `field` holds. None may ask for a name of an enum whose names are unknown.
    pub(super) fn selectors(&self, field: &Field) -> Result<Vec<Selector>, Diagnostic> {
        let read = selectors(field)?;
        let (mut pending, mut names): (Vec<_>, _) = (read.iter().collect(), BTreeSet::new());
        while let Some(selector) = pending.pop() {
            pending.extend(&selector.except);
            let is_word = |text: &str| text.parse::<f64>().is_err() && text.to_lowercase().parse::<bool>().is_err();
            names.extend(selector.values.iter().filter(|(_, wanted)| is_word(wanted)).map(|(name, _)| name));
        }
        for (name, thing) in names.iter().flat_map(|name| self.scene.things.iter().map(move |thing| (name, thing))) {
            let parts = thing.collisions.iter().filter_map(|(labels, _)| labels.get(&name.to_lowercase()));
            parts.chain(thing.property(name)).try_for_each(|value| self.scene.check_named(thing, name, value))?;
        }
        Ok(read)
    }

    /// What the selectors that `field` holds pick, which must be something.
    pub(super) fn picked(&self, field: &Field, selectors: &[Selector]) -> Result<Vec<&SceneItem>, Diagnostic> {
        Some(self.scene.picked(selectors)).filter(|things| !things.is_empty()).ok_or_else(|| {
            let refusal = field.error(format!("`{}` picks nothing on the map", field.path()));
            refusal.details(self.scene.contents()).help("select by one of those, or check that the map was saved")
        })
    }

    /// The middle of each thing that a selector picks, with the thing's index.
    pub fn places(&self, field: &Field, most: usize) -> Result<Vec<(Point, usize)>, Diagnostic> {
        let things = self.picked(field, &self.selectors(field)?)?;
        things.iter().try_for_each(|thing| check_on_floor(field, thing))?;
        let places = things.into_iter().flat_map(|thing| thing.places().map(move |at| (thing, at))).take(most);
        Ok(places.map(|(thing, at)| (self.point(at, thing.shape == Shape::Point), thing.index)).collect())
    }

    pub(super) fn point(&self, at: DVec2, is_bare: bool) -> Point {
        self.tiles.cells(if is_bare && self.is_by_corners { at + 0.5 } else { at })
    }
}

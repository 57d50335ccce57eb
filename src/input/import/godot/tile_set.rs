//! A TileSet: how its cells lie, and the collision polygons and custom data of its tiles.

use std::collections::BTreeMap;
use std::rc::Rc;

use glam::{DVec2, IVec2};
use tscn::Value;

use super::file::FileSection;
use super::project::Project;
use super::properties::plain_value;
use super::variant::Variant;
use crate::input::import::scene::{Labels, Outline};
use crate::input::source::Diagnostic;

/// The source, the column and row in its atlas, and the alternative.
pub type TileId = [u16; 4];

const SQUARE: u8 = 0;
const ISOMETRIC: u8 = 1;
const HEXAGON: u8 = 3;
/// The tiles of a source take up to about this many times as much memory as its text.
const SOURCE_WEIGHT: usize = 8;

#[derive(Default)]
pub struct TileData {
    /// Its custom data.
    pub labels: Rc<Labels>,
    /// Each with its bits of physics layers, around the middle of its cell.
    pub polygons: Vec<(u32, Vec<DVec2>)>,
}

pub struct TileSet {
    /// That of its file.
    pub name: Rc<str>,
    /// In pixels.
    pub size: DVec2,
    shape: u8,
    layout: u8,
    is_offset_vertically: bool,
    pub tiles: BTreeMap<TileId, TileData>,
    /// The tiles that are scenes, by their source and their number.
    pub scenes: BTreeMap<[u16; 2], FileSection>,
}

impl TileSet {
    pub fn read(project: &mut Project, resource: &FileSection) -> Result<Self, Diagnostic> {
        let settings: BTreeMap<_, _> = resource.properties().collect();
        let choice = |key| settings.get(key).and_then(|value| value.as_num()).unwrap_or(0.0) as u8;
        let mut set = Self {
            name: resource.file.stem().into(),
            size: settings.get("tile_size").and_then(|size| size.point()).unwrap_or(DVec2::splat(16.0)).max(DVec2::ONE),
            shape: choice("tile_shape"),
            layout: choice("tile_layout"),
            is_offset_vertically: choice("tile_offset_axis") == 1,
            tiles: BTreeMap::new(),
            scenes: BTreeMap::new(),
        };
        for (key, value) in resource.properties() {
            if let Some(number) = key.strip_prefix("sources/").and_then(|number| number.parse().ok())
                && let Some(source) = project.resource(resource, value)?
            {
                project.count(&source, SOURCE_WEIGHT)?;
                set.add_source(number, &source, &settings)?;
            }
        }
        Ok(set)
    }

    fn add_source(
        &mut self,
        number: u16,
        source: &FileSection,
        settings: &BTreeMap<&str, &Value>,
    ) -> Result<(), Diagnostic> {
        for (key, value) in source.properties() {
            match key.split('/').collect::<Vec<_>>()[..] {
                ["scenes", scene, "scene"] => {
                    self.scenes.extend(scene.parse().ok().map(|scene| [number, scene]).zip(source.referred(value)?));
                }
                [place, alternative, layer, _, "points"] if value.items().len() > 4 => {
                    let bits = settings.get(&*format!("{layer}/collision_layer")).and_then(|bits| bits.as_num());
                    if let Some((tile, bits)) = self.tile(number, place, alternative).zip(bits) {
                        tile.polygons.push((bits as u32, value.points()));
                    }
                }
                [place, alternative, data] if data.starts_with("custom_data_") => {
                    let name = settings.get(&*format!("{}/name", data.replace("data_", "data_layer_")));
                    let labels = self.tile(number, place, alternative).and_then(|tile| Rc::get_mut(&mut tile.labels));
                    if let (Some(labels), Some(name), Some(value)) =
                        (labels, name.and_then(|name| name.as_str()), plain_value(value))
                    {
                        labels.set(name, value);
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn tile(&mut self, source: u16, place: &str, alternative: &str) -> Option<&mut TileData> {
        let (column, row) = place.split_once(':')?;
        Some(
            self.tiles.entry([source, column.parse().ok()?, row.parse().ok()?, alternative.parse().ok()?]).or_default(),
        )
    }

    /// The middle of a cell, in pixels.
    pub fn middle(&self, cell: IVec2) -> DVec2 {
        if self.shape == SQUARE {
            return (cell.as_dvec2() + 0.5) * self.size;
        }
        // With the axes swapped, a vertical layout is a horizontal one, but for the two kinds of stairs and of diamonds.
        let turned = |at: DVec2| if self.is_offset_vertically { DVec2::new(at.y, at.x) } else { at };
        let layout = if self.is_offset_vertically && self.layout >= 2 { self.layout ^ 1 } else { self.layout };
        let DVec2 { x, y } = turned(cell.as_dvec2());
        let (along, across) = match layout {
            0 => (x + y.rem_euclid(2.0) / 2.0, y),
            1 => (x + (y + 1.0).rem_euclid(2.0) / 2.0, y),
            2 => (x + y / 2.0, y),
            3 => (x / 2.0, 2.0 * y + x),
            4 => ((x + y) / 2.0, y - x),
            _ => ((x - y) / 2.0, y + x),
        };
        let overlap = match self.shape {
            ISOMETRIC => 0.5,
            HEXAGON => 0.75,
            _ => 1.0,
        };
        (turned(DVec2::new(along, across * overlap)) + 0.5) * self.size
    }

    /// A cell, around its middle.
    pub fn cell(&self) -> Outline {
        let diamond = || [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y].map(|way| way * self.size / 2.0).into();
        match self.shape {
            ISOMETRIC => Outline { corners: diamond(), closed: true },
            _ => Outline::rectangle(-self.size / 2.0, self.size),
        }
    }
}

//! Doors, lamps, zones of light and other areas that are selected from the map.
//!
//! Each function gives what one item of a list in the level file picks, with the index of each one's thing.

use std::collections::BTreeSet;

use glam::DVec2;

use super::map::EditorMap;
use super::setting::{Setting, known_property, setting_schema};
use crate::input::import::coordinates::{Coordinates, point_schema};
use crate::input::import::scene::{RouteSource, Routes, SceneItem, Shape, parse_share_of_one};
use crate::input::source::Diagnostic;
use crate::input::yaml::{Field, KeyTable, keys, parse_number, parse_share};
use crate::world::{Area, Door, Lamp, Level, Point, Zone, rectangles};

/// The cells that the zones of one item may cover, counting each as often as it is covered.
const MAX_COVERED: usize = 1 << 23;

pub static SELECTED_DOOR: KeyTable = keys! {
    "select": one_or_more(defined("selector")), "makes a door of each thing that this picks", required("{class: door}");
    "key": either(point_schema(), KEY.schema()), "where its key lies";
    "time": setting_schema(number()), "how long the intruder takes to open it (s)";
};

static KEY: KeyTable = keys! {
    "property": text(), "the property that holds a point, or leads to the key; a door without it is not locked";
    "select": one_or_more(defined("selector")), "picks the one key to all these doors";
};

pub static SELECTED_LAMP: KeyTable = keys! {
    "select": one_or_more(defined("selector")), "makes a lamp of each thing that this picks", required("{class: lamp}");
    "radius": setting_schema(number()), "where its light ends (m); an ellipse's own by default";
    "level": setting_schema(share()), "the light that it adds at its middle";
};

pub static SELECTED_ZONE: KeyTable = keys! {
    "select": one_or_more(defined("selector")), "makes a zone of each thing that this picks", required("{class: dim}");
    "level": setting_schema(share()), "its light, from 0 to 1", required("0.5");
};

pub static SELECTED_AREA: KeyTable = keys! {
    "select": one_or_more(defined("selector")), "takes the cells under each thing that this picks",
        required("{class: safe}");
};

impl EditorMap {
    pub fn doors(&self, field: &Field, frame: &dyn Coordinates, most: usize) -> Result<Vec<(Door, usize)>, Diagnostic> {
        let record = SELECTED_DOOR.check(field)?;
        let time = Setting::read(Some(self), record.get("time"), |text| {
            let time = parse_number(text).ok().map(|time| time as f32).filter(|time| Level::TIMES.contains(time));
            time.ok_or("write a time from 0 to 3600 seconds")
        })?;
        let (shared_key, property) = record.read("key", |key| self.key_source(key, frame))?.unwrap_or_default();
        let source = property.clone().map(RouteSource::Property).unwrap_or_default();
        let links = Routes::new(&self.scene, &source);
        let door = |(thing, place): (_, DVec2)| {
            let cells: BTreeSet<_> = self.scene.cells_under(thing, place, self.tiles.cells_per_tile).collect();
            let own_key = property.as_ref().map(|name| links.first_place(thing, name)).transpose()?.flatten();
            let door = Door {
                at: cells.into_iter().map(point_of).collect(),
                key: own_key.map(|key| self.point(key.at, key.is_point)).or(shared_key),
                time: time.of(self, [thing])?.unwrap_or(Door::USUAL_TIME),
            };
            Ok((door, thing.index))
        };
        self.copies(&record)?.take(most).map(door).collect()
    }

    /// `tile_size` is in metres.
    pub fn lamps(&self, field: &Field, tile_size: f32, most: usize) -> Result<Vec<(Lamp, usize)>, Diagnostic> {
        let record = SELECTED_LAMP.check(field)?;
        let radius = Setting::read(Some(self), record.get("radius"), |text| {
            let radius = parse_number(text).ok().filter(|radius| Lamp::RADII.contains(radius));
            radius.ok_or("write metres, from 0.01 to 1000")
        })?;
        let level = Setting::read(Some(self), record.get("level"), |text| {
            parse_share(text).ok().filter(|level| Lamp::LEVELS.contains(level)).ok_or("write a number from 0 to 100")
        })?;
        let lamp = |(thing, place): (&SceneItem, DVec2)| {
            let (least, most) = thing.outline.bounds();
            let drawn = (most - least).element_sum() / 4.0 * f64::from(tile_size);
            let drawn = Some(drawn).filter(|drawn| thing.shape == Shape::Ellipse && Lamp::RADII.contains(drawn));
            let radius = radius.of(self, [thing])?.or(drawn).ok_or_else(|| self.unset(thing, "lamp", "radius"))? as f32;
            let level = level.of(self, [thing])?.unwrap_or(1.0) as f32;
            Ok((Lamp { at: self.point(place, thing.shape == Shape::Point), radius, level }, thing.index))
        };
        self.copies(&record)?.take(most).map(lamp).collect()
    }

    pub fn zones(&self, field: &Field, most: usize) -> Result<Vec<(Zone, usize)>, Diagnostic> {
        let record = SELECTED_ZONE.check(field)?;
        let level = Setting::read(Some(self), record.get("level"), parse_share_of_one)?;
        let zone = |(Area { from, to }, index): (Area, usize)| {
            let thing = &self.scene.things[index];
            Ok((
                Zone { from, to, level: level.of(self, [thing])?.ok_or_else(|| self.unset(thing, "zone", "level"))? },
                index,
            ))
        };
        self.covered(&record.required("select"), "zones", most)?.into_iter().map(zone).collect()
    }

    pub fn areas(&self, field: &Field, most: usize) -> Result<Vec<(Area, usize)>, Diagnostic> {
        self.covered(&SELECTED_AREA.check(field)?.required("select"), "areas", most)
    }

    /// The rectangles of cells that lie under the things that `select` picks.
    fn covered(&self, select: &Field, noun: &str, most: usize) -> Result<Vec<(Area, usize)>, Diagnostic> {
        let (mut areas, mut room) = (Vec::new(), MAX_COVERED);
        for thing in self.picked(select, &self.selectors(select)?)? {
            let cells =
                thing.places().flat_map(|place| self.scene.cells_under(thing, place, self.tiles.cells_per_tile));
            let cells: Vec<_> = cells.take(room + 1).collect();
            room = room.checked_sub(cells.len()).ok_or_else(|| {
                select
                    .error(format!("the selected {noun} are too many or too large to draw"))
                    .help("select fewer of them")
            })?;
            let area = |[from, to]: [(i32, i32); 2]| (Area { from: point_of(from), to: point_of(to) }, thing.index);
            areas.extend(rectangles(cells.into_iter()).into_iter().map(area).take(most - areas.len()));
        }
        Ok(areas)
    }

    /// Each copy of each thing that the `select` of a record picks, and where it stands.
    fn copies(&self, record: &Field) -> Result<impl Iterator<Item = (&SceneItem, DVec2)>, Diagnostic> {
        let select = record.required("select");
        let things = self.picked(&select, &self.selectors(&select)?)?;
        Ok(things.into_iter().flat_map(|thing| thing.places().map(move |place| (thing, place))))
    }

    /// The one key of some doors, or the property in which each has its own.
    fn key_source(
        &self,
        field: &Field,
        frame: &dyn Coordinates,
    ) -> Result<(Option<Point>, Option<String>), Diagnostic> {
        if !field.is_map() {
            return Ok((Some(frame.read(field)?), None));
        }
        let record = KEY.check(field)?;
        match (record.get("property"), record.get("select")) {
            (Some(name), None) => Ok((None, Some(known_property(self, &name)?.to_owned()))),
            (None, Some(select)) => match self.places(&select, 2)?[..] {
                [(only, _)] => Ok((Some(only), None)),
                _ => Err(select.error("this picks more than one key").help("narrow it, or write `{property: NAME}`")),
            },
            _ => Err(field.expected("a key").help("write a point, `{property: NAME}` or `{select: SELECTOR}`")),
        }
    }

    fn unset(&self, thing: &SceneItem, what: &str, key: &str) -> Diagnostic {
        let help = format!("in the level file, write `{key}: {{property: NAME, default: NUMBER}}`");
        Diagnostic::new(format!("this {what} has no {key}")).at(self.scene.origin(thing.at)).help(help)
    }
}

fn point_of((column, row): (i32, i32)) -> Point {
    [column as f32, row as f32]
}

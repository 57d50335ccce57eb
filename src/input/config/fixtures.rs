//! The doors, the light and the areas of a level file.

use super::items::{ItemSource, Items, items};
use super::yaml::{Field, KeyTable, keys};
use crate::input::import::LevelMap;
use crate::input::import::coordinates::point_schema;
use crate::input::import::editor::{EditorMap, SELECTED_LAMP, SELECTED_ZONE};
use crate::input::source::Diagnostic;
use crate::world::{Area, Door, Grid, Lamp, Level, Light, Point, Zone};

const MAX_LAMPS: usize = 1000;
/// Rectangles. A shape from a map may take one for each row.
const MAX_ZONES: usize = 4000;
const MAX_DOOR_CELLS: usize = 1024;

pub static DOOR: KeyTable<Door> = keys! {
    "at": list(point_schema()), "the cells that it fills";
    "from": point_schema(), "instead of `at`, one corner of the cells that it fills";
    "to": point_schema(), "the opposite corner";
    "key": point_schema(), "where its key lies, if it is locked";
    time: number_in(0.0..=3600.0).by_default(Door::USUAL_TIME).map(|time| time as f32),
        "how long the intruder takes to open it (s)";
};

pub static LIGHT: KeyTable<Light> = keys! {
    ambient: share_in(0.0..=1.0).by_default(1).map(|level| level as f32), "the light wherever nothing gives another";
    "zones": list(either(ZONE.schema(), SELECTED_ZONE.schema())), "areas with a light of their own; a later one wins";
    "lamps": list(either(LAMP.schema(), SELECTED_LAMP.schema())), "each adds light to what it has a line of sight to";
};

static ZONE: KeyTable<Zone> = keys! {
    "from": point_schema(), "one corner", required("[column, row]");
    "to": point_schema(), "the opposite corner", required("[column, row]");
    level: share_in(0.0..=1.0).map(|level| level as f32), "its light, from 0 to 1", required("0.5");
};

pub static AREA: KeyTable = keys! {
    "from": point_schema(), "one corner", required("[column, row]");
    "to": point_schema(), "the opposite corner", required("[column, row]");
};

static LAMP: KeyTable<Lamp> = keys! {
    "at": point_schema(), "where it hangs", required("[column, row]");
    radius: number_in(Lamp::RADII).map(|radius| radius as f32), "where its light ends (m)", required("6");
    level: share_in(Lamp::LEVELS).by_default(1).map(|level| level as f32), "the light that it adds at its middle";
};

pub fn doors<'a>(root: &Field<'a>, ground: &LevelMap) -> Result<Items<'a, Door>, Diagnostic> {
    let (doors, sources) = items(
        (root, "doors", Level::MAX_DOORS),
        ground,
        |field| door(field, ground),
        |map, field, most| map.doors(field, &*ground.frame, most),
    )?;
    match doors.iter().position(|door| door.at.len() > MAX_DOOR_CELLS) {
        Some(door) => {
            let refusal = sources[door].field.error(format!("a door fills more than {MAX_DOOR_CELLS} cells"));
            Err(refusal.help("make it only as large as its doorway"))
        }
        None => Ok((doors, sources)),
    }
}

/// The light, and where each lamp is written. `cell_size` is in metres.
pub fn light<'a>(
    root: &Field<'a>,
    ground: &LevelMap,
    cell_size: f32,
) -> Result<(Light, Vec<ItemSource<'a>>), Diagnostic> {
    let Some(section) = root.get("light") else { return Ok(Default::default()) };
    let mut light = LIGHT.read(&section, Light::default())?;
    let zone = |field: &Field| {
        let Area { from, to } = area(&ZONE.check(field)?, "zone", ground)?;
        ZONE.read(field, Zone { from, to, level: 1.0 })
    };
    (light.zones, _) = items((&section, "zones", MAX_ZONES), ground, zone, EditorMap::zones)?;
    let lamp = |field: &Field| {
        LAMP.read(field, Lamp { at: ground.frame.read(&LAMP.check(field)?.required("at"))?, radius: 0.0, level: 1.0 })
    };
    let selected = |map: &EditorMap, field: &Field, most| map.lamps(field, cell_size * ground.cells_per_tile(), most);
    let (lamps, sources) = items((&section, "lamps", MAX_LAMPS), ground, lamp, selected)?;
    Ok((Light { lamps, ..light }, sources))
}

pub fn off_limits(root: &Field, ground: &LevelMap) -> Result<Vec<Area>, Diagnostic> {
    let typed = |field: &Field| area(&AREA.check(field)?, "area", ground);
    Ok(items((root, "off_limits", MAX_ZONES), ground, typed, EditorMap::areas)?.0)
}

fn area(record: &Field, noun: &str, ground: &LevelMap) -> Result<Area, Diagnostic> {
    let [from, to] = corners(record, ground)?;
    let is_outside = |axis: usize, side: usize| to[axis] < 0.0 || from[axis] >= side as f32;
    if is_outside(0, ground.grid.width()) || is_outside(1, ground.grid.height()) {
        let refusal = record.error(format!("this {noun} is outside the map"));
        return Err(refusal.help("give its corners as the level's other points are"));
    }
    Ok(Area { from, to })
}

fn door(field: &Field, ground: &LevelMap) -> Result<Door, Diagnostic> {
    let record = DOOR.check(field)?;
    let areas = match (record.get("at"), record.get("from").or(record.get("to"))) {
        (Some(_), None) => record.list("at", |point| ground.frame.read(point).map(|at| tiles(at, at, ground)))?,
        (None, Some(_)) => vec![corners(&record, ground)?],
        _ => return Err(field.error("a door needs `at`, or else `from` and `to`").help("write `at: [[column, row]]`")),
    };
    let cells = |[from, to]: [Point; 2]| {
        let along = move |axis: usize| (from[axis] as i32..=to[axis] as i32).map(|at| at as f32);
        along(1).flat_map(move |row| along(0).map(move |column| [column, row]))
    };
    let at = areas.into_iter().flat_map(cells).take(MAX_DOOR_CELLS + 1).collect();
    DOOR.read(field, Door { at, key: record.read("key", |key| ground.frame.read(key))?, time: Door::USUAL_TIME })
}

/// The top left and bottom right cells of the rectangle between a record's `from` and `to`.
fn corners(record: &Field, ground: &LevelMap) -> Result<[Point; 2], Diagnostic> {
    let [from, to] = ["from", "to"].map(|key| ground.frame.read(&record.require(key, "[column, row]")?));
    Ok(tiles(from?, to?, ground))
}

/// The same for two points. A point on an editor's map stands for its whole tile.
fn tiles(one: Point, other: Point, ground: &LevelMap) -> [Point; 2] {
    let (one, other, reach) = (glam::Vec2::from(one), glam::Vec2::from(other), (ground.cells_per_tile() - 1.0) / 2.0);
    [one.min(other) - reach, one.max(other) + reach].map(|corner| {
        let (column, row) = Grid::cell_of(corner.into());
        [column as f32, row as f32]
    })
}

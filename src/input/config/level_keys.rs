//! The keys of a level file.

use serde_json::Value;

use super::fixtures::{AREA, DOOR, LIGHT};
use super::guards::GUARD;
use super::links::{FLOOR, LINK, NETWORK};
use super::world::WORLD;
use super::yaml::values::{defined, either, list};
use super::yaml::{KeyTable, keys};
use crate::input::import::coordinates::{point_schema, single};
use crate::input::import::editor::{SELECTED_AREA, SELECTED_DOOR, SELECTED_GUARD};
use crate::input::import::formats::{format_keys, format_names};
use crate::world::Level;

pub(super) static LEVEL: KeyTable<Level> = keys! {
    "format": file_format(), "version of this file's format";
    name: name(), "what targets and reports call the level; its file's name by default";
    "map": text(), &format!("path of a {} file", format_names(|format| !format.extensions.is_empty()));
    "grid": text(), "a drawing after `|`: # wall, . floor, `,` shadow, ~ slow, = barrier, \" cover";
    cell_size: ValueSpec::new(number(), single).limits(Level::CELL_SIZES).by_default(1), "side of a cell (m)";
    cell_pixels: number_in(0.01..=2e9).map(|pixels| Some(pixels as f32)),
        "pixels along a cell, for exports to 2D engines";
    "guards": list(either(GUARD.schema(), SELECTED_GUARD.schema())), "each is typed in, or selected from the map";
    "intruder": INTRUDER.schema(), "where the intruder starts, and where it has to go";
    "doors": list(either(DOOR.schema(), SELECTED_DOOR.schema())), "each blocks sight and the intruder until it is opened";
    "light": LIGHT.schema(), "how the level is lit";
    "floors": list(FLOOR.schema()), "parts of the map that are above one another in the game";
    "links": list(LINK.schema()), "ways that are not walked, such as ladders and vents";
    "network": NETWORK.schema(), "waypoints that patrols can keep to";
    "off_limits": list(either(AREA.schema(), SELECTED_AREA.schema())), "areas that evolved patrols keep out of";
    "world": WORLD.schema(), "where a map that guardtune drew out lies in the game, for exports of its patrols";
    ..format_keys();
};

pub(super) static INTRUDER: KeyTable = keys! {
    "starts": places_schema(), "each episode draws one of these";
    "goals": places_schema(), "visited in order";
    "checkpoints": places_schema(), "passed in order; a caught intruder tries again from the last";
};

fn places_schema() -> Value {
    either(defined("selector"), list(either(point_schema(), defined("selector"))))
}

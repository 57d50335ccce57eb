//! The schema of a level.

use serde_json::{Value, json};

use super::values::{
    any_number, choice, count, defined, either, format, list, named, number, one_or_more, record, requiring, switch,
    text, tuple, with, with_defaults,
};
use crate::input::import::formats::{format_names, scene_noun};
use crate::input::import::obj::{Axes, Axis, Engine, MeshKind, MeshSettings, UNITS};
use crate::input::import::png::{MAX_PIXELS_PER_CELL, Meaning};
use crate::input::import::scene::Shape;
use crate::world::{Algorithm, Patrol, Who};

pub fn schema() -> Value {
    let places = either([defined("selector"), list(either([point(), defined("selector")]))]);
    let intruder =
        record([("starts", "each episode draws one of these", places.clone()), ("goals", "visited in order", places)]);
    let tiled = record([("project", "path of its .tiled-project, if that is not beside or above it", text())]);
    let ldtk = record([("world", "the world's name", text()), ("level", "the level's name", text())]);
    let keys = record([
        format(),
        ("name", "what targets and reports call the level; its file's name by default", text()),
        ("map", &format!("path of a {} file", format_names(|format| !format.extensions.is_empty())), text()),
        ("grid", "a drawing after `|`: # wall, . floor, `,` shadow, ~ slow, = barrier, \" cover", text()),
        ("cell_size", "side of a cell (m)", with(number(0.01..=100.0), "default", 1)),
        ("cell_pixels", "pixels along a cell, for exports to 2D engines", number(0.01..=2e9)),
        ("guards", "each is typed in, or selected from the map", list(either([typed_guard(), selected_guard()]))),
        ("intruder", "the errand", intruder),
        ("links", "ways that are not walked, such as ladders and vents", list(link())),
        ("network", "waypoints that patrols can keep to", network()),
        ("terrain", &format!("which things of {} are what", scene_noun()), terrain()),
        (
            "map_points",
            "what part of a tile the map's points lie on",
            either([choice(&["centres", "corners"]), choice(&["centers"])]),
        ),
        ("cells_per_tile", "cells along one tile", count(1..=8)),
        ("tiled", "what a Tiled map leaves unsaid", tiled),
        ("ldtk", "which part of an LDtk project", ldtk),
        ("png", "what the picture's colours mean", picture()),
        ("obj", "how the mesh becomes a floor", mesh()),
    ]);
    with(keys, "definitions", json!({"selector": selector()}))
}

/// On a mesh it may have a height.
fn point() -> Value {
    tuple(any_number(), 2..=3)
}

/// In a list, `null` stands for the profile's wait.
fn waits(wait: Value) -> Value {
    either([wait.clone(), list(either([wait, json!({"type": "null"})]))])
}

fn typed_guard() -> Value {
    record([
        ("route", "the stops, as points or names of waypoints; one makes a post", list(either([point(), text()]))),
        ("patrol", "the order of the stops", choice(Patrol::ALL)),
        ("waits", "time at every stop, or at each (s)", waits(number(0.0..=3600.0))),
        ("facing", "where it looks while it waits: 0 is right and 90 is down, or a word such as `left`", text()),
        ("kind", "one of the profile's kinds", text()),
        ("algorithm", "how it searches the network", choice(Algorithm::ALL)),
        ("name", "what its followers call it", text()),
        ("follows", "the guard whose squad it is in", text()),
        ("select", "makes a guard of each thing that this picks", selectors()),
    ])
}

fn selected_guard() -> Value {
    let setting = |typed: Value| {
        let keys =
            [("property", "the property that holds it", text()), ("default", "for things without it", typed.clone())];
        either([typed, requiring(&["property"], record(keys))])
    };
    let route = record([
        ("property", "the property that holds the route", text()),
        ("select", "lines, of which each guard takes the nearest", selectors()),
    ]);
    let keys = record([
        ("select", "makes a guard of each thing that this picks", selectors()),
        ("route", "where its route is, if the thing is not a line itself", route),
        ("kind", "one of the profile's kinds", setting(text())),
        ("patrol", "the order of the stops", setting(either([choice(Patrol::ALL), text()]))),
        ("waits", "time at every stop, or at each (s)", setting(waits(text()))),
        ("facing", "degrees, a word such as `left`, or `rotation` for the thing's own", setting(text())),
    ]);
    requiring(&["select"], keys)
}

fn link() -> Value {
    let keys = record([
        ("from", "one end", point()),
        ("to", "the other end", point()),
        ("time", "how long a crossing takes (s)", number(0.0..=3600.0)),
        ("one_way", "it cannot be crossed from `to`", switch()),
        ("who", "who can use it", choice(Who::ALL)),
    ]);
    requiring(&["from", "to", "time"], keys)
}

fn network() -> Value {
    let edge = record([
        ("from", "a waypoint", text()),
        ("to", "another waypoint", text()),
        ("weight", "factor on its walking time", number(0.001..=1000.0)),
        ("one_way", "it cannot be walked from `to`", switch()),
    ]);
    let edges = list(either([tuple(text(), 2..=2), requiring(&["from", "to"], edge)]));
    requiring(
        &["waypoints"],
        record([("waypoints", "points by name", named(point())), ("edges", "what joins them", edges)]),
    )
}

fn terrain() -> Value {
    let kinds = Meaning::ALL.iter().filter(|meaning| !meaning.is_mark());
    let passage =
        ("passage", "clears the walls and barriers that it overlaps, as a bridge or a door does", selectors());
    record(kinds.map(|&meaning| (meaning.name(), about(meaning), selectors())).chain([passage]))
}

fn selectors() -> Value {
    one_or_more(defined("selector"))
}

fn selector() -> Value {
    let keys = record([
        ("layer", "in this layer or group", one_or_more(text())),
        ("class", "of this class", one_or_more(text())),
        ("name", "with this name", one_or_more(text())),
        ("id", "with this number or identifier in the editor", one_or_more(text())),
        ("property", "with this property set, or with these values", either([one_or_more(text()), named(text())])),
        ("tileset", "from this tileset", one_or_more(text())),
        ("tile", "with this number in its tileset", one_or_more(count(0..=u32::MAX.into()))),
        ("shape", "of this shape", one_or_more(choice(Shape::ALL))),
        ("except", "but not these", selectors()),
    ]);
    with(with(keys, "type", "object"), "minProperties", 1)
}

fn about(meaning: Meaning) -> &'static str {
    match meaning {
        Meaning::Wall => "blocks walking and sight",
        Meaning::Floor => "open and fully lit",
        Meaning::Shadow => "open and dark",
        Meaning::Slow => "crossed at half speed",
        Meaning::Barrier => "blocks walking only",
        Meaning::Cover => "blocks sight only",
        Meaning::Start => "each patch is a start",
        Meaning::Goal => "each patch is a goal",
        Meaning::Guard => "each patch is a guard's post",
    }
}

fn picture() -> Value {
    let hex = json!({"type": "string", "pattern": r"^\s*#([0-9a-fA-F]{3}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})\s*$"});
    let colour = either([hex, choice(&["transparent"])]);
    let colours = either([colour.clone(), with(list(colour), "type", "array")]);
    let legend = record(Meaning::ALL.iter().map(|&meaning| (meaning.name(), about(meaning), colours.clone())));
    record([
        ("legend", "colours such as \"#000000\", by what they mean", legend),
        ("pixels_per_cell", "pixels along one cell", count(1..=MAX_PIXELS_PER_CELL.into())),
        ("antialiased", "take a mix of two colours at an edge for the nearer one", switch()),
        ("tolerance", "how far a pixel may be from a colour, in any channel", count(0..=255)),
    ])
}

fn mesh() -> Value {
    let units: Vec<&str> = UNITS.iter().map(|unit| unit.0).collect();
    let keys = record([
        ("engine", "whose world coordinates the level's points are in", choice(Engine::ALL)),
        ("up", "the file's up axis", choice(&[Axis::Y, Axis::Z])),
        ("unit", "the file's unit, by name or in metres", either([choice(&units), number(0.0001..=1000.0)])),
        ("mirror", "the file's axes that its exporter negated", one_or_more(choice(Axis::ALL))),
        ("kind", "what the faces stand for; geometry if the mesh has walls", choice(MeshKind::ALL)),
        ("clockwise", "the corners of a face go clockwise, seen from its front", switch()),
        ("height", "the lowest and highest floor to keep, in the world's unit", tuple(any_number(), 2..=2)),
        ("area", "opposite corners of the part to keep, along the ground", tuple(tuple(any_number(), 2..=2), 2..=2)),
        ("ignore", "objects, groups and materials to leave out; `*` stands for any text", one_or_more(text())),
        ("slope", "the steepest floor (deg)", number(0.0..=80.0)),
        ("step", "the highest step that is walked (m)", number(0.0..=10.0)),
        ("headroom", "the least space above a floor (m)", number(0.3..=10.0)),
        ("radius", "how far a body keeps from walls (m)", number(0.0..=5.0)),
        ("eye_height", "what is lower than this is seen over (m)", number(0.1..=10.0)),
    ]);
    let MeshSettings { slope, step, headroom, radius, eye_height, .. } = MeshSettings::new(Axes::new(None), 1.0);
    let defaults =
        json!({"slope": slope, "step": step, "headroom": headroom, "radius": radius, "eye_height": eye_height});
    with_defaults(keys, &defaults)
}

//! Level files.

use std::path::Path;

use serde_json::json;

use super::ways::{link, network, point, single, stop};
use super::yaml::{Document, Field, Record, to_value, to_yaml};
use crate::brain::{NameError, Profile};
use crate::input::import::{drawn_grid, read_map};
use crate::input::source::{Diagnostic, Loaded, Reader};
use crate::world::{Algorithm, Grid, Level, Moved, Network, Part, Placement};

const MAX_GUARDS: usize = 1000;
/// Finding each one's line costs a pass over the file, and past this many nobody reads them.
const MAX_MOVED_WARNINGS: usize = 20;

/// Reads a level on its own, so with no check that a profile has the kinds that it names.
pub fn load_level(path: &Path) -> Result<Loaded<Level>, Diagnostic> {
    Reader::load(|reader| read_level(reader, path, None))
}

/// A level as the text of a file that stands alone, with its map drawn out.
pub fn level_yaml(level: &Level) -> String {
    let mut file = json!({
        "name": level.name,
        "cell_size": to_value(&level.cell_size),
        "grid": level.grid,
        "guards": to_value(&level.guards),
        "intruder": {"starts": to_value(&level.starts), "goals": to_value(&level.goals)},
    });
    if !level.links.is_empty() {
        file["links"] = to_value(&level.links);
    }
    if !level.network.is_empty() {
        file["network"] = to_value(&level.network);
    }
    to_yaml(&file)
}

pub(super) fn read_level(reader: &mut Reader, path: &Path, profile: Option<&Profile>) -> Result<Level, Diagnostic> {
    let document = Document::parse(reader.read(path)?)?;
    let root = document.root();
    let record =
        root.record(&["format", "name", "map", "grid", "cell_size", "guards", "intruder", "links", "network"])?;

    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let mut level = Level::new(record.read("name", Field::name)?.unwrap_or(&stem), grid(reader, &root, &record)?);
    record.update("cell_size", &mut level.cell_size, single)?;
    level.links = record.list("links", link)?;
    record.update("network", &mut level.network, network)?;
    level.guards = record.list("guards", |guard| placement(guard, &level.network, profile))?;
    if level.guards.len() > MAX_GUARDS {
        let message = format!("the level has {} guards", level.guards.len());
        return Err(root.towards("guards").error(message).help(format!("keep at most {MAX_GUARDS}")));
    }
    let intruder = record.require("intruder", "{starts: [[column, row]], goals: [[column, row]]}")?;
    let intruder = intruder.record(&["starts", "goals"])?;
    level.starts = intruder.list("starts", point)?;
    level.goals = intruder.list("goals", point)?;

    let moved = level.settle().map_err(|error| find(&root, error.part).error(error.message).help(error.help))?;
    warn_of_moves(reader, &root, &moved);
    Ok(level)
}

fn grid(reader: &mut Reader, root: &Field, record: &Record) -> Result<Grid, Diagnostic> {
    match (record.get("map"), record.get("grid")) {
        (Some(map), None) => map.open(|path| read_map(reader, &path)),
        (None, Some(grid)) => {
            let help = "write `grid: |` and indent the rows below it; without the `|`, a `#` starts a comment";
            let drawing = grid.text().map_err(|_| grid.expected("a drawing").help(help))?;
            drawn_grid(drawing, |row, column| grid.origin_in_block(row, column))
        }
        (Some(map), Some(_)) => Err(map.error("the level has both `map` and `grid`").help("keep one of the two")),
        (None, None) => Err(root.error("the level has no map").help("add `map: FILE`, or draw one under `grid: |`")),
    }
}

fn placement(field: &Field, network: &Network, profile: Option<&Profile>) -> Result<Placement, Diagnostic> {
    let record = field.record(&["route", "patrol", "waits", "facing", "kind", "algorithm", "name", "follows"])?;
    let mut guard = Placement::new(record.list("route", |field| stop(field, network))?);
    guard.name = record.read("name", Field::name)?.map(str::to_owned);
    guard.follows = record.read("follows", Field::name)?.map(str::to_owned);
    if guard.follows.is_none() {
        let stops = record.require("route", "[[column, row], [column, row]]")?.items()?;
        let by_name = stops.iter().any(|stop| stop.as_text().is_some());
        guard.algorithm = by_name.then_some(Algorithm::AStar);
    }
    record.update("algorithm", &mut guard.algorithm, |field| field.choice().map(Some))?;
    record.update("patrol", &mut guard.patrol, Field::choice)?;
    guard.waits = record.read("waits", |waits| waits.items()?.iter().map(single).collect())?;
    guard.facing = record.read("facing", single)?;
    guard.kind = record.read("kind", |field| kind(field, profile))?;
    Ok(guard)
}

fn kind(field: &Field, profile: Option<&Profile>) -> Result<String, Diagnostic> {
    let name = field.name()?;
    match profile.map(|profile| &profile.kinds) {
        Some(kinds) if kinds.iter().all(|kind| kind.name != name) => {
            let error = NameError::unknown("kind", name, kinds.iter().map(|kind| kind.name.as_str()));
            let add = format!("add it to the profile, as in `kinds: {{{name}: {{hearing.radius: 12}}}}`");
            Err(field.error(error.message).help(if kinds.is_empty() { add } else { error.help }))
        }
        _ => Ok(name.to_owned()),
    }
}

fn warn_of_moves(reader: &mut Reader, root: &Field, moved: &[Moved]) {
    for Moved { part, from: [x, y], to: [column, row], .. } in moved.iter().take(MAX_MOVED_WARNINGS) {
        let message = format!("{part} at [{x}, {y}] is off the floor, and was moved to [{column}, {row}]");
        reader.warn(find(root, *part).error(message).help("points are [column, row], from [0, 0] at the top left"));
    }
    if let Some(next) = moved.get(MAX_MOVED_WARNINGS) {
        let message = format!("{} more points were moved onto the floor", moved.len() - MAX_MOVED_WARNINGS);
        reader.warn(find(root, next.part).error(message).help("check that the points were made for this map"));
    }
}

/// Where a part of the level is written.
fn find<'a>(root: &Field<'a>, part: Part) -> Field<'a> {
    match part {
        Part::Grid => root.get("map").unwrap_or_else(|| root.towards("grid")),
        Part::CellSize => root.towards("cell_size"),
        Part::Intruder => root.towards("intruder"),
        Part::Start(start) => root.towards("intruder").towards("starts").towards_item(start),
        Part::Goal(goal) => root.towards("intruder").towards("goals").towards_item(goal),
        Part::Guard(guard) => root.towards("guards").towards_item(guard),
        Part::Stop(guard, stop) => find(root, Part::Guard(guard)).towards("route").towards_item(stop),
        Part::Link(link) => root.towards("links").towards_item(link),
        Part::Edge(edge) => root.towards("network").towards("edges").towards_item(edge),
        Part::Waypoint(waypoint) => {
            let waypoints = root.towards("network").towards("waypoints");
            waypoints
                .entries()
                .ok()
                .and_then(|entries| entries.into_iter().nth(waypoint))
                .map_or(waypoints, |(_, field)| field)
        }
    }
}

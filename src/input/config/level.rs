//! Level files.

use std::path::Path;

use serde_json::{Value, json};

use super::assembly::Assembly;
use super::level_keys::LEVEL;
use super::lint_indent::check_row_indents;
use super::lint_targets::{goal_at_start, idle_facings, idle_lamps, lone_sync};
use super::lint_units::odd_level_numbers;
use super::world::world_keys;
use super::yaml::{Document, to_value, to_yaml};
use crate::brain::Profile;
use crate::input::import::formats::read_map;
use crate::input::source::{Diagnostic, Loaded, Reader};
use crate::world::{Level, Point, WorldFrame};

/// What an experiment wants of its levels.
#[derive(Clone, Copy)]
pub(super) struct LevelUse<'a> {
    /// It must have the kinds that the guards are of.
    pub profile: &'a Profile,
    /// Whether it needs the guards' names in the map, and the map's place in the world, as patrols and fits do.
    pub keeps_world: bool,
}

/// Reads a level on its own, so with no check that a profile has the kinds that it names.
pub fn load_level(path: &Path) -> Result<Loaded<Level>, Diagnostic> {
    Reader::load(|reader| read_level(reader, path, None))
}

/// A level as the text of a file that stands alone, with its map drawn out.
pub fn level_yaml(level: &Level) -> String {
    let mut file = json!({
        "name": level.name,
        "cell_size": to_value(&level.cell_size),
        "cell_pixels": to_value(&level.cell_pixels),
        "grid": level.grid,
        "guards": to_value(&level.guards),
        "intruder": {"starts": to_value(&level.starts), "goals": to_value(&level.goals)},
    });
    if !level.checkpoints.is_empty() {
        file["intruder"]["checkpoints"] = to_value(&level.checkpoints);
    }
    if !level.doors.is_empty() {
        file["doors"] = to_value(&level.doors);
    }
    if !level.light.is_plain() {
        file["light"] = to_value(&level.light);
    }
    if !level.floors.is_empty() {
        file["floors"] = to_value(&level.floors);
    }
    if !level.links.is_empty() {
        file["links"] = to_value(&level.links);
    }
    if !level.network.is_empty() {
        file["network"] = to_value(&level.network);
    }
    if !level.off_limits.is_empty() {
        file["off_limits"] = to_value(&level.off_limits);
    }
    if level.world != WorldFrame::default() {
        file["world"] = world_keys(&level.world);
    }
    to_yaml(&file)
}

/// What to type in the level file at `path` for some of its cells.
pub fn typed_points(path: &Path, points: &[Point]) -> Result<Vec<Value>, Diagnostic> {
    let reader = &mut Reader::default();
    let document = Document::parse(reader.read(path)?)?;
    let ground = read_map(reader, path, &document.root())?;
    Ok(points.iter().map(|&point| ground.frame.write(point)).collect())
}

pub(super) fn read_level(reader: &mut Reader, path: &Path, wanted: Option<LevelUse>) -> Result<Level, Diagnostic> {
    let source = reader.read(path)?;
    check_row_indents(&source)?;
    let document = Document::parse(source)?;
    let root = document.root();
    LEVEL.check(&root)?;
    let mut assembly = Assembly::new(&root, read_map(reader, path, &root)?, path)?;
    if wanted.is_some_and(|wanted| wanted.keeps_world) {
        assembly.keep_names_and_world();
    }
    let profile = wanted.map(|wanted| wanted.profile);
    profile.map_or(Ok(()), |profile| assembly.check_kinds(profile))?;
    assembly.check_own_values(profile)?;
    if assembly.ground.marks.is_empty() {
        root.require("intruder", "{starts: [[column, row]], goals: [[column, row]]}")?;
    }
    assembly.order_checkpoints();
    let moved = assembly.level.settle().map_err(|error| assembly.refusal(error))?;
    assembly.warn_of_moves(reader, &moved);
    let lints = [goal_at_start, idle_lamps, lone_sync, idle_facings].map(|lint| lint(&assembly.level));
    for (part, warning) in odd_level_numbers(&assembly.level).chain(lints.into_iter().flatten()) {
        reader.warn(warning.at(assembly.origin(part)));
    }
    Ok(assembly.level)
}

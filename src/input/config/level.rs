//! Level files.

use std::path::Path;

use serde_json::{Value, json};

use super::guards::{GUARD, check_kind, guards};
use super::links::{LINK, NETWORK, link, network};
use super::lint_indent::check_row_indents;
use super::lint_targets::goal_at_start;
use super::lint_units::odd_level_numbers;
use super::yaml::values::{defined, either, list};
use super::yaml::{Document, Field, KeyTable, inline, keys, to_value, to_yaml};
use crate::brain::Profile;
use crate::input::import::coordinates::{Coordinates, point_schema, single};
use crate::input::import::editor::SELECTED_GUARD;
use crate::input::import::formats::{format_keys, format_names, read_map};
use crate::input::import::{LevelMap, MarkKind};
use crate::input::source::{Diagnostic, Loaded, Origin, Reader};
use crate::world::{Level, LevelError, LevelPart, Moved, Placement, Point};

const MAX_GUARDS: usize = 1000;
/// Starts, and goals, that selectors may bring the level up to.
const MAX_SELECTED: usize = 1000;
/// Finding each one's line costs a pass over the file, and past this many nobody reads them.
const MAX_MOVED_WARNINGS: usize = 20;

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
    "links": list(LINK.schema()), "ways that are not walked, such as ladders and vents";
    "network": NETWORK.schema(), "waypoints that patrols can keep to";
    ..format_keys();
};

static INTRUDER: KeyTable = keys! {
    "starts": places_schema(), "each episode draws one of these";
    "goals": places_schema(), "visited in order";
};

fn places_schema() -> Value {
    either(defined("selector"), list(either(point_schema(), defined("selector"))))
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
    if !level.links.is_empty() {
        file["links"] = to_value(&level.links);
    }
    if !level.network.is_empty() {
        file["network"] = to_value(&level.network);
    }
    to_yaml(&file)
}

pub(super) fn read_level(reader: &mut Reader, path: &Path, profile: Option<&Profile>) -> Result<Level, Diagnostic> {
    let source = reader.read(path)?;
    check_row_indents(&source)?;
    let document = Document::parse(source)?;
    let root = document.root();
    LEVEL.check(&root)?;
    let mut assembly = Assembly::new(&root, read_map(reader, path, &root)?, path)?;
    profile.map_or(Ok(()), |profile| assembly.check_kinds(profile))?;
    if assembly.ground.marks.is_empty() {
        root.require("intruder", "{starts: [[column, row]], goals: [[column, row]]}")?;
    }
    let moved = assembly.level.settle().map_err(|error| assembly.refusal(error))?;
    assembly.warn_of_moves(reader, &moved);
    for (part, warning) in odd_level_numbers(&assembly.level).chain(goal_at_start(&assembly.level)) {
        reader.warn(warning.at(assembly.origin(part)));
    }
    Ok(assembly.level)
}

/// Where a guard or a place is written.
struct ItemSource<'a> {
    /// Its item in a list of the level file.
    field: Field<'a>,
    /// Its byte in the map's file, if it was selected.
    at: Option<usize>,
}

/// A level that is not yet settled, and where each part of it is written.
pub(super) struct Assembly<'a> {
    level: Level,
    root: Field<'a>,
    ground: LevelMap,
    guards: Vec<ItemSource<'a>>,
    starts: Vec<ItemSource<'a>>,
    goals: Vec<ItemSource<'a>>,
}

impl<'a> Assembly<'a> {
    /// The level is named after `path` unless it says otherwise.
    pub fn new(root: &Field<'a>, ground: LevelMap, path: &Path) -> Result<Self, Diagnostic> {
        // A run's copy of the level has this as its `name`, which is read without outer spaces or line ends.
        let stem = path.file_stem().unwrap_or_default().to_string_lossy().replace(char::is_control, " ");
        let stem = Some(stem.trim()).filter(|stem| !stem.is_empty()).unwrap_or("level");
        let mut level = Level::new(stem, ground.grid.clone());
        level.cell_pixels = ground.cell_pixels;
        LEVEL.fill(root, &mut level)?;
        // Both are written for a whole tile, so that a finer grid changes no length.
        let fineness = ground.editor.as_ref().map_or(1.0, |map| map.tiles.cells_per_tile as f32);
        level.cell_size /= fineness;
        level.cell_pixels = level.cell_pixels.map(|pixels| pixels / fineness);
        level.links = root.list("links", |field| link(field, &*ground.frame))?;
        level.network = root.read("network", |field| network(field, &*ground.frame))?.unwrap_or_default();

        let mut written = Vec::new();
        for field in root.read("guards", Field::items)?.unwrap_or_default() {
            for (guard, at) in guards(&field, &ground, &level.network, MAX_GUARDS + 1)? {
                level.guards.push(guard);
                written.push(ItemSource { field: field.clone(), at });
            }
            if level.guards.len() > MAX_GUARDS {
                let message = format!("the level has more than {MAX_GUARDS} guards");
                return Err(root.towards("guards").error(message).help(format!("keep at most {MAX_GUARDS}")));
            }
        }
        let intruder = root.read("intruder", |field| INTRUDER.check(field))?;
        let listed = |key| intruder.as_ref().and_then(|record| record.get(key));
        let (starts, goals);
        (level.starts, starts) = places(listed("starts"), &ground)?.into_iter().unzip();
        (level.goals, goals) = places(listed("goals"), &ground)?.into_iter().unzip();
        let mut assembly = Self { level, root: root.clone(), ground, guards: written, starts, goals };
        assembly.add_marks();
        Ok(assembly)
    }

    /// What the map marks comes after what is typed in.
    fn add_marks(&mut self) {
        for mark in &self.ground.marks {
            let written = ItemSource { field: self.root.along(&mark.key), at: None };
            match mark.kind {
                MarkKind::Start => (self.level.starts.push(mark.point), self.starts.push(written)),
                MarkKind::Goal => (self.level.goals.push(mark.point), self.goals.push(written)),
                MarkKind::Guard => {
                    (self.level.guards.push(Placement::new(vec![mark.point])), self.guards.push(written))
                }
            };
        }
    }

    /// Settles `guards`, `starts` or `goals`, in that order, as though the parts after it were in order.
    pub fn settle_part(&mut self, reader: &mut Reader, key: &str) -> Result<(), LevelError> {
        let grid = &self.level.grid;
        let first_floor = grid.cells().iter().position(|cell| cell.is_walkable()).unwrap_or(0);
        let anywhere = vec![[(first_floor % grid.width()) as f32, (first_floor / grid.width()) as f32]];
        let first = |places: &[Point]| places.first().map(|&place| vec![place]);
        let Level { starts, goals, .. } = &self.level;
        let objectives = match (key, first(starts), first(goals)) {
            ("guards", ..) if self.root.get("guards").is_some() || grid.walkable() > 0 => (anywhere.clone(), anywhere),
            ("starts", Some(start), _) => (starts.clone(), start),
            ("goals", start, Some(goal)) => (if start.is_some() { starts.clone() } else { goal }, goals.clone()),
            _ => return Ok(()),
        };
        let mut trial = self.level.clone();
        (trial.starts, trial.goals) = objectives;
        let mut moved = trial.settle()?;
        let (starts, goals) = (std::mem::take(&mut trial.starts), std::mem::take(&mut trial.goals));
        moved.retain(|moved| {
            !matches!((key, moved.part), ("starts", LevelPart::Goal(_)) | ("goals", LevelPart::Start(_)))
        });
        trial.starts = if key == "starts" { starts } else { self.level.starts.clone() };
        trial.goals = if key == "goals" { goals } else { self.level.goals.clone() };
        self.level = trial;
        self.warn_of_moves(reader, &moved);
        Ok(())
    }

    /// Removes `guards`, `starts` or `goals`.
    pub fn clear(&mut self, key: &str) {
        match key {
            "guards" => self.level.guards.clear(),
            "starts" => self.level.starts.clear(),
            _ => self.level.goals.clear(),
        }
    }

    /// Removes the guard that a part belongs to if it is one object among others, and returns the object's id.
    pub fn remove_guard(&mut self, part: LevelPart) -> Option<String> {
        let (LevelPart::Guard(guard) | LevelPart::Stop(guard, _)) = part else { return None };
        let (map, at) = self.ground.editor.as_ref().zip(self.guards[guard].at).filter(|_| self.guards.len() > 1)?;
        let id = map.scene.things.iter().find(|thing| thing.at == at)?.id.clone().filter(|id| !id.is_empty())?;
        self.guards.remove(guard);
        self.level.guards.remove(guard);
        Some(id)
    }

    pub fn into_parts(self) -> (Level, Box<dyn Coordinates>) {
        (self.level, self.ground.frame)
    }

    fn check_kinds(&self, profile: &Profile) -> Result<(), Diagnostic> {
        for (guard, ItemSource { field, at }) in self.level.guards.iter().zip(&self.guards) {
            let Some(kind) = &guard.kind else { continue };
            let field = field.towards("kind");
            let at = at.filter(|_| field.is_map());
            check_kind(kind, profile).map_err(|error| error.at(self.written_at(&ItemSource { field, at })))?;
        }
        Ok(())
    }

    pub fn refusal(&self, error: LevelError) -> Diagnostic {
        let is_in_cells = error.shows_cells && self.ground.frame.is_world();
        let note =
            is_in_cells.then(|| "these places are [column, row] in the picture that `inspect level` draws".into());
        Diagnostic::new(error.message).at(self.origin(error.part)).details(note).help(error.help)
    }

    fn warn_of_moves(&self, reader: &mut Reader, moved: &[Moved]) {
        for Moved { part, from, to, .. } in moved.iter().take(MAX_MOVED_WARNINGS) {
            let is_world = self.ground.frame.is_world();
            let [from, to] =
                [from, to].map(|at| inline(&if is_world { self.ground.frame.write(*at) } else { to_value(at) }));
            let message = format!("{part} at {from} is off the floor, and was moved to {to}");
            let help = match self.ground.editor {
                Some(_) => "move it in the editor, or check `terrain` and `map_points`",
                None if is_world => "move it clear of walls, or lower `cell_size`",
                None => "points are [column, row], from [0, 0] at the top left",
            };
            reader.warn(Diagnostic::new(message).at(self.origin(*part)).help(help));
        }
        if let Some(next) = moved.get(MAX_MOVED_WARNINGS) {
            let message = format!("{} more points were moved onto the floor", moved.len() - MAX_MOVED_WARNINGS);
            let warning = Diagnostic::new(message).at(self.origin(next.part));
            reader.warn(warning.help("check that the points were made for this map"));
        }
    }

    fn written_at(&self, ItemSource { field, at }: &ItemSource) -> Origin {
        self.ground.editor.as_ref().zip(*at).map_or_else(|| field.origin(), |(map, at)| map.scene.origin(at))
    }

    /// Where a part of the level is written.
    fn origin(&self, part: LevelPart) -> Origin {
        let root = &self.root;
        let listed = |list: &[ItemSource], index: usize| {
            list.get(index).map_or_else(|| root.origin(), |item| self.written_at(item))
        };
        let field = match part {
            LevelPart::Start(start) => return listed(&self.starts, start),
            LevelPart::Goal(goal) => return listed(&self.goals, goal),
            LevelPart::Stop(guard, stop) if self.guards[guard].at.is_none() => {
                self.guards[guard].field.towards("route").towards_item(stop)
            }
            LevelPart::Guard(guard) | LevelPart::Stop(guard, _) => return listed(&self.guards, guard),
            LevelPart::Grid => root.get("map").unwrap_or_else(|| root.towards("grid")),
            LevelPart::CellSize => root.towards("cell_size"),
            LevelPart::Intruder => root.towards("intruder"),
            LevelPart::Link(link) => root.towards("links").towards_item(link),
            LevelPart::Edge(edge) => root.towards("network").towards("edges").towards_item(edge),
            LevelPart::Waypoint(waypoint) => {
                let waypoints = root.towards("network").towards("waypoints");
                let entry = waypoints.entries().ok().and_then(|entries| entries.into_iter().nth(waypoint));
                entry.map_or(waypoints, |(_, field)| field)
            }
        };
        field.origin()
    }
}

/// Starts or goals: a selector, or a list of points and selectors.
fn places<'a>(list: Option<Field<'a>>, ground: &LevelMap) -> Result<Vec<(Point, ItemSource<'a>)>, Diagnostic> {
    let Some(list) = list else { return Ok(Vec::new()) };
    let mut places = Vec::new();
    for field in if list.is_map() { vec![list.clone()] } else { list.items()? } {
        let Some(map) = ground.editor.as_ref().filter(|_| field.is_map()) else {
            places.push((ground.frame.read(&field)?, ItemSource { field, at: None }));
            continue;
        };
        let selected = map.places(&field, MAX_SELECTED + 1)?;
        places
            .extend(selected.into_iter().map(|(point, at)| (point, ItemSource { field: field.clone(), at: Some(at) })));
        if places.len() > MAX_SELECTED {
            let message = format!("`{}` picks more than the limit of {MAX_SELECTED} places", list.path());
            return Err(field.error(message).help("narrow the selector"));
        }
    }
    Ok(places)
}

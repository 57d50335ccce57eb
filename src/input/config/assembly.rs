//! Putting a level together from the parts of its file, and pointing at the one that is at fault.

use std::path::Path;

use super::fixtures;
use super::guards::{check_kind, check_own_values, typed_guard};
use super::items::{ItemSource, items, places};
use super::level_keys::{INTRUDER, LEVEL};
use super::links::{floors, link, network};
use super::world::read_world;
use super::yaml::{Field, inline, to_value};
use crate::brain::Profile;
use crate::input::import::coordinates::Coordinates;
use crate::input::import::editor::selected_guards;
use crate::input::import::{LevelMap, MarkKind};
use crate::input::source::{Diagnostic, Origin, Reader};
use crate::world::{Level, LevelError, LevelPart, Moved, Placement, Point};

const MAX_GUARDS: usize = 1000;
/// Finding each one's line costs a pass over the file, and past this many nobody reads them.
const MAX_MOVED_WARNINGS: usize = 20;

/// A level that is not yet settled, and where each part of it is written.
pub(super) struct Assembly<'a> {
    pub level: Level,
    root: Field<'a>,
    pub ground: LevelMap,
    guards: Vec<ItemSource<'a>>,
    starts: Vec<ItemSource<'a>>,
    goals: Vec<ItemSource<'a>>,
    checkpoints: Vec<ItemSource<'a>>,
    doors: Vec<ItemSource<'a>>,
    lamps: Vec<ItemSource<'a>>,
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
        let fineness = ground.cells_per_tile();
        level.cell_size /= fineness;
        level.cell_pixels = level.cell_pixels.map(|pixels| pixels / fineness);
        level.links = root.list("links", |field| link(field, &*ground.frame))?;
        level.links.extend_from_slice(&ground.links);
        level.floors = floors(root, &ground)?;
        level.network = root.read("network", |field| network(field, &*ground.frame))?.unwrap_or_default();
        level.off_limits = fixtures::off_limits(root, &ground)?;
        level.world = root.read("world", read_world)?.unwrap_or_default();

        let intruder = root.get("intruder").map(|field| INTRUDER.check(&field)).transpose()?;
        let listed = |key| places(intruder.as_ref().and_then(|record| record.get(key)), &ground);
        let typed = |field: &Field| typed_guard(field, &ground, &level.network);
        let (guards, starts, goals, checkpoints, doors, lamps);
        (level.guards, guards) = items((root, "guards", MAX_GUARDS), &ground, typed, selected_guards)?;
        (level.starts, starts) = listed("starts")?;
        (level.goals, goals) = listed("goals")?;
        (level.checkpoints, checkpoints) = listed("checkpoints")?;
        (level.doors, doors) = fixtures::doors(root, &ground)?;
        (level.light, lamps) = fixtures::light(root, &ground, level.cell_size)?;
        let mut assembly = Self { level, root: root.clone(), ground, guards, starts, goals, checkpoints, doors, lamps };
        assembly.add_marks();
        assembly.drop_shared_names();
        Ok(assembly)
    }

    /// Gives each selected guard its name in the map, and the level the map's place in the world.
    pub fn keep_names_and_world(&mut self) {
        for (guard, source) in self.level.guards.iter_mut().zip(&self.guards) {
            let Some((map, at)) = self.ground.editor.as_ref().zip(source.at) else { continue };
            let name = map.scene.things[at].name().trim();
            let is_plain = !name.is_empty() && !name.contains(char::is_control);
            guard.name = guard.name.take().or(is_plain.then(|| name.to_owned()));
        }
        self.drop_shared_names();
        if self.root.get("world").is_none() {
            self.level.world = self.ground.frame.world(&self.level);
        }
    }

    /// A map may call many guards the same.
    fn drop_shared_names(&mut self) {
        let names: Vec<_> = self.level.guards.iter().filter_map(|guard| guard.name.clone()).collect();
        for (guard, _) in self.level.guards.iter_mut().zip(&self.guards).filter(|(_, source)| source.at.is_some()) {
            guard.name.take_if(|name| names.iter().filter(|other| *other == name).count() > 1);
        }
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

    /// Settles `guards`, `starts`, `goals` or `checkpoints`, in that order, as though the parts after it were in order.
    pub fn settle_part(&mut self, reader: &mut Reader, key: &str) -> Result<(), LevelError> {
        if key == "checkpoints" {
            return self.try_checkpoints();
        }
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
        // These make sense only with the real starts and goals.
        trial.checkpoints.clear();
        trial.doors.iter_mut().for_each(|door| door.key = None);
        let mut moved = trial.settle()?;
        let (starts, goals) = (std::mem::take(&mut trial.starts), std::mem::take(&mut trial.goals));
        moved.retain(|moved| {
            !matches!((key, moved.part), ("starts", LevelPart::Goal(_)) | ("goals", LevelPart::Start(_)))
        });
        trial.starts = if key == "starts" { starts } else { self.level.starts.clone() };
        trial.goals = if key == "goals" { goals } else { self.level.goals.clone() };
        (trial.checkpoints, trial.doors) = (self.level.checkpoints.clone(), self.level.doors.clone());
        self.level = trial;
        self.warn_of_moves(reader, &moved);
        Ok(())
    }

    /// Settles a copy of the level with its checkpoints, once it has its starts and goals.
    fn try_checkpoints(&mut self) -> Result<(), LevelError> {
        if self.level.starts.is_empty() || self.level.goals.is_empty() || self.level.checkpoints.is_empty() {
            return Ok(());
        }
        self.order_checkpoints();
        self.level.clone().settle().map(drop)
    }

    /// Removes `doors`, `guards`, `starts`, `goals` or `checkpoints`.
    pub fn clear(&mut self, key: &str) {
        match key {
            "doors" => self.level.doors.clear(),
            "guards" => self.level.guards.clear(),
            "starts" => self.level.starts.clear(),
            "goals" => self.level.goals.clear(),
            _ => self.level.checkpoints.clear(),
        }
    }

    /// Removes the guard that a part belongs to if it is one object among others, and returns the object's id.
    pub fn remove_guard(&mut self, part: LevelPart) -> Option<String> {
        let (LevelPart::Guard(guard) | LevelPart::Stop(guard, _)) = part else { return None };
        let (map, at) = self.ground.editor.as_ref().zip(self.guards[guard].at).filter(|_| self.guards.len() > 1)?;
        let id = map.scene.things[at].id.clone().filter(|id| !id.is_empty())?;
        self.guards.remove(guard);
        self.level.guards.remove(guard);
        Some(id)
    }

    pub fn into_parts(self) -> (Level, Box<dyn Coordinates>) {
        (self.level, self.ground.frame)
    }

    pub fn check_kinds(&self, profile: &Profile) -> Result<(), Diagnostic> {
        for (guard, ItemSource { field, at }) in self.level.guards.iter().zip(&self.guards) {
            let Some(kind) = &guard.kind else { continue };
            let field = field.towards("kind");
            let at = at.filter(|_| field.is_map());
            check_kind(kind, profile).map_err(|error| error.at(self.written_at(&ItemSource { field, at })))?;
        }
        Ok(())
    }

    pub fn check_own_values(&self, profile: Option<&Profile>) -> Result<(), Diagnostic> {
        let profile = profile.map(|profile| profile.on_level(&self.level.name));
        for (guard, ItemSource { field, at }) in self.level.guards.iter().zip(&self.guards) {
            let Err(error) = check_own_values(guard, profile.as_deref()) else { continue };
            let set = field.towards("set");
            let field = set.get(&error.key).unwrap_or_else(|| set.along(&error.key));
            let is_read = field.get("property").is_some() && error.message.contains("cannot be");
            let origin = self.written_at(&ItemSource { field, at: at.filter(|_| is_read) });
            return Err(Diagnostic::new(error.message).at(origin).help(error.help));
        }
        Ok(())
    }

    /// A map lists its objects in the order that they were drawn, which says nothing of the order of play.
    pub fn order_checkpoints(&mut self) {
        if !self.root.get("intruder").and_then(|intruder| intruder.get("checkpoints")).is_some_and(|all| all.is_map()) {
            return;
        }
        let walks = self.level.walks_to_checkpoints();
        let mut all: Vec<_> =
            walks.into_iter().zip(self.level.checkpoints.drain(..).zip(self.checkpoints.drain(..))).collect();
        all.sort_by(|(one, _), (other, _)| one.total_cmp(other));
        (self.level.checkpoints, self.checkpoints) = all.into_iter().map(|(_, checkpoint)| checkpoint).unzip();
    }

    pub fn refusal(&self, error: LevelError) -> Diagnostic {
        let is_in_cells = error.shows_cells && self.ground.frame.is_world();
        let note =
            is_in_cells.then(|| "these places are [column, row] in the picture that `inspect level` draws".into());
        Diagnostic::new(error.message).at(self.origin(error.part)).details(note).help(error.help)
    }

    pub fn warn_of_moves(&self, reader: &mut Reader, moved: &[Moved]) {
        for Moved { part, from, to, .. } in moved.iter().take(MAX_MOVED_WARNINGS) {
            let is_world = self.ground.frame.is_world();
            let [from, to] =
                [from, to].map(|at| inline(&if is_world { self.ground.frame.write(*at) } else { to_value(at) }));
            let message = format!("{part} at {from} is off the floor, and was moved to {to}");
            let help = match self.ground.editor {
                Some(_) if !is_world => "move it in the editor, or check `terrain` and `map_points`",
                _ if is_world => "move it clear of walls, or lower `cell_size`",
                _ => "points are [column, row], from [0, 0] at the top left",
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
        self.ground
            .editor
            .as_ref()
            .zip(*at)
            .map_or_else(|| field.origin(), |(map, at)| map.scene.origin(map.scene.things[at].at))
    }

    /// Where a part of the level is written.
    pub fn origin(&self, part: LevelPart) -> Origin {
        let root = &self.root;
        let listed = |list: &[ItemSource], index: usize| {
            list.get(index).map_or_else(|| root.origin(), |item| self.written_at(item))
        };
        let field = match part {
            LevelPart::Start(start) => return listed(&self.starts, start),
            LevelPart::Goal(goal) => return listed(&self.goals, goal),
            LevelPart::Checkpoint(checkpoint) => return listed(&self.checkpoints, checkpoint),
            LevelPart::Lamp(lamp) => return listed(&self.lamps, lamp),
            LevelPart::Key(door) if self.doors[door].at.is_none() => self.doors[door].field.towards("key"),
            LevelPart::Door(door) | LevelPart::Key(door) => return listed(&self.doors, door),
            LevelPart::Stop(guard, stop) if self.guards[guard].at.is_none() => {
                self.guards[guard].field.towards("route").towards_item(stop)
            }
            LevelPart::Guard(guard) | LevelPart::Stop(guard, _) => return listed(&self.guards, guard),
            LevelPart::Grid => root.get("map").unwrap_or_else(|| root.towards("grid")),
            LevelPart::CellSize => root.towards("cell_size"),
            LevelPart::Intruder => root.towards("intruder"),
            LevelPart::Floor(floor) => root.towards("floors").towards_item(floor),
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

//! The patrols of each level, in the coordinates of an engine.

use serde_json::{Value, json};

use super::files::ExportFile;
use super::guards::{ExportedGuard, slug};
use super::json::pretty;
use crate::input::{Diagnostic, to_value};
use crate::text::sha256;
use crate::world::{Level, PlacedGuard};

/// One level's guards, as one tier has them.
#[derive(Debug, Clone)]
pub struct LevelPatrols {
    pub tier: Option<String>,
    pub level: Level,
}

impl LevelPatrols {
    /// What its Godot scene does otherwise than the level that was validated.
    pub(super) fn scene_warnings(&self, is_2d: bool) -> impl Iterator<Item = Diagnostic> {
        let Level { name, guards, world, cell_pixels, .. } = &self.level;
        let is_in_step =
            guards.iter().any(|guard| guard.sync.is_some() || guard.phase.is_some() || guard.follows.is_some());
        let in_step = is_in_step.then(|| {
            let warning = Diagnostic::new(format!("the scene of `{name}` has no followers, and no `sync` or `phase`"));
            warning.help("Godot's guards lack those; the file of patrols has them, for code of your own")
        });
        let is_other_space = if is_2d { !world.heights.is_empty() } else { cell_pixels.is_some() };
        let (space, flag) = if is_2d { ("2D", "--3d") } else { ("3D", "--2d") };
        let other_space = is_other_space.then(|| {
            let warning = Diagnostic::new(format!("the scene of `{name}` is in {space}, and its map is not"));
            warning.help(format!("for that level, export again into another folder with `{flag}`"))
        });
        in_step.into_iter().chain(other_space)
    }
}

/// How an engine writes a place or a direction that is given to the right, down the map and up from it.
pub(super) type Axes = fn([f64; 3]) -> [f64; 3];

/// All that an engine's files of patrols are made from.
pub(super) struct PatrolExport<'a> {
    /// The export's name.
    pub stem: &'a str,
    pub levels: &'a [LevelPatrols],
    pub guards: &'a [ExportedGuard],
    pub axes: Axes,
    pub units_per_metre: f64,
    pub is_2d: bool,
}

impl PatrolExport<'_> {
    /// A point of a level, to a thousandth of a unit.
    pub fn place(&self, level: &Level, point: [f32; 2]) -> Vec<f64> {
        self.vector(level.in_world(point).map(|metres| metres * self.units_per_metre))
    }

    fn vector(&self, on_map: [f64; 3]) -> Vec<f64> {
        let parts = if self.is_2d { on_map[..2].to_vec() } else { (self.axes)(on_map).to_vec() };
        parts.into_iter().map(|part| (part * 1000.0).round() / 1000.0 + 0.0).collect()
    }

    /// The name of the exported profile for the guard at an index: its own, or its kind's on its level, or its kind's.
    pub fn profile(&self, LevelPatrols { tier, level }: &LevelPatrols, index: usize) -> &str {
        let guard = &level.guards[index];
        let (own, kind) =
            (guard.name.clone().unwrap_or((index + 1).to_string()), guard.kind.as_deref().unwrap_or_default());
        let find = |labels: [&str; 2]| {
            let mut all = self.guards.iter().map(|guard| &guard.blueprint);
            all.find(|it| {
                it.tier == tier.as_deref().unwrap_or_default() && it.kind == kind && [&*it.level, &*it.guard] == labels
            })
        };
        [[&*level.name, &*own], [&*level.name, ""], ["", ""]].into_iter().find_map(find).map_or("", |found| &found.name)
    }

    /// What the files of one level are called, without an extension.
    pub fn stem_of(&self, own: &LevelPatrols) -> String {
        let stem = |it: &LevelPatrols| {
            it.tier
                .iter()
                .chain([&it.level.name])
                .fold(self.stem.to_owned(), |stem, part| format!("{stem}_{}", slug(part)))
        };
        match self.levels.iter().filter(|other| stem(other) == stem(own)).count() {
            1 => stem(own),
            _ => format!("{}_{}", stem(own), &sha256(json!([own.tier, own.level.name]).to_string())[..8]),
        }
    }

    /// One file for all the levels, which any engine can read.
    pub fn json_file(&self) -> ExportFile {
        let of_level = |own @ LevelPatrols { tier, level }: &LevelPatrols| {
            let guard = |index: usize| {
                let stops = PlacedGuard::of(level, index).stops.into_iter().map(|stop| {
                    let angle = stop
                        .facing
                        .or(level.guards[index].is_post().then_some(0.0))
                        .map(|it| f64::from(it).to_radians());
                    let facing = angle.map(|angle| self.vector([libm::cos(angle), libm::sin(angle), 0.0]));
                    json!({"at": self.place(level, stop.at), "wait": to_value(&stop.wait), "facing": facing})
                });
                let guard = &level.guards[index];
                json!({
                    "number": index + 1, "name": guard.name, "profile": self.profile(own, index),
                    "follows": level.leader_of(index).map(|leader| leader + 1), "patrol": guard.patrol,
                    "sync": guard.sync, "phase": to_value(&guard.phase),
                    "stops": stops.collect::<Value>(),
                })
            };
            json!({"level": level.name, "tier": tier, "guards": (0..level.guards.len()).map(guard).collect::<Value>()})
        };
        let document = json!({"format": 1, "levels": self.levels.iter().map(of_level).collect::<Value>()});
        ExportFile::own(format!("{}.patrols.json", self.stem), pretty(&document))
    }
}

//! The episodes that a report plays for itself, for its replays, maps and distributions.
//!
//! They are the first of those that `eval` plays, so the search never saw them and `replay` knows them by number.

use std::ops::Range;

use glam::Vec2;
use rayon::prelude::*;

use crate::brain::{Profile, Role};
use crate::render::map::HeatGrid;
use crate::store::run::FinishedRun;
use crate::store::trace::Replay;
use crate::tuning::eval_seed;
use crate::world::{BakedLevel, Episode, Frame, Observer, Outcome, Point, Setup};

/// Each profile plays this share of the episodes that the run spent.
const SHARE: f64 = 0.015;
/// The fewest and the most episodes for one level and intruder.
const EPISODES: [u64; 2] = [30, 1000];
/// An intruder stalls for as long as it stays within this many metres of one place.
pub const STALL_RADIUS: f32 = 4.0;

/// The same episodes, played by the starting profile and the tuned one.
pub struct ReportSample<'a> {
    pub run: &'a FinishedRun,
    /// The holdout levels last.
    pub levels: &'a [BakedLevel],
    /// Episodes for each level and intruder.
    pub each: u64,
    /// Before and after.
    pub sides: [ProfileSample<'a>; 2],
}

/// How one profile played.
pub struct ProfileSample<'a> {
    pub label: &'static str,
    pub profile: &'a Profile,
    /// In the order of the sample's levels.
    pub levels: Vec<LevelSample>,
}

/// How one profile played on one level.
pub struct LevelSample {
    /// By intruder, and then by number.
    pub episodes: Vec<Watched>,
    /// For each cell, whether undisturbed patrols see it.
    pub watched: Vec<bool>,
}

/// One episode, with what only its frames show.
pub struct Watched {
    pub level: usize,
    pub intruder: usize,
    pub number: u64,
    pub outcome: Outcome,
    /// The ticks at which its first and its last chase began.
    pub chases_began: Option<[u32; 2]>,
    /// The ticks of its longest stall.
    pub stall: Range<u32>,
    /// Each of the level's [`HeatGrid`] that the intruder entered, once.
    pub path: Vec<usize>,
}

impl<'a> ReportSample<'a> {
    pub fn play(run: &'a FinishedRun, levels: &'a [BakedLevel]) -> Self {
        let spent = run.result.tuning.episodes as f64 + 2.0 * run.result.after.episodes as f64;
        let pairings = levels.len() * run.experiment.intruders.len();
        let each = ((SHARE * spent / pairings as f64) as u64).clamp(EPISODES[0], EPISODES[1]);
        let side = |label, profile| {
            let survey = |(index, level)| LevelSample::play(run, profile, (index, level), each);
            ProfileSample { label, profile, levels: levels.par_iter().enumerate().map(survey).collect() }
        };
        let sides = rayon::join(|| side("Before", &run.experiment.profile), || side("After", &run.best)).into();
        Self { run, levels, each, sides }
    }

    /// A side's episodes on the levels that were tuned for.
    pub fn tuned_for<'s>(&self, side: &'s ProfileSample) -> impl Iterator<Item = &'s Watched> + Clone + use<'s> {
        side.levels[..self.run.experiment.levels.len()].iter().flat_map(|survey| &survey.episodes)
    }

    /// One of the episodes, as any profile plays it.
    pub fn replay(&self, episode: &Watched, profile: &'a Profile) -> Replay<'a> {
        let experiment = &self.run.experiment;
        let (level, intruder) = (&self.levels[episode.level], &experiment.intruders[episode.intruder]);
        let seed = eval_seed(experiment.tuning.seed, &level.level().name, &intruder.name, episode.number);
        let (player, sim) = (&experiment.player, &experiment.sim);
        Replay { level, profile, player, sim, intruder, episode: episode.number, seed }
    }
}

impl LevelSample {
    fn play(run: &FinishedRun, profile: &Profile, (index, baked): (usize, &BakedLevel), each: u64) -> Self {
        let (experiment, level) = (&run.experiment, baked.level());
        let setup = Setup::new(baked, profile, &experiment.player, &experiment.sim);
        let watch = |job: usize| {
            let (who, number) = (job / each as usize, job as u64 % each);
            let intruder = &experiment.intruders[who];
            let seed = eval_seed(experiment.tuning.seed, &level.name, &intruder.name, number);
            let mut watcher = EpisodeWatcher::new(HeatGrid::of(level), STALL_RADIUS / level.cell_size);
            let outcome = Episode::new(&setup, intruder, seed).run(&mut watcher);
            let EpisodeWatcher { chases_began, stall, mut path, .. } = watcher;
            path.sort_unstable();
            path.dedup();
            Watched { level: index, intruder: who, number, outcome, chases_began, stall, path }
        };
        let jobs = (0..experiment.intruders.len() * each as usize).into_par_iter().with_max_len(16);
        let (episodes, watched) = rayon::join(|| jobs.map(watch).collect(), || setup.watched_cells());
        Self { episodes, watched }
    }
}

struct EpisodeWatcher {
    blocks: HeatGrid,
    /// In cells.
    stall_radius: f32,
    /// The place that the intruder has been near, and since which tick.
    anchor: Option<(Vec2, u32)>,
    is_chased: bool,
    chases_began: Option<[u32; 2]>,
    stall: Range<u32>,
    path: Vec<usize>,
}

impl EpisodeWatcher {
    fn new(blocks: HeatGrid, stall_radius: f32) -> Self {
        Self { blocks, stall_radius, anchor: None, is_chased: false, chases_began: None, stall: 0..0, path: Vec::new() }
    }

    fn follow(&mut self, tick: u32, at: Point, is_chased: bool) {
        let block = self.blocks.index(at);
        if self.path.last() != Some(&block) {
            self.path.push(block);
        }

        self.anchor.take_if(|(place, _)| place.distance(at.into()) > self.stall_radius);
        let (_, since) = *self.anchor.get_or_insert((at.into(), tick));
        if (since..tick).len() > self.stall.len() {
            self.stall = since..tick;
        }

        if is_chased && !self.is_chased {
            self.chases_began.get_or_insert([tick; 2])[1] = tick;
        }
        self.is_chased = is_chased;
    }
}

impl Observer for EpisodeWatcher {
    fn observe(&mut self, frame: &Frame) {
        self.follow(frame.tick, frame.intruder.at, frame.guards.iter().any(|guard| guard.role == Role::Chasing));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::{Grid, Level};

    #[test]
    fn pacing_on_the_spot_is_a_stall() {
        let level = Level::new("corridor", Grid::from_drawing(&".".repeat(20)).unwrap());
        let mut watcher = EpisodeWatcher::new(HeatGrid::of(&level), 4.0);
        for (tick, column) in (0..).zip([0.0, 3.0, 6.0, 8.0, 5.0, 8.0, 5.0, 9.0, 12.0, 15.0]) {
            watcher.follow(tick, [column, 0.0], [1, 2, 8].contains(&tick));
        }
        assert_eq!((watcher.stall, watcher.chases_began), (2..7, Some([1, 8])));
    }
}

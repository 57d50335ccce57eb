//! The episodes that a report plays for itself, for its replays, maps and distributions.
//!
//! They are the first of those that `eval` plays, so the search never saw them and `replay` knows them by number.

use std::ops::Range;

use glam::Vec2;
use rayon::prelude::*;

use super::skills::play_skills;
use crate::brain::{Profile, Role};
use crate::render::map::HeatGrid;
use crate::render::report::{LevelSample, ProfileSample, ReportSample, STALL_RADIUS, SampledEpisode};
use crate::store::run::FinishedRun;
use crate::tuning::{Experiment, eval_seed};
use crate::world::{BakedLevel, Episode, Frame, Observer, Point, Setup};

/// Each profile plays this share of the episodes that the run spent.
const SHARE: f64 = 0.015;
/// The fewest and the most episodes for one level and intruder.
const EPISODES: [u64; 2] = [30, 1000];

/// Plays the same episodes with the starting profile on the levels as `drawn`, and the tuned one on its own `levels`.
pub fn play_sample<'a>(run: &'a FinishedRun, [drawn, levels]: [&'a [BakedLevel]; 2]) -> ReportSample<'a> {
    let spent = run.result.tuning.episodes as f64 + 2.0 * run.result.after.episodes as f64;
    let pairings = levels.len() * run.experiment.intruders.len();
    let each = ((SHARE * spent / pairings as f64) as u64).clamp(EPISODES[0], EPISODES[1]);
    let side = |label, profile, baked: &'a [BakedLevel]| {
        let play = |(index, level)| play_level(&run.experiment, profile, index, level, each);
        ProfileSample { label, profile, baked, levels: baked.par_iter().enumerate().map(play).collect() }
    };
    let sides =
        rayon::join(|| side("Before", &run.experiment.profile, drawn), || side("After", &run.best, levels)).into();
    ReportSample { run, levels, each, sides, skills: play_skills(run, [drawn, levels], spent) }
}

pub fn play_level(
    experiment: &Experiment,
    profile: &Profile,
    index: usize,
    baked: &BakedLevel,
    each: u64,
) -> LevelSample {
    let level = baked.level();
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
        SampledEpisode { level: index, intruder: who, number, outcome, chases_began, stall, path }
    };
    let jobs = (0..experiment.intruders.len() * each as usize).into_par_iter().with_max_len(16);
    // Every section of a level has the same guards.
    let watch_floor = || if level.section_number() > Some(1) { Vec::new() } else { setup.watched_cells() };
    let (episodes, watched) = rayon::join(|| jobs.map(watch).collect(), watch_floor);
    LevelSample { episodes, watched }
}

/// Follows an episode for what only its frames show.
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

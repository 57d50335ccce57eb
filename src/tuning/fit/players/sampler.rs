//! Simulated attempts, under the conditions of the recorded ones.

use rayon::prelude::*;

use super::attempt::{Attempt, Movement, Recordings};
use crate::tuning::experiment::Experiment;
use crate::tuning::stats::{hash_text, mix};
use crate::world::{Ending, Episode, Frame, Intruder, Population, Setup};

/// Episodes between two chances to stop.
const BATCH: usize = 1024;
/// No condition gets a smaller share of a sample's episodes than this.
const LEAST_SHARE: f64 = 0.2;

/// A setting of the sneaking player.
#[derive(Debug, Clone, PartialEq)]
pub struct PlayerModel {
    /// The median, if there is a spread.
    pub skill: f64,
    pub spread: f64,
    /// For each of [`Intruder::skill_keys`], how much more skilled it is in that one thing.
    pub offsets: Vec<f64>,
}

impl PlayerModel {
    pub fn intruder(&self, takedowns: bool) -> Intruder {
        let population = (self.spread > 0.0).then(|| Population::new(self.spread));
        Intruder { takedowns, population, ..Intruder::of_uneven_skill("players", self.skill, &self.offsets) }
    }
}

/// The watcher asked the work to stop.
pub struct Stopped;

pub struct Sampler<'a> {
    pub experiment: &'a Experiment,
    pub recordings: &'a Recordings,
    setups: Vec<Setup<'a>>,
    /// Each sample has episodes of its own.
    samples: u64,
    pub played: u64,
    go_on: &'a mut dyn FnMut(u64) -> bool,
}

impl<'a> Sampler<'a> {
    /// `go_on` is told how many episodes have been played.
    pub fn new(experiment: &'a Experiment, recordings: &'a Recordings, go_on: &'a mut dyn FnMut(u64) -> bool) -> Self {
        let Experiment { player, sim, .. } = experiment;
        let setups = recordings.conditions.iter().map(|it| Setup::new(&it.level, &it.profile, player, sim)).collect();
        Self { experiment, recordings, setups, samples: 0, played: 0, go_on }
    }

    /// A condition's episodes in a sample of some size. One with fewer of the attempts gets fewer.
    pub fn episodes(recordings: &Recordings, condition: usize, size: usize) -> usize {
        let share = recordings.under(condition).count() as f64 / recordings.attempts.len() as f64;
        (size as f64 * share.sqrt().max(LEAST_SHARE)) as usize
    }

    /// Fresh episodes for each condition. `model` gives the player of each by its number.
    pub fn sample(
        &mut self,
        size: usize,
        model: impl Fn(usize) -> PlayerModel + Sync,
    ) -> Result<Vec<Vec<Attempt>>, Stopped> {
        let (experiment, recordings) = (self.experiment, self.recordings);
        let (takedowns, has_paths) = (experiment.allows_takedowns(), recordings.has_paths());
        self.samples += 1;
        let mut all = Vec::new();
        for (condition, setup) in self.setups.iter().enumerate() {
            let stream = hash_text(mix(experiment.tuning.seed, self.samples), &recordings.conditions[condition].name);
            let play = |number: usize| {
                let episode = Episode::new(setup, &model(number).intruder(takedowns), mix(stream, number as u64));
                attempt(experiment, recordings, condition, episode, has_paths)
            };
            let (count, mut attempts) = (Self::episodes(recordings, condition, size), Vec::new());
            for first in (0..count).step_by(BATCH) {
                if !(self.go_on)(self.played) {
                    return Err(Stopped);
                }
                let batch = first..count.min(first + BATCH);
                self.played += batch.len() as u64;
                attempts.par_extend(batch.into_par_iter().with_max_len(16).map(play));
            }
            all.push(attempts);
        }
        Ok(all)
    }

    pub fn movement(&self, attempt: &Attempt) -> Movement {
        attempt.movement(&self.experiment.player, self.recordings.conditions[attempt.condition].level.level().cell_size)
    }
}

fn attempt(
    experiment: &Experiment,
    recordings: &Recordings,
    condition: usize,
    episode: Episode,
    has_path: bool,
) -> Attempt {
    let mut path = Vec::new();
    let ticks = (recordings.period * f64::from(experiment.sim.tick_rate)).round().max(1.0) as u32;
    let mut follow = |frame: &Frame| {
        path.extend(frame.tick.is_multiple_of(ticks).then(|| (experiment.sim.seconds(frame.tick), frame.intruder.at)));
    };
    let outcome = if has_path { episode.run(&mut follow) } else { episode.run(&mut ()) };
    Attempt {
        condition,
        player: None,
        ending: if outcome.ending == Ending::Getaway && !recordings.tells_getaways {
            Ending::Ghost
        } else {
            outcome.ending
        },
        time: Some(experiment.sim.seconds(outcome.length_ticks)),
        chases: Some(outcome.chase_ticks.len() as u32),
        ended_at: outcome.ended_at,
        path,
    }
}

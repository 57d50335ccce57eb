//! Which episodes are played, and their seeds. Seeds do not depend on the profile (common random numbers).

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::evaluator::Job;
use crate::tuning::experiment::Experiment;
use crate::tuning::score::Target;
use crate::tuning::stats::{hash_text, mix};
use crate::world::ROUTE_VARIANTS;

/// The search takes the route variants in turn, each for this many episodes. A genome plays only a few dozen episodes,
/// and most of them would otherwise have to compute a new cost field.
const VARIANT_RUN: u64 = 12;

/// What episodes are played for. It makes the top two bits of their seeds, so no two purposes can share one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Purpose {
    Eval = 0,
    Tuning = 1,
    Validation = 2,
    Analysis = 3,
}

/// The seed of an evaluation's episode, counted from 0, for one level and intruder.
///
/// It goes by their names, so adding, removing or reordering others does not change it.
pub fn eval_seed(seed: u64, level: &str, intruder: &str, episode: u64) -> u64 {
    episode_seed(Purpose::Eval, stream(seed, level, intruder), episode)
}

/// Jobs for the solver on one profile and level, both by index. They have the seeds of the first intruder's episodes.
pub fn moment_jobs(
    experiment: &Experiment,
    purpose: Purpose,
    profile: usize,
    level: usize,
    moments: Range<u64>,
) -> impl Iterator<Item = Job> + use<> {
    let name = &experiment.all_levels().nth(level).expect("a level is one of the experiment's").name;
    let stream = stream(experiment.tuning.seed, name, &experiment.intruders[0].name);
    moments.map(move |moment| Job { profile, level, intruder: 0, seed: episode_seed(purpose, stream, moment) })
}

fn stream(seed: u64, level: &str, intruder: &str) -> u64 {
    hash_text(hash_text(mix(0, seed), level), intruder)
}

fn episode_seed(purpose: Purpose, stream: u64, episode: u64) -> u64 {
    let seed = (purpose as u64) << 62 | mix(stream, episode) >> 2;
    if purpose != Purpose::Tuning {
        return seed;
    }
    seed - seed % ROUTE_VARIANTS + (stream % ROUTE_VARIANTS + episode / VARIANT_RUN) % ROUTE_VARIANTS
}

/// One intruder on one level, both by index.
#[derive(Debug, Clone, Copy)]
pub struct Pairing {
    pub level: usize,
    pub intruder: usize,
    stream: u64,
}

/// The pairings to play, by level and then by intruder. Each has its own endless list of episodes.
#[derive(Debug, Clone)]
pub struct Schedule {
    pub purpose: Purpose,
    pub pairings: Vec<Pairing>,
}

impl Schedule {
    /// Tuning and analysis play only what some target counts. A report has every pairing, holdout levels included.
    pub fn new(experiment: &Experiment, purpose: Purpose) -> Self {
        let mut pairings = Vec::new();
        for (level, level_name) in experiment.all_levels().map(|level| &level.name).enumerate() {
            for (intruder, name) in experiment.intruders.iter().map(|intruder| &intruder.name).enumerate() {
                let is_counted =
                    level < experiment.levels.len() && experiment.targets.iter().any(|t| t.counts(level_name, name));
                if is_counted || matches!(purpose, Purpose::Eval | Purpose::Validation) {
                    let stream = stream(experiment.tuning.seed, level_name, name);
                    pairings.push(Pairing { level, intruder, stream });
                }
            }
        }
        Self { purpose, pairings }
    }

    /// The indices of the pairings that count towards a target. A holdout level never does.
    pub fn counted(&self, experiment: &Experiment, target: &Target) -> Vec<usize> {
        let counts = |&at: &usize| {
            let Pairing { level, intruder, .. } = self.pairings[at];
            experiment
                .levels
                .get(level)
                .is_some_and(|level| target.counts(&level.name, &experiment.intruders[intruder].name))
        };
        (0..self.pairings.len()).filter(counts).collect()
    }

    /// How many pairings share a budget. If only the solver is used, it counts as one, so that the budget limits it.
    pub fn charged(experiment: &Experiment) -> u64 {
        (Self::new(experiment, Purpose::Tuning).pairings.len() as u64).max(experiment.asks_for_solving().into())
    }

    /// Jobs for some episodes of every pairing, each with its pairing's index and its episode's number.
    pub fn jobs(&self, profile: usize, episodes: Range<u64>) -> impl Iterator<Item = (usize, u64, Job)> {
        self.pairings.iter().enumerate().flat_map(move |(at, &Pairing { level, intruder, stream })| {
            episodes.clone().map(move |episode| {
                (at, episode, Job { profile, level, intruder, seed: episode_seed(self.purpose, stream, episode) })
            })
        })
    }
}

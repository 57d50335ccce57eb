//! How many episodes each genome plays, and for which pairings.

use serde::{Deserialize, Serialize};

use crate::tuning::error::ExperimentError;
use crate::tuning::evaluate::{Purpose, Schedule};
use crate::tuning::experiment::Experiment;
use crate::tuning::optimize::Optimizer;

/// The most episodes for each pairing that a genome of the first generation plays. Later genomes differ less, so
/// each generation plays `GROWTH` times as many.
const FIRST_EPISODES: f64 = 4.0;
const GROWTH: f64 = 1.12;
/// About the most episodes in one step, so that a search can be stopped soon.
pub const LONGEST_STEP: u64 = 20_000;
/// The generations of a search whose targets need no episodes.
pub const EXACT_GENERATIONS: u32 = 40;
/// The episodes for each pairing that a budget must have beyond the first generation, and in all for a local search.
pub const LEAST_SPARE: u64 = 8;
const LEAST_LOCAL: u64 = 100;

/// The episodes that a search may play.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Budget {
    pub total: u64,
    pub spent: u64,
    /// The pairings of a level and an intruder that some target counts.
    pub pairings: u64,
}

impl Budget {
    pub fn new(experiment: &Experiment, total: u64) -> Self {
        Self { total, spent: 0, pairings: Schedule::charged(experiment) }
    }

    /// Refuses an experiment whose own budget or settings leave nothing to search with.
    pub fn check(experiment: &Experiment) -> Result<(), ExperimentError> {
        Self::check_total(experiment, experiment.tuning.budget)
    }

    /// The same for a search that may play `total` episodes.
    pub fn check_total(experiment: &Experiment, total: u64) -> Result<(), ExperimentError> {
        let tuning = &experiment.tuning;
        let is_local = tuning.optimizer == Optimizer::None;
        if is_local && !tuning.refine {
            let message = "with no optimizer and no refinement, nothing would be tuned";
            let help = "set it to `true`, or use the optimizer `ga`";
            return Err(ExperimentError::new(&["tuning", "refine"], message, help));
        }
        let each = (tuning.population as u64 + LEAST_SPARE).max(if is_local { LEAST_LOCAL } else { 0 });
        let least = each * Schedule::charged(experiment);
        if total < least {
            let what = if is_local { "refinement" } else { "one generation" };
            let message = format!("a budget of {total} episodes is too small for {what}");
            let other = if is_local { "" } else { ", or lower `tuning.population`; 150000 is the default" };
            let help = format!("raise it to at least {least}{other}");
            return Err(ExperimentError::new(&["tuning", "budget"], message, help));
        }
        Ok(())
    }

    pub fn left(self) -> u64 {
        self.total - self.spent
    }

    /// How much of it is used up after some generations, from 0 to 1.
    pub(super) fn progress(self, generations: u32) -> f64 {
        match self.pairings {
            0 => f64::from(generations) / f64::from(EXACT_GENERATIONS),
            _ => self.spent as f64 / self.total as f64,
        }
    }

    /// The mean episodes for each pairing that each of `genomes` plays in a generation, counted from 0. It is `None`
    /// if there is to be no such generation.
    pub(super) fn for_generation(self, generation: u32, genomes: usize) -> Option<u64> {
        let Some(affordable) = self.left().checked_div(self.pairings * genomes as u64) else {
            return (generation < EXACT_GENERATIONS).then_some(0);
        };
        let first = (self.total as f64 / self.pairings as f64 / 250.0).clamp(1.0, FIRST_EPISODES);
        let planned = (first * libm::pow(GROWTH, generation.into())).round() as u64;
        let planned = planned.min(LONGEST_STEP / (self.pairings * genomes as u64)).max(1);
        // A last generation much smaller than the one before would add little.
        Some(if 2 * affordable < 3 * planned { affordable } else { planned }).filter(|&episodes| 4 * episodes > planned)
    }
}

/// Shares out an average of `episodes` for each pairing, giving more to those whose targets are in more doubt.
pub fn allocate(experiment: &Experiment, episodes: u64, doubts: &[f64]) -> Vec<u64> {
    let schedule = Schedule::new(experiment, Purpose::Tuning);
    let mut by_pairing = vec![0.0; schedule.pairings.len()];
    for (target, doubt) in experiment.targets.iter().zip(doubts) {
        let counted = schedule.counted(experiment, target);
        counted.iter().for_each(|&pairing| by_pairing[pairing] += doubt / counted.len() as f64);
    }
    // A doubt falls with the square of the episodes, so these shares make the sum of the doubts least.
    let needs: Vec<f64> = by_pairing.iter().map(|&doubt| libm::cbrt(doubt)).collect();
    let greatest = needs.iter().copied().fold(0.0, f64::max);
    // A goal, or the solver's moments, need all pairings alike.
    if !greatest.is_normal() || experiment.asks_for_solving() {
        return vec![episodes; Schedule::charged(experiment) as usize];
    }
    // Even a pairing that is in no doubt plays a little, since the search may yet move to where it is.
    let needs: Vec<f64> = needs.iter().map(|need| need.max(greatest / 4.0)).collect();
    let mean = needs.iter().sum::<f64>() / needs.len() as f64;
    // Rounding the running total, and not each share, keeps the sum exact.
    let (mut due, mut given) = (0.0, 0);
    let share = |need: &f64| {
        due += (episodes - 1) as f64 * need / mean;
        1 + due.round() as u64 - std::mem::replace(&mut given, due.round() as u64)
    };
    needs.iter().map(share).collect()
}

//! How many episodes the analysis may play.

use serde::{Deserialize, Serialize};

use crate::tuning::evaluate::{GROUPS, Purpose, Schedule};
use crate::tuning::experiment::{Experiment, Tuning};

/// Below this many episodes for each side of each gene, noise hides most effects, so a real game skips them.
const LEAST_IN_GAME: u64 = 200;

/// Counts of episodes are per pairing of a level and an intruder that some target counts. The shares therefore hold for
/// running time too, whatever each pairing costs.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct AnalysisBudget {
    /// What the search was allowed.
    pub search: u64,
    /// What each profile plays in validation. No profile plays more in the analysis.
    validation: u64,
    /// A real game can be neither varied nor watched.
    pub is_in_game: bool,
}

impl AnalysisBudget {
    /// Each part's share of the episodes of the search and validation, in percent. Screening tries profiles with one
    /// gene put back, and checking tries them with several.
    pub const SCREENING: u64 = 4;
    pub const CHECKING: u64 = 7;
    const EFFECTS: u64 = 15;
    pub const MOVES: u64 = 7;
    pub const ENDS: u64 = 10;
    const SCENARIOS: u64 = 13;
    pub const CONFLICTS: u64 = 7;

    /// A search that stopped after `spent` episodes is analysed as fully as one that used its budget, up to the default.
    pub fn new(experiment: &Experiment, spent: u64, is_in_game: bool) -> Self {
        let Tuning { budget, validation, .. } = experiment.tuning;
        let pairings = Schedule::new(experiment, Purpose::Tuning).charged(experiment);
        let search = budget.min(spent.max(Tuning::default().budget)).checked_div(pairings).unwrap_or(0);
        Self { search, validation, is_in_game }
    }

    /// For the search for each of some missed targets alone.
    pub fn for_searching_alone(self, targets: usize) -> u64 {
        (self.search / (2 * targets as u64)).clamp(1000, 5000)
    }

    /// Whether the genes' effects are measured, and missed targets probed.
    pub fn studies(self, genes: usize) -> bool {
        !self.is_in_game || self.each(Self::EFFECTS, 2 * genes) >= LEAST_IN_GAME
    }

    /// For each side of each gene.
    pub fn for_effects(self, genes: usize) -> u64 {
        if self.studies(genes) { self.each(Self::EFFECTS, 2 * genes) } else { 0 }
    }

    /// For each scenario, where all the scenarios together cost `cost` times as much as the unchanged experiment.
    pub fn for_scenarios(self, cost: usize) -> u64 {
        if self.is_in_game { 0 } else { self.each(Self::SCENARIOS, cost) }
    }

    /// For watching the intruders move.
    pub fn for_watching(self) -> u64 {
        if self.is_in_game { 0 } else { (self.validation / 20).min(200) }
    }

    /// A part's episodes for each profile, rounded down to a multiple of the jackknife's groups. It may be 0.
    pub fn each(self, percent: u64, profiles: usize) -> u64 {
        let share = (self.search + 2 * self.validation) * percent / 100;
        (share / profiles.max(1) as u64).min(self.validation).min(Tuning::FULL_VALIDATION) / GROUPS * GROUPS
    }
}

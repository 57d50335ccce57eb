//! How many episodes the analysis may play.

use serde::{Deserialize, Serialize};

use crate::tuning::evaluate::{GROUPS, Schedule};
use crate::tuning::experiment::{Experiment, Tuning};
use crate::tuning::optimize::Optimizer;

/// Below this many episodes for each side of each gene, noise hides most effects, so a real game skips them.
const LEAST_IN_GAME: u64 = 200;
/// A brief analysis has a share that is this many times smaller, but cuts no profile to under `LEAST_BRIEF` episodes,
/// which leave a change in a rate uncertain by about 8 points.
const BRIEF: u64 = 4;
const LEAST_BRIEF: u64 = 150;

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
    /// Whether it plays fewer episodes, and only for the genes that the search's models pick.
    pub is_brief: bool,
}

impl AnalysisBudget {
    /// Each part's share of the episodes of the search and validation, in percent. Screening tries profiles with one
    /// gene put back, and checking tries them with several.
    const SCREENING: u64 = 4;
    pub const CHECKING: u64 = 7;
    const EFFECTS: u64 = 15;
    const MOVES: u64 = 7;
    const ENDS: u64 = 10;
    const SCENARIOS: u64 = 13;
    pub const CONFLICTS: u64 = 7;

    /// The most genes that each part of a brief analysis plays.
    pub const SHORTLISTED: usize = 8;

    /// A search that stopped after `spent` episodes is analysed as fully as one that used its budget, up to the default.
    pub fn new(experiment: &Experiment, spent: u64, is_in_game: bool) -> Self {
        let Tuning { budget, validation, thorough, .. } = experiment.tuning;
        let pairings = Schedule::charged(experiment);
        let search = budget.min(spent.max(Tuning::default().budget)).checked_div(pairings).unwrap_or(0);
        // A front's points have no models, and a game's analysis is short enough.
        let is_brief = !(thorough || is_in_game || experiment.tuning.optimizer == Optimizer::Nsga2);
        Self { search, validation, is_in_game, is_brief }
    }

    pub fn in_full(self) -> Self {
        Self { is_brief: false, ..self }
    }

    /// Among how many of some genes a part's episodes are shared.
    pub fn played_genes(self, genes: usize) -> usize {
        if self.is_brief { genes.min(Self::SHORTLISTED) } else { genes }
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
        if self.studies(genes) { self.each(Self::EFFECTS, 2 * self.played_genes(genes)) } else { 0 }
    }

    /// For each of some moved genes, put back.
    pub fn for_moves(self, genes: usize) -> u64 {
        self.each(Self::MOVES, 1 + self.played_genes(genes))
    }

    /// For each end of each gene.
    pub fn for_ends(self, genes: usize) -> u64 {
        self.each(Self::ENDS, 1 + 2 * self.played_genes(genes))
    }

    /// For each of some genes, put back alone. That only sorts them for a check, so a brief one needs very few.
    pub fn for_screening(self, genes: usize) -> u64 {
        self.each(Self::SCREENING, 1 + genes).min(if self.is_brief { 60 } else { u64::MAX })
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
        let full = (self.search + 2 * self.validation) * percent / 100 / profiles.max(1) as u64;
        let each = if self.is_brief { (full / BRIEF).max(full.min(LEAST_BRIEF)) } else { full };
        each.min(self.validation).min(Tuning::FULL_VALIDATION) / GROUPS * GROUPS
    }
}

//! How the search is run.

use std::ops::RangeInclusive;

use serde::Serialize;

use crate::tuning::error::{ExperimentError, check_range};
use crate::tuning::optimize::{Breeder, CmaesSettings, GaSettings, Nsga2Settings, Optimizer};

/// The `tuning` section of an experiment.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Tuning {
    /// What explores the genes.
    pub optimizer: Optimizer,
    /// The most episodes that the search may play, validation not counted (1 to 10,000,000,000).
    pub budget: u64,
    /// Decides every episode and every random choice.
    pub seed: u64,
    /// Genomes in the first generation, and the most that survive each (1 to 10,000).
    pub population: usize,
    /// Whether to improve the best survivor by a hill climb on the models.
    pub refine: bool,
    /// Whether to prefer, among equally good profiles, those near the starting one.
    pub pull: bool,
    /// Whether to put back the genes that the search moved to no purpose.
    pub restore: bool,
    /// Whether to look for effects, robustness, warnings and conflicts.
    pub analyze: bool,
    /// The most other profiles to look for that meet the same bands (0 to 3).
    pub alternatives: usize,
    /// The most episodes for each level and intruder that the result is judged on (1 to 10,000,000).
    pub validation: u64,
    /// Whether to play all of those even if fewer settle every target, and to analyse every gene.
    pub thorough: bool,
    /// Used when the optimiser is `ga` or `nsga2`.
    pub(crate) ga: GaSettings,
    /// Used when the optimiser is `cmaes`.
    pub(crate) cmaes: CmaesSettings,
    /// Used when the optimiser is `nsga2`.
    pub(crate) nsga2: Nsga2Settings,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            optimizer: Optimizer::Ga,
            budget: 150_000,
            seed: 1,
            population: 32,
            refine: true,
            pull: true,
            restore: true,
            analyze: true,
            alternatives: 3,
            validation: Self::FULL_VALIDATION,
            thorough: false,
            ga: GaSettings::default(),
            cmaes: CmaesSettings::default(),
            nsga2: Nsga2Settings::default(),
        }
    }
}

impl Tuning {
    /// Enough episodes to put any rate within about 1.5 points.
    pub(crate) const FULL_VALIDATION: u64 = 4000;

    // The limits of the settings, which the schema of an experiment also states.
    pub(crate) const BUDGETS: RangeInclusive<u64> = 1..=10_000_000_000;
    pub(crate) const POPULATIONS: RangeInclusive<usize> = 1..=10_000;
    pub(crate) const ALTERNATIVES: RangeInclusive<usize> = 0..=3;
    pub(crate) const VALIDATIONS: RangeInclusive<u64> = 1..=10_000_000;
    pub(crate) const SIGMAS: RangeInclusive<f64> = 0.001..=0.5;
    pub(crate) const FRONT_POINTS: RangeInclusive<usize> = 2..=100;
    pub(crate) const TOURNAMENTS: RangeInclusive<usize> = 1..=100;
    pub(crate) const CROSSOVER_RATES: RangeInclusive<f64> = 0.0..=1.0;
    pub(crate) const MUTATED_GENES: RangeInclusive<f64> = 0.0..=1000.0;
    pub(crate) const ETAS: RangeInclusive<f64> = 0.0..=1000.0;

    /// Settings for adjusting a tuned profile where episodes are expensive: a local search, on about 4,000 episodes
    /// with validation. Many `pairings` of a level and an intruder take more, since each needs some.
    pub(crate) fn touch_up(&mut self, pairings: usize) {
        let pairings = pairings.max(1) as u64;
        (self.optimizer, self.refine, self.alternatives) = (Optimizer::None, true, 0);
        (self.budget, self.validation) = (2000.max(400 * pairings), (1000 / pairings).max(200));
    }

    /// Settings for adjusting a tuned profile in the simulator after an edit, where only the new answer is wanted.
    pub(crate) fn retune(&mut self) {
        (self.restore, self.analyze, self.alternatives) = (false, false, 0);
    }

    /// What the user should hear before a run with these settings, if anything.
    pub(crate) fn warning(&self) -> Option<String> {
        let (validation, full) = (self.validation, Self::FULL_VALIDATION);
        (validation < full)
            .then(|| format!("`tuning.validation` is {validation}; use at least {full} for figures that you rely on"))
    }

    pub(in crate::tuning) fn breeder(&self) -> Breeder<'_> {
        Breeder { optimizer: self.optimizer, ga: &self.ga, cmaes: &self.cmaes }
    }

    pub(super) fn check(&self) -> Result<(), ExperimentError> {
        check_range(&["tuning", "budget"], self.budget, Self::BUDGETS)?;
        check_range(&["tuning", "population"], self.population, Self::POPULATIONS)?;
        check_range(&["tuning", "alternatives"], self.alternatives, Self::ALTERNATIVES)?;
        check_range(&["tuning", "validation"], self.validation, Self::VALIDATIONS)?;
        check_range(&["tuning", "cmaes", "sigma"], self.cmaes.sigma, Self::SIGMAS)?;
        check_range(&["tuning", "nsga2", "points"], self.nsga2.points, Self::FRONT_POINTS)?;
        check_range(&["tuning", "ga", "tournament"], self.ga.tournament, Self::TOURNAMENTS)?;
        check_range(&["tuning", "ga", "crossover_rate"], self.ga.crossover_rate, Self::CROSSOVER_RATES)?;
        check_range(&["tuning", "ga", "crossover_eta"], self.ga.crossover_eta, Self::ETAS)?;
        check_range(&["tuning", "ga", "mutated_genes"], self.ga.mutated_genes, Self::MUTATED_GENES)?;
        check_range(&["tuning", "ga", "mutation_eta"], self.ga.mutation_eta, Self::ETAS)
    }
}

//! The choice of optimiser.

use genevo::random::Prng;
use serde::{Deserialize, Serialize};

use super::cmaes::{Cmaes, CmaesSettings};
use super::ga::{Ga, GaSettings};
use super::random::RandomSearch;
use super::strategy::Strategy;
use crate::brain::named_enum;

named_enum! {
    /// What explores the genes, before refinement.
    #[derive(Deserialize)]
    #[non_exhaustive]
    pub enum Optimizer as "optimizer" {
        /// A genetic algorithm.
        Ga = "ga",
        /// The covariance matrix adaptation evolution strategy.
        Cmaes = "cmaes",
        /// NSGA-II, which finds the best trades between two or three goals.
        Nsga2 = "nsga2",
        /// Random search, as a baseline.
        Random = "random",
        /// Nothing: the starting profile is refined, which suits one that is nearly right.
        None = "none",
    }
}

/// Any optimiser that follows one score, in a form that can be saved.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum OptimizerState {
    Ga(Ga),
    Cmaes(Cmaes),
    Random(RandomSearch),
}

impl OptimizerState {
    /// `None` if `optimizer` is not one of them.
    pub fn new(
        optimizer: Optimizer,
        start: &[f64],
        population: usize,
        ga: &GaSettings,
        cmaes: &CmaesSettings,
        rng: &mut Prng,
    ) -> Option<Self> {
        match optimizer {
            Optimizer::Ga => Some(Self::Ga(Ga::new(start, population, ga, rng))),
            Optimizer::Cmaes => Some(Self::Cmaes(Cmaes::new(start, population, cmaes, rng))),
            Optimizer::Random => Some(Self::Random(RandomSearch::new(start.len(), population, rng))),
            Optimizer::Nsga2 | Optimizer::None => None,
        }
    }

    pub fn strategy(&mut self) -> &mut dyn Strategy {
        match self {
            Self::Ga(ga) => ga,
            Self::Cmaes(cmaes) => cmaes,
            Self::Random(random) => random,
        }
    }
}

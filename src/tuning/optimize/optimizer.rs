//! The choice of optimiser.

use genevo::random::{Prng, Rng};
use rand::seq::SliceRandom;
use serde::Deserialize;

use super::cmaes::{Cmaes, CmaesSettings};
use super::ga::{Ga, GaSettings};
use super::random::RandomSearch;
use super::strategy::{Strategy, UnitPoint};
use crate::brain::named_enum;

/// How many points a strategy makes at a time.
const BROOD: usize = 32;
/// How far from the start a first generation reaches, as a share of each gene's range, and the same in a local search.
const REACH: f64 = 0.5;
const LOCAL_REACH: f64 = 0.2;

named_enum! {
    /// What makes each generation's offspring.
    #[derive(Deserialize)]
    #[non_exhaustive]
    pub enum Optimizer as "optimizer" {
        /// A genetic algorithm.
        Ga = "ga",
        /// The covariance matrix adaptation evolution strategy.
        Cmaes = "cmaes",
        /// NSGA-II, which finds the best trades between two or three goals.
        Nsga2 = "nsga2",
        /// Random offspring, as a baseline.
        Random = "random",
        /// A local search from the starting profile, which suits one that is nearly right.
        None = "none",
    }
}

/// An optimiser with its settings. For a single loss, `nsga2` breeds as `ga` does.
pub struct Breeder<'a> {
    pub optimizer: Optimizer,
    pub ga: &'a GaSettings,
    pub cmaes: &'a CmaesSettings,
}

impl Breeder<'_> {
    /// `start`, and other points to make up `size`.
    pub fn first_generation(&self, start: &[f64], size: usize, rng: &mut Prng) -> Vec<UnitPoint> {
        let others = match self.optimizer {
            Optimizer::Cmaes => Cmaes::new(start, size - 1, self.cmaes, rng).ask().to_vec(),
            Optimizer::None => latin_hypercube(start, LOCAL_REACH, size - 1, rng),
            _ => latin_hypercube(start, REACH, size - 1, rng),
        };
        std::iter::once(start.to_vec()).chain(others).collect()
    }

    /// What breeds from some parents, the best first. A mutation may put a gene back to its value in `home`. `exploration`
    /// falls from 1 to 0 over a search.
    pub fn strategy(
        &self,
        parents: &[UnitPoint],
        home: Option<UnitPoint>,
        exploration: f64,
        rng: &mut Prng,
    ) -> Box<dyn Strategy> {
        match self.optimizer {
            Optimizer::Ga | Optimizer::Nsga2 => Box::new(Ga::new(parents.to_vec(), BROOD, self.ga.clone(), home)),
            Optimizer::Cmaes => {
                let settings = CmaesSettings { sigma: self.cmaes.sigma * exploration.max(0.2) };
                Box::new(Cmaes::new(&parents[0], BROOD / 2, &settings, rng))
            }
            Optimizer::Random => Box::new(RandomSearch::new(parents[0].len(), BROOD, rng)),
            Optimizer::None => Box::new(Ga::hill_climb(parents[0].clone(), home)),
        }
    }
}

/// Points within `reach` of a centre along each axis, with one in each of `count` equal strips of every axis.
fn latin_hypercube(centre: &[f64], reach: f64, count: usize, rng: &mut Prng) -> Vec<UnitPoint> {
    let mut points = vec![UnitPoint::new(); count];
    for along in centre {
        let [least, most] = [(along - reach).max(0.0), (along + reach).min(1.0)];
        for (strip, point) in points.iter_mut().enumerate() {
            point.push(least + (most - least) * (strip as f64 + rng.gen_range(0.0..1.0)) / count as f64);
        }
        points.shuffle(rng);
    }
    points
}

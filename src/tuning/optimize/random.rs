//! Random search, the baseline that other optimisers must beat.

use genevo::random::Prng;
use serde::{Deserialize, Serialize};

use super::strategy::{FINALISTS, Strategy, UnitPoint, finite, random_point};

/// Draws every generation afresh, and remembers the best that it has met.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct RandomSearch {
    population: Vec<UnitPoint>,
    /// The best points so far, each after its score.
    best: Vec<(f64, UnitPoint)>,
}

impl RandomSearch {
    pub fn new(dimensions: usize, population: usize, rng: &mut Prng) -> Self {
        Self { population: (0..population).map(|_| random_point(dimensions, rng)).collect(), best: Vec::new() }
    }
}

impl Strategy for RandomSearch {
    fn ask(&self) -> &[UnitPoint] {
        &self.population
    }

    fn tell(&mut self, scores: &[f64], rng: &mut Prng) {
        for (point, &score) in self.population.iter_mut().zip(scores) {
            let next = random_point(point.len(), rng);
            self.best.push((finite(score), std::mem::replace(point, next)));
        }
        self.best.sort_by(|(left, _), (right, _)| left.total_cmp(right));
        self.best.truncate(FINALISTS);
    }

    fn finalists(&self) -> Vec<UnitPoint> {
        self.best.iter().map(|(_, point)| point.clone()).collect()
    }
}

//! Random search, the baseline that other optimisers must beat.

use genevo::random::Prng;
use serde::{Deserialize, Serialize};

use super::strategy::{FINALISTS, Strategy, UnitPoint, random_point, total};

/// Draws every generation afresh, and remembers the best that it has met.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct RandomSearch {
    population: Vec<UnitPoint>,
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

    fn tell(&mut self, scores: &[Vec<f64>], rng: &mut Prng) {
        for (point, scores) in self.population.iter_mut().zip(scores) {
            let next = random_point(point.len(), rng);
            self.best.push((total(scores), std::mem::replace(point, next)));
        }
        self.best.sort_by(|left, right| left.0.total_cmp(&right.0));
        self.best.truncate(FINALISTS);
    }

    fn finalists(&self) -> Vec<UnitPoint> {
        self.best.iter().map(|(_, point)| point.clone()).collect()
    }
}

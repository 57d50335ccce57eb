//! Random search, the baseline that other optimisers must beat.

use genevo::random::Prng;

use super::strategy::{Strategy, UnitPoint, random_point};

/// Draws every brood afresh, whatever the scores.
pub struct RandomSearch(Vec<UnitPoint>);

impl RandomSearch {
    pub fn new(dimensions: usize, brood: usize, rng: &mut Prng) -> Self {
        Self((0..brood).map(|_| random_point(dimensions, rng)).collect())
    }
}

impl Strategy for RandomSearch {
    fn ask(&self) -> &[UnitPoint] {
        &self.0
    }

    fn tell(&mut self, _: &[f64], rng: &mut Prng) {
        self.0.iter_mut().for_each(|point| *point = random_point(point.len(), rng));
    }
}

//! What every optimiser does.

use genevo::random::{Prng, Rng};

use crate::tuning::stats::ascending;

/// A place in the unit cube: a number from 0 to 1 for each gene.
pub type UnitPoint = Vec<f64>;

/// An optimiser that makes a brood of points at a time.
pub trait Strategy {
    /// The points to score next. Asking again before telling gives the same points.
    fn ask(&self) -> &[UnitPoint];

    /// Takes the score of each point that was asked for. Lower is better.
    fn tell(&mut self, scores: &[f64], rng: &mut Prng);
}

/// A point drawn evenly from the cube.
pub fn random_point(dimensions: usize, rng: &mut Prng) -> UnitPoint {
    (0..dimensions).map(|_| rng.gen_range(0.0..=1.0)).collect()
}

/// NaN becomes the worst score.
fn comparable(score: f64) -> f64 {
    if score.is_nan() { f64::INFINITY } else { score }
}

/// The points in order of their scores, lowest first.
pub fn ranked<T: Clone>(points: &[T], scores: &[f64]) -> Vec<T> {
    ascending(points.len(), |at| comparable(scores[at])).into_iter().map(|at| points[at].clone()).collect()
}

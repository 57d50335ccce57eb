//! What every optimiser does.

use genevo::random::{Prng, Rng};

use crate::tuning::stats::ascending;

/// A place in the unit cube: a number from 0 to 1 for each gene.
pub type UnitPoint = Vec<f64>;

/// An optimiser for scores that are noisy, and comparable only within a generation.
pub trait Strategy {
    /// The points to score next. Asking again before telling gives the same points.
    fn ask(&self) -> &[UnitPoint];

    /// Takes the score of each point that was asked for. Lower is better.
    fn tell(&mut self, scores: &[f64], rng: &mut Prng);

    /// The most promising points so far, best first. Their scores may have been luck, so they need scoring again.
    fn finalists(&self) -> Vec<UnitPoint>;
}

/// How many points an optimiser puts forward at the end.
pub const FINALISTS: usize = 6;

/// A point drawn evenly from the cube.
pub fn random_point(dimensions: usize, rng: &mut Prng) -> UnitPoint {
    (0..dimensions).map(|_| rng.gen_range(0.0..=1.0)).collect()
}

/// A score as a finite number, which a checkpoint can hold. NaN becomes the worst score.
pub fn finite(score: f64) -> f64 {
    if score.is_nan() { f64::MAX } else { score.clamp(f64::MIN, f64::MAX) }
}

/// The points in order of their scores, lowest first.
pub fn ranked(points: &[UnitPoint], scores: &[f64]) -> Vec<UnitPoint> {
    ascending(points.len(), |at| finite(scores[at])).into_iter().map(|at| points[at].clone()).collect()
}

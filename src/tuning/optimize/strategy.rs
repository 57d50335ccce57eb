//! What every optimiser does.

use genevo::random::{Prng, Rng};

/// A place in the unit cube: a number from 0 to 1 for each gene.
pub type UnitPoint = Vec<f64>;

/// An optimiser for scores that are noisy, and comparable only within a generation.
pub trait Strategy {
    /// The points to score next. Asking again before telling gives the same points.
    fn ask(&self) -> &[UnitPoint];

    /// Takes the scores of the points asked for, a vector for each with one entry an objective. Lower is better.
    fn tell(&mut self, scores: &[Vec<f64>], rng: &mut Prng);

    /// The most promising points so far, best first. Their scores may have been luck, so they need scoring again.
    fn finalists(&self) -> Vec<UnitPoint>;
}

/// How many points an optimiser puts forward at the end.
pub const FINALISTS: usize = 6;

/// A point drawn evenly from the cube.
pub fn random_point(dimensions: usize, rng: &mut Prng) -> UnitPoint {
    (0..dimensions).map(|_| rng.gen_range(0.0..=1.0)).collect()
}

/// The objectives as one finite number, for optimisers that follow one. NaN is the worst score and not the best.
pub fn total(scores: &[f64]) -> f64 {
    let total: f64 = scores.iter().sum();
    if total.is_nan() { f64::MAX } else { total.clamp(f64::MIN, f64::MAX) }
}

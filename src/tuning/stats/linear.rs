//! A straight-line model of a noisy function near a centre that moves.

use serde::{Deserialize, Serialize};

/// Bayesian ridge regression, updated one observation at a time: a Kalman filter over a level and a slope per input.
///
/// A real function curves, so moving the centre adds doubt, and what was learnt far away gives way to what is seen here.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct LinearModel {
    /// The level at the centre, then the slopes.
    terms: Vec<f64>,
    /// Of the terms, by rows.
    covariance: Vec<Vec<f64>>,
}

/// How a function was seen to differ between two points.
#[derive(Debug, Clone, Copy)]
pub struct Difference {
    pub change: f64,
    /// Of `change`.
    pub variance: f64,
}

/// The standard deviation of a slope before any observation.
const SLOPE_PRIOR: f64 = 1.5;
/// How far a slope drifts for each unit of distance, as a share of its size.
const SLOPE_DRIFT: f64 = 1.5;
/// The size that a slope near zero is taken to have when it drifts.
const LEAST_SLOPE: f64 = 0.4;
/// The share of each input's predicted effect that curvature may add or take away.
const MISFIT: f64 = 0.15;
/// The standard deviation of a borrowed slope: a share of its size, and an amount for what the lender does not know of.
const BORROWED: (f64, f64) = (0.3, 0.7);

impl LinearModel {
    /// A flat model, from one measurement at its centre.
    pub fn new(inputs: usize, level: f64, variance: f64) -> Self {
        let mut model = Self { terms: vec![0.0; inputs + 1], covariance: vec![vec![0.0; inputs + 1]; inputs + 1] };
        (model.terms[0], model.covariance[0][0]) = (level, variance);
        for at in 1..=inputs {
            model.covariance[at][at] = SLOPE_PRIOR * SLOPE_PRIOR;
        }
        model
    }

    /// Takes the slopes of a similar function as a first guess. It must not have learnt any of its own.
    pub fn borrow_slopes(&mut self, similar: &Self) {
        for (at, &slope) in similar.terms.iter().enumerate().skip(1) {
            let (share, amount) = (BORROWED.0 * slope, BORROWED.1);
            self.terms[at] = slope;
            self.covariance[at][at] = similar.covariance[at][at] + share * share + amount * amount;
        }
    }

    /// The mean and variance at an offset from the centre. It leaves out covariances, so that it is quick.
    pub fn predict(&self, offset: &[f64]) -> (f64, f64) {
        let (mut mean, mut variance) = (self.terms[0], self.covariance[0][0]);
        for (at, &along) in (1..).zip(offset) {
            mean += self.terms[at] * along;
            variance += self.covariance[at][at] * along * along;
        }
        (mean, variance + self.misfit(offset))
    }

    /// Learns the function's value at an offset from the centre.
    pub fn observe_value(&mut self, offset: &[f64], value: f64, variance: f64) {
        let weights = weights(1.0, offset);
        let (surprise, expected) = self.surprise(&weights, value, variance + self.misfit(offset));
        // A value far from the prediction means a step in the function. At the centre the measurement is then trusted
        // over the model; elsewhere it says little about the centre.
        let excess = (surprise * surprise - 4.0 * expected).max(0.0);
        if offset.iter().all(|&along| along == 0.0) {
            self.covariance[0][0] += excess;
            self.update(&weights, value, variance);
        } else {
            self.update(&weights, value, variance + self.misfit(offset) + excess);
        }
    }

    /// Learns how much the function changes over some spans.
    pub fn observe_changes(&mut self, changes: &[(&[f64], Difference)]) {
        // Changes far beyond what was expected mean steeper slopes than were thought possible, as on a cliff.
        let (mut excess, mut lengths) = (0.0, 0.0);
        for &(span, Difference { change, variance }) in changes {
            let (surprise, expected) = self.surprise(&weights(0.0, span), change, variance);
            excess += surprise * surprise - 2.0 * expected;
            lengths += dot(span, span);
        }
        if excess > 0.0 && lengths > 0.0 {
            (1..self.terms.len()).for_each(|at| self.covariance[at][at] += excess / lengths);
        }
        for &(span, Difference { change, variance }) in changes {
            self.update(&weights(0.0, span), change, variance);
        }
    }

    /// Moves the centre.
    pub fn shift(&mut self, offset: &[f64]) {
        let weights = weights(1.0, offset);
        let shared = self.covariances_with(&weights);
        for (at, &covariance) in shared.iter().enumerate() {
            (self.covariance[0][at], self.covariance[at][0]) = (covariance, covariance);
        }
        self.covariance[0][0] = dot(&weights, &shared) + self.misfit(offset);
        self.terms[0] = dot(&weights, &self.terms);

        let drift = SLOPE_DRIFT * SLOPE_DRIFT * dot(offset, offset);
        for (at, slope) in self.terms.iter().enumerate().skip(1) {
            self.covariance[at][at] += drift * (slope * slope + LEAST_SLOPE * LEAST_SLOPE);
        }
    }

    fn misfit(&self, offset: &[f64]) -> f64 {
        let effects = self.terms[1..].iter().zip(offset).map(|(slope, along)| slope * along);
        MISFIT * MISFIT * effects.map(|effect| effect * effect).sum::<f64>()
    }

    fn covariances_with(&self, weights: &[f64]) -> Vec<f64> {
        self.covariance.iter().map(|row| dot(row, weights)).collect()
    }

    /// How far an observation is from its prediction, and the variance expected of that distance.
    fn surprise(&self, weights: &[f64], observed: f64, variance: f64) -> (f64, f64) {
        let doubt = dot(weights, &self.covariances_with(weights)).max(0.0);
        // The floor keeps rounding errors small when observations are exact.
        (observed - dot(weights, &self.terms), doubt + variance.max(1e-8))
    }

    fn update(&mut self, weights: &[f64], observed: f64, variance: f64) {
        let (surprise, expected) = self.surprise(weights, observed, variance);
        let shared = self.covariances_with(weights);
        for ((term, row), own) in self.terms.iter_mut().zip(&mut self.covariance).zip(&shared) {
            *term += own * surprise / expected;
            row.iter_mut().zip(&shared).for_each(|(covariance, other)| *covariance -= own * other / expected);
        }
    }
}

fn weights(of_level: f64, of_slopes: &[f64]) -> Vec<f64> {
    [&[of_level], of_slopes].concat()
}

fn dot(left: &[f64], right: &[f64]) -> f64 {
    left.iter().zip(right).map(|(left, right)| left * right).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn exact_observations_of_a_plane_give_the_plane() {
        // 1 + 2x - 3y
        let mut model = LinearModel::new(2, 1.0, 0.0);
        let exactly = |change| Difference { change, variance: 0.0 };
        model.observe_changes(&[(&[1.0, 1.0], exactly(-1.0)), (&[1.0, -1.0], exactly(5.0))]);
        assert!((model.predict(&[0.5, 0.25]).0 - 1.25).abs() < 1e-6);

        model.shift(&[0.5, 0.25]);
        let (level, variance) = model.predict(&[0.0, 0.0]);
        assert!((level - 1.25).abs() < 1e-6);
        assert!(variance > 0.01, "a move must add doubt");
    }

    #[test]
    fn a_noisy_slope_is_shrunk_towards_zero() {
        // Noise as large as the prior, 1.5 squared, halves the slope.
        let mut model = LinearModel::new(1, 0.0, 0.0);
        model.observe_changes(&[(&[1.0], Difference { change: 2.0, variance: 2.25 })]);
        assert_eq!(model.predict(&[1.0]).0, 1.0);
    }

    #[test]
    fn a_slope_far_beyond_the_prior_is_believed() {
        let mut model = LinearModel::new(1, 0.0, 0.0);
        model.observe_changes(&[(&[1.0], Difference { change: 40.0, variance: 2.25 })]);
        assert!(model.predict(&[1.0]).0 > 39.0);
    }
}

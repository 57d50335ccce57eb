//! Locally weighted Bayesian regression: a model of a noisy function near a centre, with a few quadratic terms.
//!
//! An observation counts for less the further away it was made. Distance is measured mostly along the inputs that
//! matter, so observations that differ only in idle ones pool in full.

use super::estimate::ascending;
use super::matrix::{Symmetric, dot};
use super::scale::Scale;

/// How many times it is fitted. Each fit takes its weights for observations and inputs from the one before.
const FITS: usize = 3;
/// The standard deviation of a slope before any observation.
const SLOPE_PRIOR: f64 = 1.5;
/// The size that a slope near zero is still taken to have, so that an input can come to matter.
const LEAST_SLOPE: f64 = 0.15;
/// The variance of a term of curvature, over the product of its inputs' typical slopes.
const CURVATURE_PRIOR: f64 = 2.0;
/// How many of the inputs that matter most get a square, and how many get products with each other.
const SQUARED_INPUTS: usize = 6;
const CROSSED_INPUTS: usize = 4;
/// The model's lack of fit, as a share of the predicted change, and how much that grows with each unit of distance.
const MISFIT: f64 = 0.2;
const MISFIT_GROWTH: f64 = 0.6;
/// The distance at which an observation counts half.
const HORIZON: f64 = 0.18;
/// The share of their noise that observations from the same episodes have in common.
const SHARED_NOISE: f64 = 0.5;
/// A slope borrowed from a similar function errs by this share of its size, and by this fixed amount besides.
const BORROWED_SHARE: f64 = 0.3;
const BORROWED_ERROR: f64 = 0.7;

/// A measurement of the function.
#[derive(Debug, Clone, Copy)]
pub struct Observation<'a> {
    /// Where it was made, relative to the centre.
    pub offset: &'a [f64],
    /// The mean of the samples, in the function's own unit.
    pub value: f64,
    pub samples: f64,
}

/// Observations that were made together, and so have correlated errors.
#[derive(Debug, Clone)]
pub struct Batch<'a> {
    pub observations: Vec<Observation<'a>>,
    /// Whether they all came from the same episodes.
    pub is_shared: bool,
}

/// An intercept, a slope for each input, and curvature in the inputs that matter most.
#[derive(Debug, Clone)]
pub struct LocalModel {
    /// The intercept, the slopes, and then a term for each of `products`.
    terms: Vec<f64>,
    covariance: Symmetric,
    /// The pairs of inputs whose products have terms.
    products: Vec<[usize; 2]>,
    /// The expected square of each input's slope.
    relevance: Vec<f64>,
    /// The sum of those.
    steepness: f64,
}

/// The normal equations of a fit, in information form.
struct Equations {
    precision: Symmetric,
    information: Vec<f64>,
}

impl LocalModel {
    /// `None` if there is no observation. The slopes of a `similar` function, if any, are the first guess.
    pub fn fit(batches: &[Batch], scale: Scale, similar: Option<&[f64]>) -> Option<Self> {
        let all = || batches.iter().flat_map(|batch| &batch.observations);
        let relevance = vec![SLOPE_PRIOR * SLOPE_PRIOR; all().next()?.offset.len()];
        let samples: f64 = all().map(|seen| seen.samples).sum();
        let mean = all().map(|seen| seen.value * seen.samples).sum::<f64>() / samples;
        let terms = vec![scale.scaled(scale.smoothed(mean, samples))];
        let steepness = relevance.iter().sum();
        let flat = Self { terms, covariance: Symmetric::zero(0), products: Vec::new(), relevance, steepness };
        let straight = flat.refitted(batches, scale, similar, Vec::new());
        Some((1..FITS).fold(straight, |rough, _| rough.refitted(batches, scale, similar, rough.likely_products())))
    }

    /// The scaled value at the centre.
    pub fn intercept(&self) -> f64 {
        self.terms[0]
    }

    /// Each input's slope at the centre.
    pub fn slopes(&self) -> &[f64] {
        &self.terms[1..=self.relevance.len()]
    }

    /// How steep an input's slope may well be, allowing for its uncertainty.
    pub fn typical_slope(&self, input: usize) -> f64 {
        self.relevance[input].sqrt()
    }

    /// The mean and variance of the scaled value at an offset from the centre.
    pub fn predict(&self, offset: &[f64]) -> (f64, f64) {
        let mut features = Vec::with_capacity(self.terms.len());
        list_features(offset, &self.products, &mut features);
        let term_variance = self.covariance.form(&features).max(0.0);
        (dot(&self.terms, &features), term_variance + self.misfit(self.distance_squared(offset)))
    }

    /// The square of an offset's length, with each input weighted by its share of the relevance.
    fn distance_squared(&self, offset: &[f64]) -> f64 {
        let effects = self.relevance.iter().zip(offset).map(|(relevance, along)| relevance * along * along);
        effects.sum::<f64>() / self.steepness
    }

    /// The variance that is due to lack of fit.
    fn misfit(&self, distance_squared: f64) -> f64 {
        self.steepness * distance_squared * (MISFIT * MISFIT + MISFIT_GROWTH * MISFIT_GROWTH * distance_squared)
    }

    fn refitted(&self, batches: &[Batch], scale: Scale, similar: Option<&[f64]>, products: Vec<[usize; 2]>) -> Self {
        let mut equations = self.prior(similar, &products);
        batches.iter().for_each(|batch| self.add_batch(batch, scale, &products, &mut equations));
        let covariance = equations.precision.inverse();
        let terms = covariance.times(&equations.information);
        let expected_square = |at: usize| terms[at] * terms[at] + covariance.diagonal(at) + LEAST_SLOPE * LEAST_SLOPE;
        let relevance: Vec<f64> = (1..=self.relevance.len()).map(expected_square).collect();
        Self { steepness: relevance.iter().sum(), terms, covariance, products, relevance }
    }

    fn prior(&self, similar: Option<&[f64]>, products: &[[usize; 2]]) -> Equations {
        let slope = |(input, &relevance): (usize, &f64)| match similar.map(|slopes| slopes[input]) {
            Some(guess) => {
                (guess, (BORROWED_SHARE * guess) * (BORROWED_SHARE * guess) + BORROWED_ERROR * BORROWED_ERROR)
            }
            None => (0.0, relevance),
        };
        let product = |&[first, second]: &[usize; 2]| {
            (0.0, CURVATURE_PRIOR * self.typical_slope(first) * self.typical_slope(second))
        };
        let slopes = self.relevance.iter().enumerate().map(slope);
        // The intercept has a vague prior.
        let guesses: Vec<_> = [(0.0, 100.0)].into_iter().chain(slopes).chain(products.iter().map(product)).collect();
        let mut precision = Symmetric::zero(guesses.len());
        guesses.iter().enumerate().for_each(|(at, (_, variance))| precision.add(at, 1.0 / variance));
        Equations { precision, information: guesses.iter().map(|(guess, variance)| guess / variance).collect() }
    }

    fn add_batch(&self, batch: &Batch, scale: Scale, products: &[[usize; 2]], equations: &mut Equations) {
        let Equations { precision, information } = equations;
        let shared_noise = if batch.is_shared { SHARED_NOISE } else { 0.0 };
        // Weighted sums over the batch.
        let (mut sums, mut weights, mut scaled_sum, mut common) = (vec![0.0; information.len()], 0.0, 0.0, 0.0);
        let mut features = Vec::new();
        for seen in &batch.observations {
            list_features(seen.offset, &self.products, &mut features);
            let (scaled, noise) = scale.linearised(seen.value, seen.samples, dot(&self.terms, &features));
            let distance_squared = self.distance_squared(seen.offset);
            let (misfit, horizons) = (self.misfit(distance_squared), distance_squared / (HORIZON * HORIZON));
            // The floor keeps rounding errors small when observations are exact.
            let weight = 1.0 / ((noise + misfit + 1e-8) * (1.0 + horizons * horizons));

            list_features(seen.offset, products, &mut features);
            precision.add_outer(&features, weight);
            for ((sum, information), feature) in sums.iter_mut().zip(information.iter_mut()).zip(&features) {
                *sum += weight * feature;
                *information += weight * feature * scaled;
            }
            weights += weight;
            scaled_sum += weight * scaled;
            common += weight * (misfit + shared_noise * noise);
        }
        // An error that all of them share does not average out. Allowing for it is the Sherman-Morrison formula.
        if batch.observations.len() > 1 {
            let share = common / weights / (1.0 + common);
            precision.add_outer(&sums, -share);
            information.iter_mut().zip(&sums).for_each(|(information, sum)| *information -= share * sum * scaled_sum);
        }
    }

    fn likely_products(&self) -> Vec<[usize; 2]> {
        let inputs = ascending(self.relevance.len(), |input| -self.relevance[input]);
        let mut products: Vec<_> = inputs.iter().take(SQUARED_INPUTS).map(|&input| [input, input]).collect();
        for (at, &first) in inputs.iter().take(CROSSED_INPUTS).enumerate() {
            products.extend(inputs[..at].iter().map(|&second| [first, second]));
        }
        products
    }
}

/// What each term is multiplied by at an offset.
fn list_features(offset: &[f64], products: &[[usize; 2]], features: &mut Vec<f64>) {
    features.clear();
    features.push(1.0);
    features.extend_from_slice(offset);
    features.extend(products.iter().map(|&[first, second]| offset[first] * offset[second]));
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The share whose logit is `scaled`, without noise.
    fn exact(offset: &[f64], scaled: f64) -> Observation<'_> {
        Observation { offset, value: 1.0 / (1.0 + (-scaled).exp()), samples: 1e6 }
    }

    fn fit(batches: Vec<Vec<Observation>>) -> LocalModel {
        let batches: Vec<_> =
            batches.into_iter().map(|observations| Batch { observations, is_shared: false }).collect();
        LocalModel::fit(&batches, Scale::Logit, None).unwrap()
    }

    fn square(half_side: f64) -> Vec<[f64; 2]> {
        (0..25).map(|at| [at / 5, at % 5].map(|step| half_side * f64::from(step - 2) / 2.0)).collect()
    }

    #[test]
    fn observations_of_a_plane_give_the_plane() {
        let offsets = square(0.1);
        let model = fit(vec![offsets.iter().map(|at| exact(at, 1.0 + 2.0 * at[0] - 3.0 * at[1])).collect()]);
        let (scaled, variance) = model.predict(&[0.1, -0.05]);
        assert!((scaled - 1.35).abs() < 0.01, "{scaled}");
        let (_, at_centre) = model.predict(&[0.0, 0.0]);
        assert!(variance > 10.0 * at_centre, "a move must add variance");
    }

    #[test]
    fn a_slope_far_beyond_the_prior_is_believed() {
        let offsets = square(0.02);
        let model = fit(vec![offsets.iter().map(|at| exact(at, 40.0 * at[0])).collect()]);
        assert!((model.slopes()[0] - 40.0).abs() < 1.0, "{:?}", model.slopes());
    }

    #[test]
    fn one_measurement_at_the_centre_outweighs_many_far_away() {
        let offsets: Vec<_> = square(0.05).iter().map(|[x, y]| [x + 0.4, y + 0.4]).collect();
        let here = Observation { offset: &[0.0, 0.0], value: 0.5, samples: 1000.0 };
        let model = fit(vec![offsets.iter().map(|at| exact(at, 2.0)).collect(), vec![here]]);
        assert!(model.intercept().abs() < 0.1, "{}", model.intercept());
    }

    #[test]
    fn shares_of_a_few_samples_pool_without_bias() {
        // One in five overall, where the mean of the smoothed logits would give 26%.
        let five = |value| vec![Observation { offset: &[0.0], value, samples: 5.0 }];
        let model = fit([0.0, 0.0, 0.2, 0.2, 0.2, 0.6].repeat(20).into_iter().map(five).collect());
        assert!((Scale::Logit.value(model.intercept()) - 0.2).abs() < 0.015, "{}", model.intercept());
    }
}

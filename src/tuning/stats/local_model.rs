//! A smooth model of a noisy function near a centre, fitted to all that has been seen of it.
//!
//! It is Bayesian regression, in which an observation counts for less the further away it was made. Distance is
//! measured mostly along the inputs that matter, so observations that differ only in idle ones pool in full.

use super::matrix::{Symmetric, dot};
use super::scale::Scale;

/// Each fit weighs the observations and the inputs by the one before.
const FITS: usize = 3;
/// The standard deviation of a slope before any observation.
const SLOPE_PRIOR: f64 = 1.5;
/// The size that a slope near zero is still taken to have, so that an input can come to matter.
const LEAST_SLOPE: f64 = 0.15;
/// The variance of a term of curvature, over the product of its inputs' typical slopes.
const BEND_PRIOR: f64 = 2.0;
/// How many of the inputs that matter most get a square, and how many get products with each other.
const BENT_INPUTS: (usize, usize) = (6, 4);
/// What the model's shape cannot follow, as a share of the expected change: at once, and for each unit of distance.
const MISFIT: (f64, f64) = (0.2, 0.6);
/// The distance at which an observation counts half.
const HORIZON: f64 = 0.18;
/// The share of their noise that observations with the same luck have in common.
const SHARED_NOISE: f64 = 0.5;
/// The standard deviation of a borrowed slope: a share of its size, and an amount for what the lender does not know of.
const BORROWED: (f64, f64) = (0.3, 0.7);

/// A measurement of the function.
#[derive(Debug, Clone, Copy)]
pub struct Observation<'a> {
    /// From the centre.
    pub offset: &'a [f64],
    /// The mean of the samples, in the function's own unit.
    pub value: f64,
    pub samples: f64,
}

/// Observations that were made together, and so err together.
#[derive(Debug, Clone)]
pub struct Batch<'a> {
    pub observations: Vec<Observation<'a>>,
    /// Whether they all had the same luck.
    pub is_shared: bool,
}

/// A level, a slope for each input, and curvature in the inputs that matter most.
#[derive(Debug, Clone)]
pub struct LocalModel {
    /// The level at the centre, the slopes, and then a term for each of `bends`.
    terms: Vec<f64>,
    covariance: Symmetric,
    /// The pairs of inputs whose products have terms.
    bends: Vec<[usize; 2]>,
    /// The expected square of each input's slope.
    relevance: Vec<f64>,
    /// The sum of those.
    steepness: f64,
}

/// The normal equations of a fit.
struct Equations {
    precision: Symmetric,
    evidence: Vec<f64>,
}

impl LocalModel {
    /// `None` if there is no observation. The slopes of a `similar` function, if any, are the first guess.
    pub fn fit(clouds: &[Batch], scale: Scale, similar: Option<&[f64]>) -> Option<Self> {
        let all = || clouds.iter().flat_map(|cloud| &cloud.observations);
        let relevance = vec![SLOPE_PRIOR * SLOPE_PRIOR; all().next()?.offset.len()];
        let samples: f64 = all().map(|seen| seen.samples).sum();
        let mean = all().map(|seen| seen.value * seen.samples).sum::<f64>() / samples;
        let terms = vec![scale.level(scale.smoothed(mean, samples))];
        let steepness = relevance.iter().sum();
        let flat = Self { terms, covariance: Symmetric::zero(0), bends: Vec::new(), relevance, steepness };
        let straight = flat.refitted(clouds, scale, similar, Vec::new());
        Some((1..FITS).fold(straight, |rough, _| rough.refitted(clouds, scale, similar, rough.likely_bends())))
    }

    /// At the centre.
    pub fn level(&self) -> f64 {
        self.terms[0]
    }

    /// At the centre.
    pub fn slopes(&self) -> &[f64] {
        &self.terms[1..=self.relevance.len()]
    }

    /// How steep an input's slope may well be, counting the doubt about it.
    pub fn typical_slope(&self, input: usize) -> f64 {
        self.relevance[input].sqrt()
    }

    /// The mean and variance of the level at an offset from the centre.
    pub fn predict(&self, offset: &[f64]) -> (f64, f64) {
        let mut features = Vec::with_capacity(self.terms.len());
        list_features(offset, &self.bends, &mut features);
        let doubt = self.covariance.form(&features).max(0.0);
        (dot(&self.terms, &features), doubt + self.misfit(self.remoteness(offset)))
    }

    /// The square of an offset's length, with each input weighted by its share of the relevance.
    fn remoteness(&self, offset: &[f64]) -> f64 {
        let effects = self.relevance.iter().zip(offset).map(|(relevance, along)| relevance * along * along);
        effects.sum::<f64>() / self.steepness
    }

    /// The variance of what the model's shape cannot follow.
    fn misfit(&self, remoteness: f64) -> f64 {
        self.steepness * remoteness * (MISFIT.0 * MISFIT.0 + MISFIT.1 * MISFIT.1 * remoteness)
    }

    fn refitted(&self, clouds: &[Batch], scale: Scale, similar: Option<&[f64]>, bends: Vec<[usize; 2]>) -> Self {
        let mut equations = self.prior(similar, &bends);
        clouds.iter().for_each(|cloud| self.add_cloud(cloud, scale, &bends, &mut equations));
        let covariance = equations.precision.inverse();
        let terms = covariance.times(&equations.evidence);
        let expected_square = |at: usize| terms[at] * terms[at] + covariance.diagonal(at) + LEAST_SLOPE * LEAST_SLOPE;
        let relevance: Vec<f64> = (1..=self.relevance.len()).map(expected_square).collect();
        Self { steepness: relevance.iter().sum(), terms, covariance, bends, relevance }
    }

    fn prior(&self, similar: Option<&[f64]>, bends: &[[usize; 2]]) -> Equations {
        let slope = |(input, &relevance): (usize, &f64)| match similar.map(|slopes| slopes[input]) {
            Some(guess) => (guess, (BORROWED.0 * guess) * (BORROWED.0 * guess) + BORROWED.1 * BORROWED.1),
            None => (0.0, relevance),
        };
        let bend =
            |&[first, second]: &[usize; 2]| (0.0, BEND_PRIOR * self.typical_slope(first) * self.typical_slope(second));
        let slopes = self.relevance.iter().enumerate().map(slope);
        // Nothing is known of the level.
        let guesses: Vec<_> = [(0.0, 100.0)].into_iter().chain(slopes).chain(bends.iter().map(bend)).collect();
        let mut precision = Symmetric::zero(guesses.len());
        guesses.iter().enumerate().for_each(|(at, (_, variance))| precision.add(at, 1.0 / variance));
        Equations { precision, evidence: guesses.iter().map(|(guess, variance)| guess / variance).collect() }
    }

    fn add_cloud(&self, cloud: &Batch, scale: Scale, bends: &[[usize; 2]], equations: &mut Equations) {
        let Equations { precision, evidence } = equations;
        let shared_noise = if cloud.is_shared { SHARED_NOISE } else { 0.0 };
        // Weighted sums over the cloud.
        let (mut sums, mut weights, mut levels, mut common) = (vec![0.0; evidence.len()], 0.0, 0.0, 0.0);
        let mut features = Vec::new();
        for seen in &cloud.observations {
            list_features(seen.offset, &self.bends, &mut features);
            let (level, noise) = scale.straightened(seen.value, seen.samples, dot(&self.terms, &features));
            let remoteness = self.remoteness(seen.offset);
            let (misfit, horizons) = (self.misfit(remoteness), remoteness / (HORIZON * HORIZON));
            // The floor keeps rounding errors small when observations are exact.
            let weight = 1.0 / ((noise + misfit + 1e-8) * (1.0 + horizons * horizons));

            list_features(seen.offset, bends, &mut features);
            precision.add_outer(&features, weight);
            for ((sum, evidence), feature) in sums.iter_mut().zip(evidence.iter_mut()).zip(&features) {
                *sum += weight * feature;
                *evidence += weight * feature * level;
            }
            weights += weight;
            levels += weight * level;
            common += weight * (misfit + shared_noise * noise);
        }
        // An error that all of them share does not average out. Allowing for it is the Sherman-Morrison formula.
        if cloud.observations.len() > 1 {
            let share = common / weights / (1.0 + common);
            precision.add_outer(&sums, -share);
            evidence.iter_mut().zip(&sums).for_each(|(evidence, sum)| *evidence -= share * sum * levels);
        }
    }

    fn likely_bends(&self) -> Vec<[usize; 2]> {
        let mut inputs: Vec<usize> = (0..self.relevance.len()).collect();
        inputs.sort_by(|&left, &right| self.relevance[right].total_cmp(&self.relevance[left]));
        let mut bends: Vec<_> = inputs.iter().take(BENT_INPUTS.0).map(|&input| [input, input]).collect();
        for (at, &first) in inputs.iter().take(BENT_INPUTS.1).enumerate() {
            bends.extend(inputs[..at].iter().map(|&second| [first, second]));
        }
        bends
    }
}

/// What each term is multiplied by at an offset.
fn list_features(offset: &[f64], bends: &[[usize; 2]], features: &mut Vec<f64>) {
    features.clear();
    features.push(1.0);
    features.extend_from_slice(offset);
    features.extend(bends.iter().map(|&[first, second]| offset[first] * offset[second]));
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The share whose logit is `level`, without noise.
    fn exact(offset: &[f64], level: f64) -> Observation<'_> {
        Observation { offset, value: 1.0 / (1.0 + (-level).exp()), samples: 1e6 }
    }

    fn fit(clouds: Vec<Vec<Observation>>) -> LocalModel {
        let clouds: Vec<_> = clouds.into_iter().map(|observations| Batch { observations, is_shared: false }).collect();
        LocalModel::fit(&clouds, Scale::Logit, None).unwrap()
    }

    fn square(half_side: f64) -> Vec<[f64; 2]> {
        (0..25).map(|at| [at / 5, at % 5].map(|step| half_side * f64::from(step - 2) / 2.0)).collect()
    }

    #[test]
    fn observations_of_a_plane_give_the_plane() {
        let offsets = square(0.1);
        let model = fit(vec![offsets.iter().map(|at| exact(at, 1.0 + 2.0 * at[0] - 3.0 * at[1])).collect()]);
        let (level, variance) = model.predict(&[0.1, -0.05]);
        assert!((level - 1.35).abs() < 0.01, "{level}");
        assert!(variance > 10.0 * model.predict(&[0.0, 0.0]).1, "a move must add doubt");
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
        assert!(model.level().abs() < 0.1, "{}", model.level());
    }

    #[test]
    fn shares_of_a_few_samples_pool_without_bias() {
        // One in five overall, where the mean of the smoothed logits would give 26%.
        let five = |value| vec![Observation { offset: &[0.0], value, samples: 5.0 }];
        let model = fit([0.0, 0.0, 0.2, 0.2, 0.2, 0.6].repeat(20).into_iter().map(five).collect());
        assert!((Scale::Logit.value(model.level()) - 0.2).abs() < 0.015, "{}", model.level());
    }
}

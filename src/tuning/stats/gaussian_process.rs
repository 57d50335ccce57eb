//! Gaussian process regression of noisy means, on the scale of a link function.
//!
//! The kernel is a constant, plus a linear and a rational quadratic part that share one relevance for each input
//! (automatic relevance determination). Observations from a stand-in are of a related function: the real one is that
//! plus a residual, which has the same kernel at a learned size.

use serde::{Deserialize, Serialize};

use super::matrix::{add_multiple, cholesky, dot, inverse};
use super::scale::Scale;

/// The prior variance of the level, and of a stand-in's error in it.
const LEVEL: f64 = 9.0;
const STAND_IN_LEVEL: f64 = 1.0;
/// Added to every observation's variance, so that exact values leave the matrix positive definite.
const NUGGET: f64 = 1e-4;
/// The median of each hyperparameter's log-normal prior, and the standard deviation of its logarithm.
const RELEVANCE: [f64; 2] = [0.4, 1.3];
const OTHERS: [[f64; 2]; 4] = [[0.3, 1.0], [0.4, 1.0], [1.0, 0.3], [0.1, 2.0]];

/// The mean of some samples at a point.
pub struct Observation<'a> {
    /// Each input, from -0.5 to 0.5.
    pub point: &'a [f64],
    pub value: f64,
    pub samples: f64,
    pub is_stand_in: bool,
}

/// What a process has learned of its kernel. Each fit moves it a few steps of Rprop towards the most probable.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Hyperparameters {
    /// The logarithms of each input's relevance, and then of the other fields of a [`Kernel`].
    logs: Vec<f64>,
    /// The last step of each, with its sign.
    steps: Vec<f64>,
}

impl Hyperparameters {
    pub fn new(inputs: usize) -> Self {
        let priors = std::iter::repeat_n(RELEVANCE, inputs).chain(OTHERS);
        Self { logs: priors.map(|[median, _]| libm::log(median)).collect(), steps: vec![0.0; inputs + OTHERS.len()] }
    }

    /// For each input, the logarithm of the variance of the slope along it.
    pub fn log_relevances(&self) -> &[f64] {
        &self.logs[..self.logs.len() - OTHERS.len()]
    }

    fn kernel(&self) -> Kernel {
        let values: Vec<f64> = self.logs.iter().map(|&log| libm::exp(log)).collect();
        let (relevances, &[amplitude, roughness, dispersion, residual]) =
            values.split_last_chunk().expect("the others follow the relevances");
        let roots = relevances.iter().map(|relevance| relevance.sqrt()).collect();
        Kernel { roots, amplitude, roughness, dispersion, residual }
    }

    /// Takes a step up the log posterior, given the log likelihood's `gradient`. The relevances' priors are centred
    /// halfway between their own median and the `typical` logarithms.
    fn climb(&mut self, gradient: &[f64], typical: &[f64]) {
        let [median, spread] = RELEVANCE;
        let relevances = typical.iter().map(|typical| [typical.midpoint(libm::log(median)), spread]);
        let priors = relevances.chain(OTHERS.map(|[median, spread]| [libm::log(median), spread]));
        for (((log, step), slope), [centre, spread]) in
            self.logs.iter_mut().zip(&mut self.steps).zip(gradient).zip(priors)
        {
            let slope = slope - (*log - centre) / (spread * spread);
            let size = match *step {
                0.0 => 0.5,
                last if last * slope < 0.0 => 0.5 * last.abs(),
                last => 1.2 * last.abs(),
            };
            *step = size.clamp(0.1, 0.6).copysign(slope);
            *log += *step;
        }
    }
}

#[derive(Debug)]
struct Kernel {
    /// The square root of each input's relevance.
    roots: Vec<f64>,
    /// The variance of the part that is not linear, and one over the square of its length scale.
    amplitude: f64,
    roughness: f64,
    /// How many times noisier the observations are than independent samples would be.
    dispersion: f64,
    /// The variance of a stand-in's error, as a share of the function's own.
    residual: f64,
}

/// A point, stretched by the relevances.
#[derive(Debug)]
struct Input {
    stretched: Vec<f64>,
    square: f64,
    /// 1 if it is of the real function and there is a stand-in, and otherwise 0.
    residual: f64,
}

impl Kernel {
    fn input(&self, point: &[f64], has_residual: bool) -> Input {
        let stretched: Vec<f64> = point.iter().zip(&self.roots).map(|(along, root)| along * root).collect();
        Input { square: dot(&stretched, &stretched), stretched, residual: has_residual.into() }
    }

    /// The linear part, and the square root of the other's correlation.
    fn parts(&self, left: &Input, right: &Input) -> [f64; 2] {
        let linear = dot(&left.stretched, &right.stretched);
        [linear, 1.0 / (1.0 + self.roughness / 4.0 * (left.square + right.square - 2.0 * linear))]
    }

    fn between(&self, left: &Input, right: &Input) -> f64 {
        let ([linear, near], shared) = (self.parts(left, right), left.residual * right.residual);
        LEVEL + shared * STAND_IN_LEVEL + (1.0 + shared * self.residual) * (linear + self.amplitude * near * near)
    }
}

/// A fitted process.
#[derive(Debug)]
pub struct GaussianProcess {
    kernel: Kernel,
    inputs: Vec<Input>,
    has_stand_in: bool,
    level: f64,
    /// The inverse of the covariance's Cholesky factor.
    whitening: Vec<Vec<f64>>,
    /// The inverse of the covariance, times the observations.
    weights: Vec<f64>,
}

impl GaussianProcess {
    /// Fits at least one observation, after `steps` of learning. Between steps, the scale is linearised afresh about
    /// the fit, as in Laplace's approximation. `typical` holds the log relevances of similar processes.
    pub fn fit(
        observations: &[Observation],
        scale: Scale,
        hyperparameters: &mut Hyperparameters,
        typical: &[f64],
        steps: usize,
    ) -> Self {
        let samples: f64 = observations.iter().map(|seen| seen.samples).sum();
        let mean = observations.iter().map(|seen| seen.samples * seen.value).sum::<f64>() / samples;
        let level = scale.scaled(scale.smoothed(mean, samples));
        let (mut expected, mut step) = (vec![level; observations.len()], 0);
        loop {
            // At first the expected values are only the level, which deserves less trust.
            let trust = if step == 0 { 12.0 } else { 100.0 };
            let linearised =
                |(seen, &expected): (&Observation, _)| scale.linearised(seen.value, seen.samples, expected, trust);
            let (values, noises): (Vec<_>, Vec<_>) = observations.iter().zip(&expected).map(linearised).unzip();
            let process = Self::conditioned(hyperparameters.kernel(), observations, level, &values, &noises);
            if step == steps {
                return process;
            }
            let error = |at: usize| (process.kernel.dispersion * noises[at] + NUGGET) * process.weights[at];
            expected = values.iter().enumerate().map(|(at, value)| value - error(at)).collect();
            if step > 0 {
                hyperparameters.climb(&process.gradient(&noises), typical);
            }
            step += 1;
        }
    }

    /// The mean and the variance of the real function's scaled value at a point.
    pub fn predict(&self, point: &[f64]) -> (f64, f64) {
        let input = self.kernel.input(point, self.has_stand_in);
        let covariances: Vec<f64> = self.inputs.iter().map(|seen| self.kernel.between(&input, seen)).collect();
        let explained = self.whitening.iter().map(|row| dot(row, &covariances)).map(|part| part * part).sum::<f64>();
        (self.level + dot(&covariances, &self.weights), (self.kernel.between(&input, &input) - explained).max(0.0))
    }

    fn conditioned(kernel: Kernel, observations: &[Observation], level: f64, values: &[f64], noises: &[f64]) -> Self {
        let has_stand_in = observations.iter().any(|seen| seen.is_stand_in);
        let inputs: Vec<Input> =
            observations.iter().map(|seen| kernel.input(seen.point, has_stand_in && !seen.is_stand_in)).collect();
        let row = |(at, input): (usize, &Input)| {
            let mut row: Vec<f64> = inputs[..=at].iter().map(|other| kernel.between(input, other)).collect();
            row[at] += kernel.dispersion * noises[at] + NUGGET;
            row
        };
        let covariance: Vec<_> = inputs.iter().enumerate().map(row).collect();
        let whitening = inverse(&cholesky(&covariance, |pivot| Some(pivot.max(NUGGET))).expect("no pivot is refused"));
        let centred: Vec<f64> = values.iter().map(|value| value - level).collect();
        let mut weights = vec![0.0; values.len()];
        whitening.iter().for_each(|row| add_multiple(&mut weights, dot(row, &centred), row));
        Self { kernel, inputs, has_stand_in, level, whitening, weights }
    }

    /// The slope of the log marginal likelihood along the logarithm of each hyperparameter.
    fn gradient(&self, noises: &[f64]) -> Vec<f64> {
        let Self { kernel, inputs, whitening, weights, .. } = self;
        let mut gradient = vec![0.0; kernel.roots.len()];
        let [mut amplitude, mut roughness, mut dispersion, mut residual] = [0.0; 4];
        for (at, input) in inputs.iter().enumerate() {
            // A row of the weights' outer product less the covariance's inverse. The diagonal counts half.
            let mut row: Vec<f64> = weights[..=at].iter().map(|weight| weight * weights[at]).collect();
            whitening[at..].iter().for_each(|below| add_multiple(&mut row, -below[at], below));
            row[at] /= 2.0;
            dispersion += row[at] * kernel.dispersion * noises[at];
            for (other, entry) in inputs.iter().zip(row) {
                let [linear, near] = kernel.parts(input, other);
                let (curved, extra) =
                    (kernel.amplitude * near * near, input.residual * other.residual * kernel.residual);
                residual += entry * extra * (linear + curved);
                let entry = entry * (1.0 + extra);
                amplitude += entry * curved;
                roughness -= 2.0 * entry * curved * (1.0 - near);
                let by_distance = -entry * curved * near * kernel.roughness / 2.0;
                for ((slope, own), other) in gradient.iter_mut().zip(&input.stretched).zip(&other.stretched) {
                    *slope += entry * own * other + by_distance * (own - other) * (own - other);
                }
            }
        }
        gradient.extend([amplitude, roughness, dispersion, residual]);
        gradient
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn observed<'a>(points: &'a [Vec<f64>], value: impl Fn(&[f64]) -> f64) -> Vec<Observation<'a>> {
        let seen = |point: &'a Vec<f64>| Observation { point, value: value(point), samples: 400.0, is_stand_in: false };
        points.iter().map(seen).collect()
    }

    /// Points that fill the cube evenly, by Weyl's sequence.
    fn spread(count: u32) -> Vec<Vec<f64>> {
        let point = |at: u32| [2.0, 3.0, 5.0].map(|prime: f64| (f64::from(at) * prime.sqrt()).fract() - 0.5).to_vec();
        (1..=count).map(point).collect()
    }

    #[test]
    fn it_recovers_a_curved_logit_and_finds_the_input_that_does_nothing() {
        let logit = |point: &[f64]| 3.0 * point[0] - 4.0 * point[1] * point[1];
        let (points, mut learned) = (spread(60), Hyperparameters::new(3));
        let observations = observed(&points, |point| Scale::Logit.value(logit(point)));
        let process = GaussianProcess::fit(&observations, Scale::Logit, &mut learned, &[0.0; 3], 30);
        let (mean, variance) = process.predict(&[0.2, -0.3, 0.1]);
        assert!((mean - 0.24).abs() < 0.05 && variance < 0.01, "{mean}, {variance}");
        assert!(process.predict(&[0.2, -3.0, 0.1]).1 > 1.0);
        let logs = learned.log_relevances();
        assert!(logs[2] < logs[0].min(logs[1]) - 2.0, "{logs:?}");
    }

    #[test]
    fn the_gradient_agrees_with_differences_of_the_likelihood() {
        let points = spread(12);
        let mut observations = observed(&points, |_| 0.0);
        observations[..5].iter_mut().for_each(|seen| seen.is_stand_in = true);
        let (values, noises): (Vec<f64>, _) = (points.iter().map(|point| (9.0 * point[0]).sin()).collect(), [0.05; 12]);
        let with = |at: usize, change: f64| {
            let mut changed = Hyperparameters::new(3);
            changed.logs[at] += change;
            GaussianProcess::conditioned(changed.kernel(), &observations, 0.0, &values, &noises)
        };
        let likelihood = |process: GaussianProcess| {
            process.whitening.iter().map(|row| row[row.len() - 1].ln()).sum::<f64>()
                - dot(&values, &process.weights) / 2.0
        };
        for (at, slope) in with(0, 0.0).gradient(&noises).into_iter().enumerate() {
            let difference = (likelihood(with(at, 1e-5)) - likelihood(with(at, -1e-5))) / 2e-5;
            assert!((slope - difference).abs() < 1e-4, "{at}: {slope} against {difference}");
        }
    }
}

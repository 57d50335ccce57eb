//! The loss that validation is expected to report, averaged over what the models do not know and over its own noise.

use std::f64::consts::SQRT_2;

use super::response::{Response, Statistic, THRESHOLDS, Threshold, Wanted};
use crate::tuning::score::{Band, Goal, Target, UNMEASURED, shortfall};
use crate::tuning::stats::{Confidence, Scale};

/// Gauss-Hermite quadrature: five points, in standard deviations, and their weights.
const NORMAL: [(f64, f64); 5] = [
    (-2.856_970, 0.011_257_4),
    (-1.355_626, 0.222_075_9),
    (0.0, 0.533_333_4),
    (1.355_626, 0.222_075_9),
    (2.856_970, 0.011_257_4),
];
/// The strips of `z` over which a percentile's distribution is summed.
const STRIPS: [f64; 15] = [0.0, 0.25, 0.5, 0.75, 1.0, 1.25, 1.5, 2.0, 2.5, 3.0, 4.0, 5.0, 6.0, 8.0, UNMEASURED];

/// A response's scaled value.
#[derive(Debug, Clone, Copy)]
pub struct Prediction {
    pub mean: f64,
    /// The model's uncertainty.
    pub variance: f64,
    /// The variance of a full validation's estimate.
    pub noise: f64,
}

impl Prediction {
    pub fn certain(mean: f64) -> Self {
        Self { mean, variance: 0.0, noise: 0.0 }
    }

    fn deviation(self, caution: f64) -> f64 {
        (caution * caution * self.variance + self.noise).sqrt().max(1e-9)
    }

    /// The chance that validation's whole interval lies on the inner side of a scaled `edge`. `side` is 1 for an upper one.
    fn clears(self, edge: f64, side: f64, caution: f64) -> f64 {
        let room = side * (edge - self.mean) - Confidence::USUAL.normal() * self.noise.sqrt();
        normal_below(room / self.deviation(caution))
    }
}

/// What the models expect of one genome.
#[derive(Clone)]
pub struct Forecast<'a> {
    pub(super) targets: &'a [Target],
    pub(super) responses: &'a [Response],
    /// One for each response that has had samples.
    pub(super) predictions: Vec<Option<Prediction>>,
}

/// What is expected of one target.
#[derive(Clone, Copy)]
struct Expectation {
    fourth_power: f64,
    chance_met: f64,
    shortfall: f64,
}

impl Forecast<'_> {
    /// The expected loss. `caution` is the share of the models' standard deviation that counts.
    ///
    /// Far from its band, a percentile can stay at 0 whatever the genes do. `hope` is how much it then counts that fewer
    /// values are on the wrong side, from 0 to 1.
    pub fn loss(&self, caution: f64, hope: f64) -> f64 {
        let ([mut bands, mut band_weight, mut goals, mut goal_weight], mut chance_met) = ([0.0; 4], 1.0);
        for (target, expected) in self.targets.iter().zip(self.expectations(caution, hope)) {
            chance_met *= expected.chance_met;
            if target.goal.is_some() {
                (goals, goal_weight) = (goals + target.weight * expected.shortfall, goal_weight + target.weight);
            } else {
                (bands, band_weight) = (bands + target.weight * expected.fourth_power, band_weight + target.weight);
            }
        }
        let of_bands = if band_weight > 0.0 { (bands / band_weight).sqrt().sqrt() } else { 0.0 };
        if goal_weight > 0.0 {
            chance_met * goals / goal_weight + (1.0 - chance_met) * (1.0 + of_bands)
        } else {
            of_bands
        }
    }

    /// The same, with each prediction moved towards what is wanted by up to so many of its standard deviations.
    pub fn optimistic(mut self, deviations: f64) -> Self {
        for (response, prediction) in self.responses.iter().zip(&mut self.predictions) {
            let Some(Prediction { mean, variance, .. }) = prediction else { continue };
            let best = match response.wanted {
                Wanted::Inside(band) if (band.max - band.min).is_finite() => {
                    response.scale.scaled(band.min.midpoint(band.max))
                }
                Wanted::Inside(band) if band.min.is_finite() => f64::INFINITY,
                Wanted::Towards(Goal::Maximize) => f64::INFINITY,
                _ => f64::NEG_INFINITY,
            };
            let reach = deviations * variance.sqrt();
            *mean += (best - *mean).clamp(-reach, reach);
        }
        self
    }

    /// For each target, how much of the expected loss is due to the models' uncertainty about it.
    pub fn doubts(&self) -> Vec<f64> {
        let doubt = |((target, unsure), sure): ((&Target, Expectation), Expectation)| match target.goal {
            Some(_) => f64::INFINITY,
            None => target.weight * (unsure.fourth_power - sure.fourth_power).abs(),
        };
        self.targets.iter().zip(self.expectations(1.0, 0.0)).zip(self.expectations(0.0, 0.0)).map(doubt).collect()
    }

    fn expectations(&self, caution: f64, hope: f64) -> Vec<Expectation> {
        let mut all = vec![Expectation { fourth_power: 0.0, chance_met: 1.0, shortfall: 1.0 }; self.targets.len()];
        let mut at = 0;
        while let Some(response) = self.responses.get(at) {
            let count = if matches!(response.statistic, Statistic::Beyond(_)) { THRESHOLDS } else { 1 };
            let (expected, target) = (&mut all[response.target], &self.targets[response.target]);
            let (fourth_power, chance_met) = match (self.predictions[at], response.wanted) {
                (None, _) if response.statistic == Statistic::Presence => (0.0, 1.0),
                (None, _) => (fourth(UNMEASURED), 0.0),
                _ if count > 1 => self.percentile(at, caution, hope),
                (Some(prediction), Wanted::Inside(band)) => inside(band, response.scale, prediction, caution),
                (Some(prediction), Wanted::Towards(goal)) => {
                    expected.shortfall = shortfall(target, goal, response.scale.value(prediction.mean).max(0.0));
                    (0.0, 1.0)
                }
            };
            expected.fourth_power += fourth_power;
            expected.chance_met *= chance_met;
            at += count;
        }
        all
    }

    /// The expected fourth power of `z` on one side of a percentile's band, and the chance that this side is met.
    ///
    /// `z` passes a threshold's own if too many values lie beyond that threshold. Between thresholds, the logit of their
    /// share is interpolated.
    fn percentile(&self, first: usize, caution: f64, hope: f64) -> (f64, f64) {
        let [inner, edge, outer]: [(Threshold, Prediction); THRESHOLDS] =
            std::array::from_fn(|at| match (self.responses[first + at].statistic, self.predictions[first + at]) {
                (Statistic::Beyond(threshold), Some(prediction)) => (threshold, prediction),
                _ => unreachable!("a bound's thresholds come together, and are read from the same samples"),
            });
        let (allowed, greatest) = (Scale::Logit.scaled(edge.0.allowed), edge.0.greatest_z.min(UNMEASURED));
        let passes = |z: f64| {
            let ((from, near), (to, far)) = if z < edge.0.z { (inner, edge) } else { (edge, outer) };
            let along = (z - from.z) / (to.z - from.z);
            let mean = if along > 1.0 {
                far.mean + (along - 1.0) * (far.mean - near.mean).min(0.0)
            } else {
                near.mean + along * (far.mean - near.mean)
            };
            let [near, far] = [near, far].map(|it| it.deviation(caution));
            normal_below((mean - allowed) / (near + along.clamp(0.0, 1.0) * (far - near)))
        };
        let strip = |ends: &[f64]| {
            let [from, to] = [ends[0], ends[1].min(greatest)];
            (fourth(to) - fourth(from)) * passes(from.midpoint(to))
        };
        let within: f64 = STRIPS.windows(2).take_while(|ends| ends[0] < greatest).map(strip).sum();
        let excess = hope * (outer.1.mean - allowed).max(0.0);
        (within + fourth(greatest + excess) - fourth(greatest), edge.1.clears(allowed, 1.0, caution))
    }
}

/// The expected fourth power of a band's `z`, and the chance that it is met.
fn inside(band: Band, scale: Scale, prediction: Prediction, caution: f64) -> (f64, f64) {
    let deviation = prediction.deviation(caution);
    let power = |&(deviations, weight): &(f64, f64)| {
        weight * fourth(band.z(scale.value(prediction.mean + deviations * deviation)))
    };
    let [bottom, top] = scale.limits();
    let clears =
        |is_edge: bool, edge, side| if is_edge { prediction.clears(scale.scaled(edge), side, caution) } else { 1.0 };
    (NORMAL.iter().map(power).sum(), clears(band.min > bottom, band.min, -1.0) * clears(band.max < top, band.max, 1.0))
}

fn fourth(z: f64) -> f64 {
    z * z * z * z
}

/// The standard normal distribution function.
fn normal_below(deviations: f64) -> f64 {
    libm::erfc(-deviations / SQRT_2) / 2.0
}

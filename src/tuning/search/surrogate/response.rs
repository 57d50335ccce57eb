//! Targets restated as responses: quantities that change smoothly with the genes, and so can be modelled.

use serde::{Deserialize, Serialize};

use crate::tuning::evaluate::{ProfileSamples, TargetSamples};
use crate::tuning::experiment::{Experiment, Tuning};
use crate::tuning::score::{Band, Goal, Metric, Target};
use crate::tuning::stats::{Confidence, Scale, attempts};

/// How many thresholds stand for each bound of a percentile.
pub const THRESHOLDS: usize = 3;
/// An exact value is treated as the mean of this many samples.
const EXACT: f64 = 1e6;

/// One modelled quantity, and what is wanted of it.
#[derive(Debug, Clone)]
pub struct Response {
    pub wanted: Wanted,
    /// An index into the experiment's targets.
    pub(super) target: usize,
    pub(super) statistic: Statistic,
    pub(super) scale: Scale,
    counts_per_unit: f64,
}

#[derive(Debug, Clone, Copy)]
pub enum Wanted {
    Inside(Band),
    Towards(Goal),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Statistic {
    /// A rate, a mean or an exact value.
    Mean,
    /// The tries that a pass takes.
    Attempts,
    /// A percentile itself, which is modelled only for a goal.
    Percentile(f64),
    /// The share of values beyond a threshold. A percentile jumps, as when a tenth of all warnings are 0, but "the 10th
    /// percentile is at least 0.6" says the same as "under 10% are below 0.6", and that share moves smoothly.
    Beyond(Threshold),
    /// The share of episodes that give a value at all.
    Presence,
}

/// A value near one bound of a percentile's band.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Threshold {
    value: f64,
    /// -1 for a lower bound, and 1 for an upper one.
    side: f64,
    /// The target's `z` if its percentile were here, and the greatest that this side can give.
    pub z: f64,
    pub greatest_z: f64,
    /// The percentile lies beyond the threshold if more than this share of the values do.
    pub allowed: f64,
}

/// A response's value in some episodes.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Measured {
    /// In its own unit.
    pub value: f64,
    pub samples: f64,
    /// The variance of `value`. It is not used for a share, whose variance follows from its value.
    pub(super) variance: f64,
}

impl Response {
    /// One or more for each target, in the targets' order.
    pub fn all(experiment: &Experiment) -> Vec<Self> {
        let mut responses = Vec::new();
        for (at, target) in experiment.targets.iter().enumerate() {
            let counts_per_unit = target.metric.counts_per_unit(experiment.sim.step_rate());
            let response = |(statistic, scale, wanted)| Self { wanted, target: at, statistic, scale, counts_per_unit };
            responses.extend(restate(target).into_iter().map(response));
        }
        responses
    }

    /// `None` if there were no samples.
    pub fn read(&self, samples: &ProfileSamples) -> Option<Measured> {
        self.measure(&samples.targets[self.target])
    }

    fn measure(&self, samples: &TargetSamples) -> Option<Measured> {
        let (sample, episodes) = match samples {
            TargetSamples::Difference(sides) => {
                let (ours, theirs) = self.measure(&sides[0]).zip(self.measure(&sides[1]))?;
                let is_presence = self.statistic == Statistic::Presence;
                return Some(Measured {
                    value: if is_presence { ours.value.min(theirs.value) } else { ours.value - theirs.value },
                    samples: ours.samples.min(theirs.samples),
                    variance: ours.variance + theirs.variance,
                });
            }
            TargetSamples::Exact(value) => {
                return value.map(|value| Measured { value, samples: EXACT, variance: 0.0 });
            }
            TargetSamples::Sampled { episodes: 0, .. } => return None,
            TargetSamples::Sampled { sample, episodes } => (sample, *episodes as f64),
        };
        let unit = self.counts_per_unit;
        let value = match self.statistic {
            Statistic::Presence => {
                return Some(Measured { value: sample.episodes as f64 / episodes, samples: episodes, variance: 0.0 });
            }
            _ if sample.count == 0 => return None,
            Statistic::Attempts => {
                let (value, variance) = attempts::smoothed(&sample.passes());
                return Some(Measured { value, samples: episodes, variance });
            }
            Statistic::Mean => sample.average() / unit,
            Statistic::Percentile(percent) => sample.percentile(percent, Confidence::USUAL).value? / unit,
            Statistic::Beyond(Threshold { value, side, .. }) => {
                sample.share(|counts| side * (f64::from(counts) / unit - value) > 0.0)
            }
        };
        Some(Measured { value, samples: sample.episodes as f64, variance: sample.variance_of_mean() / (unit * unit) })
    }

    /// Its scale, with the noise estimated from many measurements. One alone has too few episodes for that.
    pub(super) fn scale_of(&self, measured: impl Iterator<Item = Measured>) -> Scale {
        let (noises, weights) =
            measured.fold((0.0, 0.0), |(noises, weights), Measured { value, samples, variance }| {
                (noises + samples * self.scale.noise(value, variance, samples), weights + samples)
            });
        let noise = noises / f64::max(weights, 1.0);
        match self.scale {
            Scale::Logit => Scale::Logit,
            Scale::Log { .. } => Scale::Log { noise },
            Scale::Linear { unit, .. } => Scale::Linear { unit, noise },
        }
    }
}

fn restate(target: &Target) -> Vec<(Statistic, Scale, Wanted)> {
    let scale = match target.against {
        Some(_) => Scale::Linear { unit: target.metric.large_difference(), noise: 0.0 },
        None if target.metric.is_share() => Scale::Logit,
        None => Scale::Log { noise: 0.0 },
    };
    let mean = if target.metric == Metric::Attempts { Statistic::Attempts } else { Statistic::Mean };
    let share = |statistic, band| (statistic, Scale::Logit, Wanted::Inside(band));
    let mut responses = match (target.goal, target.percentile) {
        (Some(goal), percent) => {
            vec![(percent.map_or(mean, Statistic::Percentile), scale, Wanted::Towards(goal))]
        }
        (None, Some(percent)) => {
            let margin = Band::of(target).margin;
            let below = target.min.map(|min| thresholds(min, -1.0, margin, percent / 100.0));
            let above = target.max.map(|max| thresholds(max, 1.0, margin, 1.0 - percent / 100.0));
            let beyond = |it: Threshold| share(Statistic::Beyond(it), share_at_most(it.allowed));
            below.into_iter().chain(above).flatten().map(beyond).collect()
        }
        (None, None) => vec![(mean, scale, Wanted::Inside(Band::of(target)))],
    };
    if target.metric.is_occasional() {
        // A target with too few samples is missed. This also gives a slope out of a region with no samples.
        let least = 2.0 * Target::MIN_SAMPLES as f64 / Tuning::FULL_VALIDATION as f64;
        responses.push(share(Statistic::Presence, Band { min: least, max: f64::INFINITY, margin: least / 2.0 }));
    }
    responses
}

/// One threshold inside a bound, one on it, and one outside.
fn thresholds(bound: f64, side: f64, margin: f64, allowed: f64) -> [Threshold; THRESHOLDS] {
    // No value is below 0.
    let greatest_z = if side < 0.0 { 1.0 + bound / margin } else { f64::INFINITY };
    let outside = (0.5 + greatest_z / 2.0).clamp(1.5, 3.0);
    [0.25, 1.0, outside].map(|z| Threshold { value: bound + side * (z - 1.0) * margin, side, z, greatest_z, allowed })
}

/// Its margin is wide enough for validation's interval to fit inside.
fn share_at_most(max: f64) -> Band {
    Band { min: f64::NEG_INFINITY, max, margin: 7.5 * (max * (1.0 - max) / Tuning::FULL_VALIDATION as f64).sqrt() }
}

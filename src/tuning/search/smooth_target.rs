//! Targets restated as quantities that change smoothly with the genes, and so can be modelled.

use serde::{Deserialize, Serialize};

use crate::tuning::evaluate::{ProfileSamples, TargetSamples};
use crate::tuning::experiment::{Experiment, Tuning};
use crate::tuning::score::{Band, Goal, Target};
use crate::tuning::stats::{Confidence, Scale};

/// One modelled quantity, and what is wanted of it.
#[derive(Debug, Clone)]
pub struct SmoothTarget {
    pub objective: SmoothGoal,
    /// The target's weight over the largest.
    pub weight: f64,
    pub is_exact: bool,
    /// An index into the experiment's targets.
    target: usize,
    statistic: Statistic,
    scale: Scale,
    counts_per_unit: f64,
}

#[derive(Debug, Clone, Copy)]
pub enum SmoothGoal {
    Inside(Band),
    Towards(Goal),
}

#[derive(Debug, Clone, Copy)]
enum Statistic {
    /// A rate, a mean or an exact value.
    Mean,
    /// A percentile itself, which is modelled only for a goal.
    Percentile(f64),
    /// The share of values below a bound. A percentile jumps, as when a tenth of all warnings are 0, but "the 10th
    /// percentile is at least 0.6" says the same as "under 10% are below 0.6", and that share moves smoothly.
    Below(f64),
    /// The share of values above a bound.
    Above(f64),
    /// The share of episodes that give a value at all.
    Presence,
}

/// A smooth target's value in some episodes.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Measured {
    /// In its own unit.
    pub value: f64,
    pub samples: f64,
    /// The variance of `value`. It is not used for a share, whose variance follows from its value.
    variance: f64,
}

/// An exact value is treated as the mean of this many samples.
const EXACT: f64 = 1e6;

impl SmoothTarget {
    /// One or more for each target.
    pub fn all(experiment: &Experiment) -> Vec<Self> {
        let heaviest = experiment.targets.iter().map(|target| target.weight).fold(0.0, f64::max);
        let mut smooth_targets = Vec::new();
        for (at, target) in experiment.targets.iter().enumerate() {
            smooth_targets.extend(restate(target).into_iter().map(|(statistic, scale, objective)| Self {
                objective,
                weight: target.weight / heaviest,
                is_exact: target.metric.is_exact(),
                target: at,
                statistic,
                scale,
                counts_per_unit: target.metric.counts_per_unit(experiment.sim.step_rate()),
            }));
        }
        smooth_targets
    }

    /// The value that a model's scaled prediction stands for.
    pub fn value(&self, scaled: f64) -> f64 {
        self.scale.value(scaled)
    }

    /// `None` if there were no samples.
    pub fn read(&self, samples: &ProfileSamples) -> Option<Measured> {
        let (sample, episodes) = match &samples.targets[self.target] {
            TargetSamples::Exact(value) => {
                return value.map(|value| Measured { value, samples: EXACT, variance: 0.0 });
            }
            TargetSamples::Sampled { sample, episodes } => (sample, *episodes as f64),
        };
        let unit = self.counts_per_unit;
        let value = match self.statistic {
            Statistic::Presence => {
                return Some(Measured { value: sample.episodes as f64 / episodes, samples: episodes, variance: 0.0 });
            }
            _ if sample.count == 0 => return None,
            Statistic::Mean => sample.average() / unit,
            Statistic::Percentile(percent) => sample.percentile(percent, Confidence::USUAL).value? / unit,
            Statistic::Below(bound) => sample.share(|counts| f64::from(counts) / unit < bound),
            Statistic::Above(bound) => sample.share(|counts| f64::from(counts) / unit > bound),
        };
        Some(Measured { value, samples: sample.episodes as f64, variance: sample.variance_of_mean() / (unit * unit) })
    }

    /// Its scale, with the noise estimated from many measurements. One alone has too few episodes for that.
    pub fn scale_of(&self, measured: impl Iterator<Item = Measured>) -> Scale {
        let Scale::Log { .. } = self.scale else { return self.scale };
        let (noises, weights) =
            measured.fold((0.0, 0.0), |(noises, weights), Measured { value, samples, variance }| {
                (noises + samples * Scale::log_noise(value, variance, samples), weights + samples)
            });
        Scale::Log { noise: noises / f64::max(weights, 1.0) }
    }
}

fn restate(target: &Target) -> Vec<(Statistic, Scale, SmoothGoal)> {
    let scale = if target.metric.is_share() { Scale::Logit } else { Scale::Log { noise: 0.0 } };
    let share = |statistic, band| (statistic, Scale::Logit, SmoothGoal::Inside(band));
    let mut smooth_targets = match (target.goal, target.percentile) {
        (Some(goal), percent) => {
            vec![(percent.map_or(Statistic::Mean, Statistic::Percentile), scale, SmoothGoal::Towards(goal))]
        }
        (None, Some(percent)) => {
            let below = target.min.map(|min| share(Statistic::Below(min), share_at_most(percent / 100.0)));
            let above = target.max.map(|max| share(Statistic::Above(max), share_at_most(1.0 - percent / 100.0)));
            below.into_iter().chain(above).collect()
        }
        (None, None) if target.metric.is_rate() => vec![share(Statistic::Mean, rate_band(target))],
        (None, None) => vec![(Statistic::Mean, scale, SmoothGoal::Inside(Band::of(target)))],
    };
    if target.metric.is_occasional() {
        // A target with too few samples is missed. This also gives a slope out of a region with no samples.
        let least = 2.0 * Target::MIN_SAMPLES as f64 / Tuning::FULL_VALIDATION as f64;
        smooth_targets.push(share(Statistic::Presence, Band { min: least, max: f64::INFINITY, margin: least / 2.0 }));
    }
    smooth_targets
}

/// A margin inside a one-sided band that is wide enough for validation's interval to fit inside too.
fn safe_margin(share: f64) -> f64 {
    5.0 * (share * (1.0 - share) / Tuning::FULL_VALIDATION as f64).sqrt()
}

fn share_at_most(max: f64) -> Band {
    Band { min: f64::NEG_INFINITY, max, margin: 1.5 * safe_margin(max) }
}

fn rate_band(target: &Target) -> Band {
    let band = Band::of(target);
    match target.min.xor(target.max) {
        Some(bound) => Band { margin: band.margin.max(safe_margin(bound)), ..band },
        None => band,
    }
}

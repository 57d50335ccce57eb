//! Targets restated as quantities that change smoothly with the genes, and so can be modelled.

use crate::tuning::evaluate::{Reading, Scorecard};
use crate::tuning::experiment::{Experiment, Tuning};
use crate::tuning::score::{Band, Goal, Target};
use crate::tuning::stats::{Confidence, Difference};

/// One modelled quantity, and what is wanted of it.
#[derive(Debug, Clone)]
pub struct Gauge {
    pub aim: Aim,
    /// The target's weight over the largest.
    pub weight: f64,
    pub is_exact: bool,
    /// An index into the experiment's targets.
    target: usize,
    quantity: Quantity,
    scale: Scale,
    counts_per_unit: f64,
}

#[derive(Debug, Clone, Copy)]
pub enum Aim {
    Inside(Band),
    Towards(Goal),
}

#[derive(Debug, Clone, Copy)]
enum Quantity {
    /// A rate, a mean or an exact value.
    Mean,
    /// Only for a goal.
    Percentile(f64),
    /// The share of values below a bound. A percentile jumps, as when a tenth of all warnings are 0, but "the 10th
    /// percentile is at least 0.6" says the same as "under 10% are below 0.6", and that share moves smoothly.
    Below(f64),
    /// The share of values above a bound.
    Above(f64),
    /// The share of episodes that give a value at all.
    Presence,
}

/// On these scales, effects roughly add up, and no prediction is impossible.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Scale {
    Logit,
    Log,
}

/// A gauge's value in some episodes.
#[derive(Debug, Clone, Copy)]
pub struct Measured {
    /// On the gauge's scale.
    pub level: f64,
    /// Of `level`.
    pub variance: f64,
    /// In its own unit.
    pub value: f64,
    samples: f64,
}

/// An exact value is treated as the mean of this many samples.
const EXACT: f64 = 1e6;
/// Added before taking a logarithm, so that 0 has one.
const LOG_OFFSET: f64 = 0.1;

impl Gauge {
    /// One or more for each target.
    pub fn all(experiment: &Experiment) -> Vec<Self> {
        let heaviest = experiment.targets.iter().map(|target| target.weight).fold(0.0, f64::max);
        let mut gauges = Vec::new();
        for (at, target) in experiment.targets.iter().enumerate() {
            gauges.extend(restate(target).into_iter().map(|(quantity, scale, aim)| Self {
                aim,
                weight: target.weight / heaviest,
                is_exact: target.metric.is_exact(),
                target: at,
                quantity,
                scale,
                counts_per_unit: target.metric.counts_per_unit(experiment.sim.tick_rate),
            }));
        }
        gauges
    }

    /// The value at a level.
    pub fn value(&self, level: f64) -> f64 {
        match self.scale {
            Scale::Logit => 1.0 / (1.0 + libm::exp(-level)),
            Scale::Log => libm::exp(level.min(30.0)) - LOG_OFFSET,
        }
    }

    /// `None` if there were no samples.
    pub fn read(&self, card: &Scorecard) -> Option<Measured> {
        let (sample, episodes) = match &card.0[self.target] {
            Reading::Exact(value) => return value.map(|value| self.measured(value, EXACT, 0.0)),
            Reading::Sampled { sample, episodes } => (sample, *episodes as f64),
        };
        let unit = self.counts_per_unit;
        let value = match self.quantity {
            Quantity::Presence => return Some(self.measured(sample.episodes() as f64 / episodes, episodes, 0.0)),
            _ if sample.count() == 0 => return None,
            Quantity::Mean => sample.average() / unit,
            Quantity::Percentile(percent) => sample.percentile(percent, Confidence::USUAL).value? / unit,
            Quantity::Below(bound) => sample.share(|counts| f64::from(counts) / unit < bound),
            Quantity::Above(bound) => sample.share(|counts| f64::from(counts) / unit > bound),
        };
        Some(self.measured(value, sample.episodes() as f64, sample.variance_of_mean() / (unit * unit)))
    }

    /// How the gauge differs within each pair of probes; `None` where one of the two had no samples.
    ///
    /// One probe has too few episodes to tell its own noise, or to take a logit of, so both come from all together.
    pub fn differences(&self, pairs: &[[&Scorecard; 2]]) -> Vec<Option<Difference>> {
        let pairs: Vec<_> = pairs.iter().map(|&[from, to]| self.read(from).zip(self.read(to))).collect();
        let probes = || pairs.iter().flatten().flat_map(|(from, to)| [from, to]);
        let samples: f64 = probes().map(|probe| probe.samples).sum();
        let pooled = |of: fn(&Measured) -> f64| probes().map(|probe| of(probe) * probe.samples).sum::<f64>() / samples;

        let share = smoothed(pooled(|probe| probe.value), samples);
        let slope = 1.0 / (share * (1.0 - share));
        let variance_of_one = match self.scale {
            Scale::Logit => slope,
            Scale::Log => pooled(|probe| probe.variance * probe.samples),
        };
        let difference = |(from, to): (Measured, Measured)| Difference {
            change: if self.scale == Scale::Logit { slope * (to.value - from.value) } else { to.level - from.level },
            variance: variance_of_one * (1.0 / from.samples + 1.0 / to.samples),
        };
        pairs.iter().map(|pair| pair.map(difference)).collect()
    }

    /// A share's variance follows from its value; any other's must be given.
    fn measured(&self, value: f64, samples: f64, variance: f64) -> Measured {
        let (level, variance) = match self.scale {
            Scale::Logit => {
                let share = smoothed(value, samples);
                (logit(share), 1.0 / (samples * share * (1.0 - share)))
            }
            Scale::Log => {
                let lifted = value.max(0.0) + LOG_OFFSET;
                // A handful of samples can agree by chance.
                (libm::log(lifted), variance / (lifted * lifted) + 1.0 / (samples * samples))
            }
        };
        Measured { level, variance, value, samples }
    }
}

fn restate(target: &Target) -> Vec<(Quantity, Scale, Aim)> {
    let scale = if target.metric.is_share() { Scale::Logit } else { Scale::Log };
    let share = |quantity, band| (quantity, Scale::Logit, Aim::Inside(band));
    let mut gauges = match (target.goal, target.percentile) {
        (Some(goal), percent) => {
            vec![(percent.map_or(Quantity::Mean, Quantity::Percentile), scale, Aim::Towards(goal))]
        }
        (None, Some(percent)) => {
            let below = target.min.map(|min| share(Quantity::Below(min), share_at_most(percent / 100.0)));
            let above = target.max.map(|max| share(Quantity::Above(max), share_at_most(1.0 - percent / 100.0)));
            below.into_iter().chain(above).collect()
        }
        (None, None) if target.metric.is_rate() => vec![share(Quantity::Mean, rate_band(target))],
        (None, None) => vec![(Quantity::Mean, scale, Aim::Inside(Band::of(target)))],
    };
    if target.metric.is_occasional() {
        // Too few samples miss a target. This also shows the way out of a region that gives none.
        let least = 2.0 * Target::MIN_SAMPLES as f64 / Tuning::FULL_VALIDATION as f64;
        gauges.push(share(Quantity::Presence, Band { min: least, max: f64::INFINITY, margin: least / 2.0 }));
    }
    gauges
}

/// Far enough inside a lone bound that validation's interval will be inside too.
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

/// Keeps a share off 0 and 1, by adding half a sample to each side.
fn smoothed(share: f64, samples: f64) -> f64 {
    (share.clamp(0.0, 1.0) * samples + 0.5) / (samples + 1.0)
}

fn logit(share: f64) -> f64 {
    libm::log(share / (1.0 - share))
}

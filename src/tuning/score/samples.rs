//! From outcomes to estimates.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::metric::Metric;
use super::target::Target;
use crate::tuning::stats::{Confidence, Estimate, Samples};
use crate::world::{Outcome, Sim};

/// The samples of every metric that episodes give. Durations stay in whole steps until they are estimated.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct MetricSamples(BTreeMap<Metric, Samples>);

impl MetricSamples {
    /// Only a metric of which one of `targets` is a percentile keeps its distribution. In steps, nearly every long
    /// episode has a length of its own, so keeping them all would take memory and time for each episode.
    pub fn add(&mut self, outcome: &Outcome, sim: &Sim, targets: &[Target]) {
        let mut add = |metric: Metric, values: &[u32]| {
            let sample = self.0.entry(metric).or_default();
            let is_ranked = targets.iter().any(|target| target.metric == metric && target.percentile.is_some());
            if is_ranked { sample.add(values) } else { sample.add_unranked(values) }
        };
        for &metric in Metric::ALL {
            metric.read(outcome, sim, |values| add(metric, values));
        }
        for (name, values) in &outcome.custom {
            let metric = Metric::stored(name).expect("an outcome holds only the names of registered metrics");
            add(metric, values);
        }
    }

    /// Adds the episodes of another tally.
    pub fn merge(&mut self, other: &Self) {
        other.0.iter().for_each(|(&metric, sample)| self.0.entry(metric).or_default().merge(sample));
    }

    /// One metric's values in several tallies together.
    pub fn pool<'a>(tallies: impl IntoIterator<Item = &'a Self>, metric: Metric) -> Samples {
        Samples::pool(tallies.into_iter().filter_map(|tally| tally.0.get(&metric)))
    }
}

/// A metric's rate, mean or percentile, in its own unit.
pub fn estimate(sample: &Samples, metric: Metric, percentile: Option<f64>, step_rate: u32) -> Estimate {
    estimate_at(sample, metric, percentile, step_rate, Confidence::USUAL)
}

/// The same with an interval of another confidence than 95%.
pub fn estimate_at(
    sample: &Samples,
    metric: Metric,
    percentile: Option<f64>,
    step_rate: u32,
    confidence: Confidence,
) -> Estimate {
    let counted = match percentile {
        Some(percent) => sample.percentile(percent, confidence),
        None if metric.is_rate() => sample.rate(confidence),
        None => sample.mean(confidence),
    };
    let estimate = counted.divided_by(metric.counts_per_unit(step_rate));
    // The interval of a mean knows nothing of a share's upper limit.
    Estimate { high: estimate.high.map(|high| if metric.is_share() { high.min(1.0) } else { high }), ..estimate }
}

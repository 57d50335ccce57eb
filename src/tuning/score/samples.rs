//! From outcomes to estimates.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::metric::Metric;
use super::target::Target;
use crate::tuning::stats::{Confidence, Estimate, SampleSummary};
use crate::world::{Outcome, Sim};

/// The samples of every metric that episodes give. Durations stay in whole steps until they are estimated.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct MetricSamples(BTreeMap<Metric, SampleSummary>);

impl MetricSamples {
    /// Adds one episode. A metric keeps its whole distribution only if a target asks for a percentile of it, because
    /// nearly every long episode has a different length, and a histogram would grow with each one.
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

    /// Adds the episodes of another set of samples.
    pub fn merge(&mut self, other: &Self) {
        other.0.iter().for_each(|(&metric, sample)| self.0.entry(metric).or_default().merge(sample));
    }

    /// One metric's values in several sets of samples together.
    pub fn pool<'a>(by_pairing: impl IntoIterator<Item = &'a Self>, metric: Metric) -> SampleSummary {
        SampleSummary::pool(by_pairing.into_iter().filter_map(|samples| samples.0.get(&metric)))
    }
}

impl Target {
    /// Its rate, mean or percentile, in its metric's unit.
    pub(in crate::tuning) fn estimate(&self, sample: &SampleSummary, sim: &Sim, confidence: Confidence) -> Estimate {
        let metric = self.metric;
        let counted = match self.percentile {
            Some(percent) => sample.percentile(percent, confidence),
            None if metric.is_rate() => sample.rate(confidence),
            None if metric == Metric::Attempts => sample.attempts(confidence),
            None => sample.mean(confidence),
        };
        let estimate = counted.divided_by(metric.counts_per_unit(sim.step_rate()));
        // The interval of a mean knows nothing of a share's upper limit.
        Estimate { high: estimate.high.map(|high| if metric.is_share() { high.min(1.0) } else { high }), ..estimate }
    }
}

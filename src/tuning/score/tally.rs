//! From outcomes to estimates.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::metric::Metric;
use crate::tuning::stats::{Estimate, Sample};
use crate::world::{Ending, Outcome};

/// The samples of every metric that episodes give. Durations stay in whole ticks until they are estimated.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally(BTreeMap<Metric, Sample>);

impl Tally {
    pub fn add(&mut self, outcome: &Outcome) {
        let ended = |ending| [u32::from(outcome.ending == ending)];
        let mut add = |metric, values: &[u32]| self.0.entry(metric).or_default().add(values);
        add(Metric::CatchRate, &ended(Ending::Caught));
        add(Metric::GhostRate, &ended(Ending::Ghost));
        add(Metric::GetawayRate, &ended(Ending::Getaway));
        add(Metric::TimeoutRate, &ended(Ending::Timeout));
        add(Metric::ChaseTime, &outcome.chase_ticks);
        add(Metric::WarningTime, outcome.warning_ticks.as_slice());
        add(Metric::EpisodeTime, &[outcome.ticks]);
        add(Metric::Chases, &[outcome.chase_ticks.len() as u32]);
    }

    /// Adds the episodes of another tally.
    pub fn merge(&mut self, other: &Self) {
        other.0.iter().for_each(|(&metric, sample)| self.0.entry(metric).or_default().merge(sample));
    }

    /// One metric's values in several tallies together.
    pub fn pool<'a>(tallies: impl IntoIterator<Item = &'a Self>, metric: Metric) -> Sample {
        let mut pooled = Sample::default();
        tallies.into_iter().filter_map(|tally| tally.0.get(&metric)).for_each(|sample| pooled.merge(sample));
        pooled
    }
}

/// A metric's rate, mean or percentile, in its own unit.
pub fn estimate(sample: &Sample, metric: Metric, percentile: Option<f64>, tick_rate: u32) -> Estimate {
    let counted = match percentile {
        Some(percent) => sample.percentile(percent),
        None if metric.is_rate() => sample.rate(),
        None => sample.mean(),
    };
    counted.divided_by(metric.counts_per_unit(tick_rate))
}

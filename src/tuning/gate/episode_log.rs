//! The outcome of each episode of one intruder on one level, in as much detail as the targets need.

use std::collections::BTreeMap;

use super::rules::BLOCK;
use crate::tuning::score::{Metric, Target};
use crate::tuning::stats::Total;
use crate::world::{Ending, Outcome, Sim};

/// The episodes of one intruder on one level, from number 0.
#[derive(Debug, Clone, PartialEq)]
pub struct EpisodeLog {
    pub level: String,
    pub intruder: String,
    /// Every built-in rate is read from these.
    pub endings: Vec<Ending>,
    /// The other metrics that some target reads here.
    pub columns: BTreeMap<Metric, Column>,
}

/// One metric's values. Durations are in steps.
#[derive(Debug, Clone, PartialEq)]
pub enum Column {
    /// The values of each episode.
    Episodes(Vec<Vec<u32>>),
    /// The sum and the count for each block of episodes. The difference of two sums is the sum of the pairs'
    /// differences, so a mean loses none of its pairing.
    Blocks(Vec<[u64; 2]>),
}

impl EpisodeLog {
    /// Episodes in a block. Stored baselines depend on it.
    pub const BLOCK: usize = BLOCK as usize;

    pub(super) fn new(level: &str, intruder: &str, targets: &[Target]) -> Self {
        let readers =
            targets.iter().filter(|target| target.counts(level, intruder) && target.metric.ending().is_none());
        let columns = readers.map(|target| (target.metric, Column::Episodes(Vec::new()))).collect();
        Self { level: level.to_owned(), intruder: intruder.to_owned(), endings: Vec::new(), columns }
    }

    pub(super) fn add(&mut self, outcome: &Outcome, sim: &Sim) {
        self.endings.push(outcome.ending);
        for (metric, column) in &mut self.columns {
            if let Column::Episodes(episodes) = column {
                metric.read(outcome, sim, |values| episodes.push(values.to_vec()));
            }
        }
    }

    /// Shrinks columns to sums by block. Percentiles and rates keep their episodes, which are compared one by one.
    pub(super) fn condense(&mut self, targets: &[Target]) {
        for (&metric, column) in &mut self.columns {
            let mut readers = targets.iter().filter(|target| target.counts(&self.level, &self.intruder));
            if !metric.is_rate() && !readers.any(|target| target.metric == metric && target.percentile.is_some()) {
                *column = Column::Blocks(column.blocks());
            }
        }
    }

    pub(super) fn counts_for(&self, target: &Target) -> bool {
        target.counts(&self.level, &self.intruder)
    }

    pub(super) fn is_pair_of(&self, other: &Self) -> bool {
        (&self.level, &self.intruder) == (&other.level, &other.intruder)
    }

    /// Whether it holds what a target needs.
    pub(super) fn serves(&self, target: &Target) -> bool {
        match self.columns.get(&target.metric) {
            Some(Column::Episodes(_)) => true,
            Some(Column::Blocks(_)) => target.percentile.is_none() && !target.metric.is_rate(),
            None => target.metric.ending().is_some(),
        }
    }

    /// For each episode, whether it counts towards a rate.
    pub(super) fn hits(&self, rate: Metric) -> impl Iterator<Item = bool> {
        let custom = self.episodes(rate);
        self.endings.iter().enumerate().map(move |(at, &ending)| match rate.ending() {
            Some(counted) => counted == ending,
            None => custom.get(at).is_some_and(|values| values == &[1]),
        })
    }

    /// Each episode's values, if they were kept.
    pub(super) fn episodes(&self, metric: Metric) -> &[Vec<u32>] {
        match self.columns.get(&metric) {
            Some(Column::Episodes(episodes)) => episodes,
            _ => &[],
        }
    }

    /// Each block's values in the metric's unit.
    pub(super) fn blocks(&self, metric: Metric, step_rate: u32) -> impl Iterator<Item = Total> {
        let scale = metric.counts_per_unit(step_rate);
        let blocks = self.columns.get(&metric).map(Column::blocks).unwrap_or_default();
        blocks.into_iter().map(move |[sum, count]| Total { sum: sum as f64 / scale, count: count as f64 })
    }
}

impl Column {
    fn blocks(&self) -> Vec<[u64; 2]> {
        let add = |[sum, count]: [u64; 2], &value: &u32| [sum + u64::from(value), count + 1];
        match self {
            Self::Blocks(blocks) => blocks.clone(),
            Self::Episodes(episodes) => {
                episodes.chunks(EpisodeLog::BLOCK).map(|block| block.iter().flatten().fold([0, 0], add)).collect()
            }
        }
    }
}

//! How a profile once played, kept for later comparison.

use serde::{Deserialize, Serialize};

use super::ledger::Ledger;
use crate::tuning::experiment::Experiment;
use crate::tuning::score::Target;

/// The outcomes that a [`Gate`](super::Gate) saw. They are outcomes and not inputs, so they can be compared with
/// after the simulator that played them is gone.
#[derive(Debug, Clone, PartialEq)]
pub struct GateRecord {
    pub(crate) seed: u64,
    pub(crate) tick_rate: u32,
    /// How many of the ledgers' durations make a second.
    pub(crate) step_rate: u32,
    /// In each ledger.
    pub(crate) episodes: u64,
    pub(crate) targets: Vec<RecordedTarget>,
    pub(crate) ledgers: Vec<Ledger>,
}

/// A target as it stood.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct RecordedTarget {
    pub name: String,
    /// The metric and all that narrows it. The band is no part of it.
    pub measures: String,
    pub value: Option<f64>,
}

impl RecordedTarget {
    /// A name that now stands for another measurement is not the same target.
    pub fn is(&self, target: &Target) -> bool {
        self.name == target.name && self.measures == target.default_name()
    }
}

impl GateRecord {
    /// The seed of its episodes.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// A target that it lists and has no outcomes for, which only a damaged record can have.
    pub(crate) fn gap<'a>(&self, experiment: &'a Experiment) -> Option<&'a Target> {
        experiment.targets.iter().find(|target| match self.find(target) {
            None => false,
            Some(recorded) if target.metric.is_exact() => recorded.value.is_none(),
            Some(_) => {
                let mut ledgers = self.ledgers.iter().filter(|ledger| ledger.counts_for(target)).peekable();
                ledgers.peek().is_none() || !ledgers.all(|ledger| ledger.serves(target))
            }
        })
    }

    pub(super) fn find(&self, target: &Target) -> Option<&RecordedTarget> {
        self.targets.iter().find(|recorded| recorded.is(target))
    }
}

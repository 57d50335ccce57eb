//! How a profile once played, kept for later comparison.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::episode_log::EpisodeLog;
use crate::tuning::experiment::Experiment;
use crate::tuning::score::{Metric, Target};

/// The outcomes that a [`Gate`](super::Gate) saw. They are outcomes and not inputs, so they can be compared with
/// after the simulator that played them is gone.
#[derive(Debug, Clone, PartialEq)]
pub struct GateRecord {
    pub(crate) seed: u64,
    pub(crate) tick_rate: u32,
    /// How many of the logs' durations make a second.
    pub(crate) step_rate: u32,
    /// In each log.
    pub(crate) episodes: u64,
    pub(crate) targets: Vec<RecordedTarget>,
    pub(crate) logs: Vec<EpisodeLog>,
}

/// A target as it stood.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct RecordedTarget {
    pub name: String,
    /// The metric and all that narrows it. The band is no part of it.
    pub measures: String,
    pub value: Option<f64>,
    /// For `solvable_rate`: by level, a `1` for each moment that was solved and a `0` for each other.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub moments: BTreeMap<String, String>,
}

impl RecordedTarget {
    /// Whether it records this target. The name is not enough, since it may now stand for another measurement.
    pub fn is(&self, target: &Target) -> bool {
        self.name == target.name && self.measures == target.default_name()
    }
}

impl GateRecord {
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// A target that it lists and has no outcomes for, which only a damaged record can have.
    pub(crate) fn gap<'a>(&self, experiment: &'a Experiment) -> Option<&'a Target> {
        experiment.targets.iter().find(|target| match self.find(target) {
            None => false,
            Some(recorded) if target.metric.is_exact() => recorded.value.is_none(),
            Some(recorded) if target.metric == Metric::SolvableRate => {
                let is_sound = |marks: &String| !marks.is_empty() && marks.bytes().all(|mark| b"01".contains(&mark));
                recorded.moments.is_empty() || !recorded.moments.values().all(is_sound)
            }
            Some(_) => {
                let mut logs = self.logs.iter().filter(|log| log.counts_for(target)).peekable();
                logs.peek().is_none() || !logs.all(|log| log.serves(target))
            }
        })
    }

    pub(super) fn find(&self, target: &Target) -> Option<&RecordedTarget> {
        self.targets.iter().find(|recorded| recorded.is(target))
    }
}

//! The report on one profile. Its serialised form is a public file format.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::tuning::score::{Goal, Metric, Target, Verdict};
use crate::tuning::stats::Estimate;

/// The rate or mean of every built-in metric that episodes give, and of each custom one that has a target.
pub type Estimates = BTreeMap<Metric, Estimate>;

/// For each holdout level, the targets that are asked of any level.
pub type Holdouts = BTreeMap<String, Vec<TargetResult>>;

/// How a profile plays, as `eval --json` prints it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Evaluation {
    /// The version of this layout.
    pub format: u32,
    /// The simulator's [`SIM_VERSION`](crate::world::SIM_VERSION).
    pub sim_version: u32,
    /// The real game that played the episodes; `None` if the simulator did.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) game: Option<PlayedBy>,
    /// The experiment's seed.
    pub seed: u64,
    /// Episodes played, holdout levels included.
    pub episodes: u64,
    /// The sum of each episode's ticks times its guards.
    pub guard_ticks: u64,
    /// A hash of every outcome, in hexadecimal.
    pub signature: String,
    /// The loss of the targets' values.
    pub loss: f64,
    /// By intruder, pooled over all but the holdout levels.
    pub intruders: BTreeMap<String, Estimates>,
    /// By level and then by intruder, holdout levels included. A level with checkpoints has an entry for each section,
    /// and one that pools them.
    pub levels: BTreeMap<String, BTreeMap<String, Estimates>>,
    /// Which of `levels` count towards no target.
    pub holdout_levels: Vec<String>,
    /// In the experiment's order.
    pub targets: Vec<TargetResult>,
}

impl Evaluation {
    /// The `format` that this version writes.
    pub const FORMAT: u32 = 1;

    /// Whether some target has the verdict `missed`.
    pub(crate) fn misses_a_target(&self) -> bool {
        self.targets.iter().any(|target| target.verdict == Verdict::Missed)
    }

    /// Whether every target's value is inside its band.
    pub(crate) fn is_inside(&self) -> bool {
        !self.targets.iter().any(TargetResult::is_outside)
    }
}

/// Which figures of an evaluation a real game gave.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlayedBy {
    pub name: String,
    /// The targets that need no episode, whose values the simulator worked out. Every other figure is the game's.
    pub simulated_targets: Vec<String>,
}

impl PlayedBy {
    pub(super) fn new(name: &str, targets: &[Target]) -> Self {
        let simulated = targets.iter().filter(|target| !target.metric.has_intruder());
        Self { name: name.to_owned(), simulated_targets: simulated.map(|target| target.name.clone()).collect() }
    }
}

/// How one target fared.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TargetResult {
    /// The target's name.
    pub name: String,
    /// What was measured.
    pub metric: Metric,
    /// The band's lower edge.
    pub min: Option<f64>,
    /// The band's upper edge.
    pub max: Option<f64>,
    /// Instead of a band.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) goal: Option<Goal>,
    /// What was found.
    #[serde(flatten)]
    pub estimate: Estimate,
    /// How that lies against the band.
    pub verdict: Verdict,
}

impl TargetResult {
    pub(in crate::tuning) fn new(target: &Target, estimate: Estimate) -> Self {
        let Target { metric, min, max, goal, .. } = *target;
        Self { name: target.name.clone(), metric, min, max, goal, estimate, verdict: target.verdict(&estimate) }
    }

    /// Whether its value, whatever the interval, is outside the band, or there are too few samples to have one.
    pub(crate) fn is_outside(&self) -> bool {
        let holds = |value| self.min.is_none_or(|min| min <= value) && self.max.is_none_or(|max| value <= max);
        self.verdict == Verdict::Missed || !self.estimate.value.is_some_and(holds)
    }

    /// Whether it is outside a band that it was inside `before`.
    pub(crate) fn has_left_band(&self, before: &Self) -> bool {
        self.is_outside() && !before.is_outside()
    }
}

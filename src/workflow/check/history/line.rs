//! What a history keeps of one check.

use serde::{Deserialize, Serialize};

use crate::tuning::{ShiftVerdict, TargetResult};
use crate::workflow::check::hashes::InputHashes;
use crate::workflow::check::result::{CheckResult, Checked, CheckedTarget};
use crate::workflow::check::subject::CheckSubject;

pub const FORMAT: u64 = 1;

#[derive(Debug, Serialize, Deserialize)]
pub struct HistoryLine {
    /// These two come first, and tell a history from any other file.
    format: u64,
    pub commit: String,
    pub sim_version: u32,
    pub passed: bool,
    pub experiments: Vec<HistoryEntry>,
}

/// One experiment or tier at one commit.
#[derive(Debug, Serialize, Deserialize)]
pub struct HistoryEntry {
    #[serde(flatten)]
    pub subject: CheckSubject,
    seed: u64,
    episodes: u64,
    pub loss: f64,
    pub inputs: InputHashes,
    /// The inputs that differ from the baseline's, in words, if there was one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub changed: Option<Vec<String>>,
    pub targets: Vec<HistoryPoint>,
}

/// One target at one commit.
#[derive(Debug, Serialize, Deserialize)]
pub struct HistoryPoint {
    /// With the 95% interval, whose width does not depend on what else was checked.
    #[serde(flatten)]
    pub result: TargetResult,
    /// The wider interval that gave the verdict. Lines of `sim_version` 2 lack it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub corrected: Option<[f64; 2]>,
    pub tolerance: f64,
    /// Against the baseline of that check, if it had one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shift: Option<ShiftVerdict>,
    /// The value that `shift` is measured from. Lines of `sim_version` 2 lack it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub baseline: Option<f64>,
}

impl HistoryLine {
    pub fn new(commit: &str, result: &CheckResult) -> Self {
        let entry = |checked: &Checked| HistoryEntry {
            subject: checked.subject.clone(),
            seed: checked.seed,
            episodes: checked.episodes,
            loss: checked.loss,
            inputs: checked.inputs.clone(),
            changed: checked.changed.as_ref().map(|changed| changed.iter().map(ToString::to_string).collect()),
            targets: checked.targets.iter().map(HistoryPoint::new).collect(),
        };
        Self {
            format: FORMAT,
            commit: commit.to_owned(),
            sim_version: result.sim_version,
            passed: result.passed,
            experiments: result.experiments.iter().map(entry).collect(),
        }
    }
}

impl HistoryPoint {
    fn new(CheckedTarget { judged, .. }: &CheckedTarget) -> Self {
        let mut result = judged.result.clone();
        [result.estimate.low, result.estimate.high] = [0, 1].map(|end| Some(judged.interval_95?[end]));
        let (estimate, shift) = (judged.result.estimate, judged.shift.as_ref());
        Self {
            result,
            corrected: estimate.low.zip(estimate.high).map(Into::into),
            tolerance: judged.tolerance,
            shift: shift.map(|shift| shift.verdict),
            baseline: shift.and_then(|shift| shift.before),
        }
    }

    pub fn value(&self) -> Option<f64> {
        self.result.estimate.value
    }

    /// Whether its check found it shifted from the baseline.
    pub fn is_flagged(&self) -> bool {
        self.shift == Some(ShiftVerdict::Shifted)
    }
}

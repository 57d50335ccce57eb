//! What a history keeps of one check.

use serde::{Deserialize, Serialize};

use crate::output::ci::inputs::Inputs;
use crate::output::ci::result::{CheckResult, Checked, CheckedTarget};
use crate::output::ci::subject::Subject;
use crate::tuning::{ShiftVerdict, TargetResult};

pub const FORMAT: u64 = 1;

#[derive(Debug, Serialize, Deserialize)]
pub struct Line {
    /// These two come first, and tell a history from any other file.
    format: u64,
    pub commit: String,
    pub sim_version: u32,
    pub passed: bool,
    pub experiments: Vec<Standing>,
}

/// One experiment or tier at one commit.
#[derive(Debug, Serialize, Deserialize)]
pub struct Standing {
    #[serde(flatten)]
    pub subject: Subject,
    seed: u64,
    episodes: u64,
    pub loss: f64,
    pub inputs: Inputs,
    pub targets: Vec<Point>,
}

/// One target at one commit.
#[derive(Debug, Serialize, Deserialize)]
pub struct Point {
    /// With the 95% interval, whose width does not depend on what else was checked.
    #[serde(flatten)]
    pub result: TargetResult,
    pub tolerance: f64,
    /// Against the baseline of that check, if it had one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shift: Option<ShiftVerdict>,
}

impl Line {
    pub fn new(commit: &str, result: &CheckResult) -> Self {
        let standing = |checked: &Checked| Standing {
            subject: checked.subject.clone(),
            seed: checked.seed,
            episodes: checked.episodes,
            loss: checked.loss,
            inputs: checked.inputs.clone(),
            targets: checked.targets.iter().map(Point::new).collect(),
        };
        Self {
            format: FORMAT,
            commit: commit.to_owned(),
            sim_version: result.sim_version,
            passed: result.passed,
            experiments: result.experiments.iter().map(standing).collect(),
        }
    }
}

impl Point {
    fn new(CheckedTarget { judged, .. }: &CheckedTarget) -> Self {
        let mut result = judged.result.clone();
        [result.estimate.low, result.estimate.high] = [0, 1].map(|end| Some(judged.interval_95?[end]));
        Self { result, tolerance: judged.tolerance, shift: judged.shift.as_ref().map(|shift| shift.verdict) }
    }
}

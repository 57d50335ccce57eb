//! What a check is asked to do.

use std::path::PathBuf;

use super::result::CheckResult;
use crate::input::{Overrides, is_same_file};
use crate::tuning::GateRules;

/// The options of `guardtune check`.
#[derive(Debug, Clone, Default)]
pub struct CheckOptions {
    /// What to change in every experiment. Its `tuned` profile is preferred whatever this says.
    pub overrides: Overrides,
    /// The cap and the tolerances.
    pub rules: GateRules,
    /// Whether what stays unclear fails.
    pub strict: bool,
    pub baseline: Option<PathBuf>,
    pub save_baseline: Option<PathBuf>,
    pub junit: Option<PathBuf>,
    /// Where to write a summary in Markdown.
    pub markdown: Option<PathBuf>,
    /// A folder for the files of benchmark trackers.
    pub benchmark_dir: Option<PathBuf>,
    /// A folder for replays of episodes that end differently than in the baseline.
    pub replays: Option<PathBuf>,
    /// A history to add a line to, and the commit that the line is for.
    pub history: Option<(PathBuf, String)>,
}

impl CheckOptions {
    /// Whether saving would replace the baseline that `result` failed against, so that a second try would pass.
    pub fn keeps_baseline(&self, result: &CheckResult) -> bool {
        let both = self.baseline.as_ref().zip(self.save_baseline.as_ref());
        !result.passed && both.is_some_and(|(read, saved)| is_same_file(read, saved))
    }
}

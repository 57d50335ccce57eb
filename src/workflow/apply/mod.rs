//! Putting a run's result into the experiment's `tuned` file, and its patrols beside the levels.

mod files;
mod incumbent;
mod patrols;
mod verdicts;

pub use files::TunedFiles;
pub(super) use verdicts::{missed_now, missed_targets, missed_when_applied};

//! `check`: judging experiments for continuous integration, with its baselines, histories and reports.

mod baseline;
mod benchmarks;
mod flips;
mod hashes;
mod history;
mod junit;
mod load;
mod markdown;
mod names;
mod options;
mod outputs;
mod result;
mod run;
mod subject;
mod wording;

pub use history::report_history;
pub use options::CheckOptions;
pub use result::{CheckResult, Checked, CheckedTarget};
pub use run::Check;

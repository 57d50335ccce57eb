//! What `check` writes and reads back: baselines, histories, and results for people and for CI services.
//!
//! Each of these uses only those after it: `history`, `benchmarks`, `junit`, `markdown`, `flips`, `wording`, `result`,
//! `baseline`, `inputs`, `subject`.

mod baseline;
mod benchmarks;
mod flips;
mod history;
mod inputs;
mod junit;
mod markdown;
mod result;
mod subject;
mod wording;

pub(crate) use baseline::Baseline;
pub(crate) use benchmarks::BENCHMARK_FILES;
pub(crate) use flips::flipped_replays;
pub(crate) use history::{HistoryFile, history_page};
pub use inputs::{InputChange, InputChangeKind};
pub(crate) use junit::write_junit_error;
pub(super) use markdown::text as markdown_text;
pub(crate) use markdown::write_markdown_error;
pub use result::{CheckResult, Checked, CheckedTarget};
pub use subject::CheckSubject;

//! `study`: every variant of some experiments, tuned on many seeds and compared, and the folder that holds the results.

mod charts;
mod earlier;
mod files;
mod findings;
mod folder;
mod gather;
mod manifest;
mod page;
mod plan;
mod shard;
mod summary;
mod tables;
mod task;

pub(super) use folder::StudyFolder;
pub use plan::{Study, StudyRun, StudySummary};
pub use shard::Shard;
pub use task::perform_task;

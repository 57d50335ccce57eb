//! Studies: every variant of some experiments, tuned on many seeds and compared.

mod plan;
mod shard;
mod task;

pub use plan::{Study, StudyRun, StudySummary};
pub use shard::Shard;
pub use task::perform_task;

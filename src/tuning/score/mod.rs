//! Metrics, the targets set on them, and the loss.

mod loss;
mod metric;
mod tally;
mod target;

pub(super) use loss::Band;
pub use loss::loss;
pub use metric::Metric;
pub(super) use tally::{Tally, estimate};
pub use target::{Goal, Target, Verdict};

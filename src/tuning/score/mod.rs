//! Metrics, the targets set on them, and the loss.

mod custom;
mod loss;
mod metric;
mod samples;
mod target;

pub use custom::CustomMetric;
pub(super) use custom::check_name;
pub use loss::loss;
pub(super) use loss::{Band, UNMEASURED, all_inside, band_loss, shortfall};
pub use metric::Metric;
pub(super) use samples::MetricSamples;
pub use target::{Goal, Target, Verdict};

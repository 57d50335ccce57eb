//! Everything that a run depends on.

mod definition;
mod settings;
mod targets;
mod tier;

pub use definition::Experiment;
pub use settings::Tuning;
pub use targets::{Each, Trend};

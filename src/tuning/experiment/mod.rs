//! Everything that a run depends on.

mod definition;
mod patrols;
mod settings;
mod targets;
mod tier;

pub use definition::Experiment;
pub use patrols::{PatrolPart, PatrolSettings};
pub use settings::Tuning;
pub use targets::{Each, Trend};

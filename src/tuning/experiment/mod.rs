//! Everything that a run depends on.

mod definition;
mod settings;

pub use definition::{Each, Experiment};
pub use settings::Tuning;

//! Everything that a run depends on.

mod definition;
mod settings;
mod tier;

pub use definition::{Each, Experiment};
pub use settings::Tuning;

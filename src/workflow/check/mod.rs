//! Judging experiments for continuous integration.

mod names;
mod options;
mod outputs;
mod plan;
mod run;

pub use options::CheckOptions;
pub use run::Check;

//! The search, as a state that can be saved between any two steps.

mod explore;
mod forecast;
mod gauge;
mod generation;
mod plan;
mod record;
mod refine;
mod state;
mod validate;

pub use record::{GeneResult, GenomeRow, HistoryRow, Phase, Progress, RunResult, Summary};
pub use state::Search;

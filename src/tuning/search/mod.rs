//! The search, as a state that can be saved between any two steps.

mod record;

pub use record::{GeneResult, GenomeRow, HistoryRow, Phase, Progress, RunResult, Summary};

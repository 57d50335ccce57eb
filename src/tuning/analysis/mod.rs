//! What the genes do, what could go wrong, and why targets were missed.

mod budget;
mod comparison;
mod conflicts;
mod context;
mod effects;
mod findings;
mod level_warnings;
mod moves;
mod obstacles;
mod probes;
mod robustness;
mod state;
mod unpinned;
mod warnings;
mod words;

pub(super) use budget::AnalysisBudget;
pub use comparison::is_measurably_worse;
pub(super) use comparison::{same_outcomes, worse_than_start};
pub(super) use context::{AnalysisContext, Shortlist};
pub(super) use effects::SPAN;
#[cfg(test)]
pub use findings::{Cause, End, Scenario};
pub use findings::{
    Conflict, Findings, GeneEffect, GeneMove, TargetEffect, UnpinnedGene, Variation, Warning, WarningCode,
};
pub(super) use level_warnings::level_warnings;
pub(super) use state::Analysis;
pub(super) use words::listed;

//! What the genes do, what could go wrong, and why targets were missed.

mod best_for_target;
mod budget;
mod conflicts;
mod context;
mod effects;
mod findings;
mod level_warnings;
mod moves;
mod probes;
mod robustness;
mod state;
mod warnings;
mod words;
mod worse_than_start;

pub(super) use best_for_target::BestForTarget;
pub(super) use budget::AnalysisBudget;
pub(super) use context::AnalysisContext;
#[cfg(test)]
pub use findings::{Cause, End, Scenario};
pub use findings::{Conflict, Findings, GeneEffect, GeneMove, TargetEffect, Variation, Warning, WarningCode};
pub(super) use level_warnings::level_warnings;
pub(super) use state::Analysis;
pub(super) use worse_than_start::{same_outcomes, worse_than_start};

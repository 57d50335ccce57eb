//! What the genes do, what could go wrong, and why targets were missed.

mod best_for_target;
mod budget;
mod conflicts;
mod context;
mod effects;
mod findings;
mod ghosting;
mod moves;
mod probes;
mod robustness;
mod setback;
mod state;
mod warnings;
mod words;

pub(super) use best_for_target::BestForTarget;
pub(super) use budget::AnalysisBudget;
pub(super) use context::AnalysisContext;
pub use findings::{
    Cause, Conflict, End, Findings, GeneAtBound, GeneEffect, GeneMove, Nearest, Scenario, TargetEffect, Variation,
    VariedTarget, Warning, WarningCode,
};
pub(super) use ghosting::ghosting;
pub(super) use setback::{same_outcomes, setback};
pub(super) use state::Analysis;

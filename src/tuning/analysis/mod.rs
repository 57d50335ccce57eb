//! What the genes do, what could go wrong, and why targets were missed.

mod allowance;
mod champion;
mod conflicts;
mod effects;
mod findings;
mod ghosting;
mod moves;
mod pursuit;
mod robustness;
mod setback;
mod state;
mod subject;
mod warnings;
mod words;

pub(super) use allowance::AnalysisBudget;
pub(super) use champion::BestForTarget;
pub use findings::{
    Cause, Conflict, End, Findings, GeneAtBound, GeneEffect, GeneMove, Nearest, Scenario, TargetEffect, Variation,
    VariedTarget, Warning, WarningCode,
};
pub(super) use ghosting::ghosting;
pub(super) use setback::{same_outcomes, setback};
pub(super) use state::Analysis;
pub(super) use subject::AnalysisContext;

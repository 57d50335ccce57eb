//! What the genes do, what could go wrong, and why targets were missed.

mod findings;

pub use findings::{
    Cause, Conflict, End, Findings, GeneAtBound, GeneEffect, Nearest, Scenario, TargetEffect, Variation, VariedTarget,
    Warning, WarningCode,
};

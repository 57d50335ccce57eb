//! Scoring profiles against targets, and the search for better ones.
//!
//! An [`Experiment`] says what is wanted, and an [`Evaluator`] such as the [`Simulator`] plays its episodes.
//! A `ProfileSearch` looks for a better profile and analyses it, a `Ladder` does so for each tier, and a `Gate` judges a
//! profile against its bands and its baseline. Programs reach those through [`workflow`](crate::workflow). A [`Registry`]
//! adds a program's own intruders and metrics. Nothing here reads a file or a clock.

mod analysis;
mod error;
mod evaluate;
mod experiment;
mod gate;
mod genes;
mod optimize;
mod registry;
mod score;
mod search;
mod stats;

pub(crate) use analysis::{Conflict, GeneEffect, GeneMove, TargetEffect, Variation, Warning, WarningCode};
pub use error::ExperimentError;
pub(crate) use evaluate::{Estimates, EvaluationState, PlayedEpisode, eval_seed};
pub use evaluate::{Evaluation, Evaluator, EvaluatorError, Job, Simulator, TargetResult};
pub(crate) use experiment::Each;
pub use experiment::{Experiment, Tuning};
pub(crate) use gate::{
    Column, EpisodeLog, Flips, Gate, GateRecord, GateRules, JudgedTarget, Judgement, RecordedTarget, ShiftVerdict,
    TargetShift,
};
pub use genes::{Bounds, Gene};
pub use optimize::Optimizer;
pub(crate) use optimize::{CmaesSettings, Crossover, GaSettings, Nsga2Settings, Selection};
pub use registry::{Measure, Registry};
pub(crate) use score::Goal;
pub use score::{CustomMetric, Metric, Target, Verdict};
pub(crate) use search::{
    Front, FrontPoint, GeneResult, GenomeRow, HistoryRow, Ladder, Phase, PointStatus, ProfileSearch, Progress,
    RunResult,
};
pub use stats::Estimate;
pub(crate) use stats::{Confidence, SignedRank, bootstrap_mean, bootstrap_median, holm, quartiles};
#[cfg(test)]
pub(crate) use {
    analysis::{Cause, End, Findings, Scenario},
    score::loss,
};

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
mod fit;
mod gate;
mod genes;
mod optimize;
pub(crate) mod patrols;
mod registry;
mod score;
mod search;
mod stats;

#[cfg(test)]
pub(crate) use analysis::{Cause, End, Findings, Scenario};
pub(crate) use analysis::{
    Conflict, GeneEffect, GeneMove, TargetEffect, UnpinnedGene, Variation, Warning, WarningCode, is_measurably_worse,
};
pub use error::ExperimentError;
pub(crate) use evaluate::{Estimates, EvaluationState, Holdouts, PlayedEpisode, eval_seed};
pub use evaluate::{Evaluation, Evaluator, EvaluatorError, Job, Simulator, TargetResult};
pub(crate) use experiment::{Each, PatrolPart, PatrolSettings, Trend};
pub use experiment::{Experiment, Tuning};
pub(crate) use fit::{
    Attempt, BrainAgreement, BrainLog, Condition, Discrepancy, GuardTrack, KeyFit, KeyStatus, LoggedStep, PlayerFit,
    PlayerFitting, Recordings, UnseenAgreement,
};
pub(crate) use gate::{
    Column, EpisodeLog, Flips, Gate, GateRecord, GateRules, JudgedTarget, Judgement, RecordedTarget, ShiftVerdict,
    TargetShift,
};
pub use genes::{Bounds, Gene};
pub use optimize::Optimizer;
pub(crate) use optimize::{CmaesSettings, Crossover, GaSettings, Nsga2Settings, Selection};
pub(crate) use patrols::{PatrolChange, facing_word};
pub use registry::{Measure, Registry};
pub use score::{CustomMetric, Metric, Target, Verdict};
pub(crate) use score::{Goal, loss};
pub(crate) use search::{
    Alternative, Front, FrontPoint, GeneResult, GenomeRow, HistoryRow, Ladder, LearnedModels, PatrolLeader, Phase,
    PointStatus, PostSearch, PostTrial, ProfileSearch, Progress, RunResult, SearchSummary, Stop, Suggestion,
};
pub use stats::Estimate;
pub(crate) use stats::{Confidence, SignedRank, bootstrap_mean, bootstrap_median, holm, quartiles};

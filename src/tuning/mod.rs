//! Scoring profiles against targets, and the search for better ones.
//!
//! An [`Experiment`] says what is wanted, and an [`Evaluator`] such as the [`Simulator`] plays its episodes. [`evaluate`]
//! reports on one profile, a [`ProfileSearch`] looks for a better one and analyses it, and a [`Ladder`] does so for each tier.
//! A [`Gate`] judges a profile against its bands and against how it once played.
//! A [`Registry`] adds a program's own intruders and metrics.
//! Nothing here reads a file or a clock, and results depend on the experiment alone.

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

pub use analysis::{
    Cause, Conflict, End, Findings, GeneAtBound, GeneEffect, GeneMove, Nearest, Scenario, TargetEffect, Variation,
    VariedTarget, Warning, WarningCode,
};
pub use error::ExperimentError;
pub use evaluate::{
    Estimates, Evaluation, EvaluationState, Evaluator, EvaluatorError, Job, PlayedBy, PlayedEpisode, Simulator,
    TargetResult, eval_seed, evaluate,
};
pub use experiment::{Each, Experiment, Tier, Tuning};
pub(crate) use gate::{Column, EpisodeLog, RecordedTarget};
pub use gate::{Flips, Gate, GateRecord, GateRules, JudgedTarget, Judgement, ShiftVerdict, TargetShift};
pub use genes::{Bounds, Gene};
pub use optimize::{CmaesSettings, Crossover, GaSettings, Nsga2Settings, Optimizer, Selection};
pub use registry::{Measure, Registry};
pub use score::{CustomMetric, Goal, Metric, Target, Verdict, loss};
pub use search::{
    Front, FrontPoint, GeneResult, GenomeRow, HistoryRow, Ladder, Phase, PointStatus, ProfileSearch, Progress,
    RunResult, SearchSummary,
};
#[cfg(feature = "play")]
pub(crate) use stats::Confidence;
pub use stats::Estimate;
pub(crate) use stats::{SignedRank, bootstrap_mean, bootstrap_median, holm, quartiles};

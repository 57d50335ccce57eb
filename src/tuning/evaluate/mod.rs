//! Playing an experiment's episodes, and reading its targets from them.

mod custom;
mod dither;
mod evaluation;
mod evaluator;
mod measurement;
mod moments;
mod resample;
mod schedule;
mod scorecard;
mod simulator;

pub use evaluation::{Estimates, Evaluation, PlayedBy, TargetResult};
pub(super) use evaluator::counted;
pub use evaluator::{Evaluator, EvaluatorError, Job};
pub use measurement::{EvaluationState, PlayedEpisode, evaluate};
pub(super) use moments::SolvedMoments;
pub(super) use resample::{GROUPS, Resampled};
pub use schedule::eval_seed;
pub(super) use schedule::{Pairing, Purpose, Schedule, moment_jobs};
pub(super) use scorecard::{TargetEstimate, TargetEstimates, exact, score};
pub use simulator::Simulator;

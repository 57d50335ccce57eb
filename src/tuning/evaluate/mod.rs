//! Playing an experiment's episodes, and reading its targets from them.

mod custom;
mod dither;
mod estimates;
mod evaluation;
mod evaluator;
mod moments;
mod resample;
mod schedule;
mod simulator;
mod state;

pub(super) use estimates::{TargetEstimate, TargetEstimates, exact, score};
pub use evaluation::{Estimates, Evaluation, PlayedBy, TargetResult};
pub(super) use evaluator::counted;
pub use evaluator::{Evaluator, EvaluatorError, Job};
pub(super) use moments::SolvedMoments;
pub(super) use resample::{GROUPS, Resampled};
pub use schedule::eval_seed;
pub(super) use schedule::{Pairing, Purpose, Schedule, moment_jobs};
pub use simulator::Simulator;
pub use state::{EvaluationState, PlayedEpisode, evaluate};

//! Playing an experiment's episodes, and reading its targets from them.

mod custom;
mod dither;
mod evaluation;
mod evaluator;
mod moments;
mod resample;
mod samples;
mod schedule;
mod simulator;
mod state;

pub use evaluation::{Estimates, Evaluation, Holdouts, TargetResult};
pub use evaluator::{Evaluator, EvaluatorError, Job};
pub(super) use evaluator::{check_count, placed};
pub(super) use moments::SolvedMoments;
pub(super) use resample::{GROUPS, Resampled};
pub(super) use samples::{ProfileSamples, TargetSamples, exact, score};
pub use schedule::eval_seed;
pub(super) use schedule::{Pairing, Purpose, Schedule, moment_jobs};
pub use simulator::Simulator;
pub use state::{EvaluationState, PlayedEpisode};

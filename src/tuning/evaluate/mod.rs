//! Playing an experiment's episodes, and reading its targets from them.

mod evaluation;
mod evaluator;
mod measurement;
mod schedule;
mod scorecard;
mod simulator;

pub use evaluation::{Estimates, Evaluation, TargetResult};
pub use evaluator::{Evaluator, EvaluatorError, Job};
pub use measurement::{Measurement, Played, evaluate};
pub use schedule::eval_seed;
pub(super) use schedule::{Purpose, Schedule};
pub(super) use scorecard::{Reading, Scorecard, score};
pub use simulator::Simulator;

//! Judging the result, and the starting profile, on episodes that the search never saw.

use serde::{Deserialize, Serialize};

use crate::brain::Profile;
use crate::tuning::evaluate::{Evaluation, EvaluationState, Evaluator, EvaluatorError};
use crate::tuning::experiment::Experiment;

/// Both profiles play the same episodes, so most of the random variation cancels out of their difference.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Validation {
    before: EvaluationState,
    pub after: EvaluationState,
}

impl Validation {
    pub fn new(experiment: &Experiment) -> Self {
        Self { before: EvaluationState::validation(experiment), after: EvaluationState::validation(experiment) }
    }

    pub fn played(&self) -> u64 {
        self.before.played() + self.after.played()
    }

    pub fn total(&self) -> u64 {
        self.before.total() + self.after.total()
    }

    /// Plays some episodes. After the last, it returns the reports on the starting profile and on the tuned one.
    pub fn advance(
        &mut self,
        experiment: &Experiment,
        tuned: &Profile,
        evaluator: &dyn Evaluator,
    ) -> Result<Option<[Evaluation; 2]>, EvaluatorError> {
        if self.before.is_done() {
            self.after.step(experiment, tuned, evaluator)?;
        } else {
            self.before.step(experiment, &experiment.profile, evaluator)?;
        }
        if !self.after.is_done() {
            return Ok(None);
        }
        let before = self.before.finish(experiment, &experiment.profile, evaluator)?;
        Ok(Some([before, self.after.finish(experiment, tuned, evaluator)?]))
    }
}

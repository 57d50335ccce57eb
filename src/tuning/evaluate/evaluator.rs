//! The seam between the search and whatever plays the episodes.

use super::simulator::Simulator;
use crate::brain::{Profile, Sighting};
use crate::tuning::experiment::Experiment;
use crate::world::{Level, Outcome};

/// One episode to play.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Job {
    /// An index into the batch's profiles.
    pub profile: usize,
    /// An index into [`Experiment::all_levels`](crate::tuning::Experiment::all_levels).
    pub level: usize,
    /// An index into the experiment's intruders.
    pub intruder: usize,
    /// Decides all that varies between episodes.
    pub seed: u64,
}

/// Plays one experiment's episodes. Each answer must depend on its own question alone, never on the rest of the batch.
pub trait Evaluator {
    /// An outcome for each job, in order. Jobs with the same profile and level come together.
    fn play(&self, profiles: &[Profile], jobs: &[Job]) -> Result<Vec<Outcome>, EvaluatorError>;

    /// For each profile, the share of a level's floor that undisturbed patrols see.
    fn coverage(&self, profiles: &[Profile], level: usize) -> Result<Vec<f64>, EvaluatorError>;

    /// For each profile, the seconds until a guard that keeps seeing this stops being calm.
    fn notice_time(&self, profiles: &[Profile], at: Sighting) -> Result<Vec<f64>, EvaluatorError>;

    /// A simulator of the same experiment, whose solver is used. Without one, a target on `solvable_rate` is an error,
    /// and no warning is given of a free route or an unsolvable level.
    fn simulator(&self) -> Option<&Simulator> {
        None
    }

    /// An evaluator for the same levels with another experiment's player, intruders and `sim`. Without one, the
    /// analysis tries no scenario but the holdout levels.
    fn varied(&self, _experiment: &Experiment) -> Option<Box<dyn Evaluator + '_>> {
        None
    }

    /// An evaluator for the same maps with their guards placed otherwise. `levels` holds one list for all the profiles
    /// of a batch, or one for each, and a list may leave out the holdout levels. Without one, no patrols can evolve.
    fn placed(&self, _levels: &[Vec<Level>]) -> Option<Box<dyn Evaluator + '_>> {
        None
    }

    /// For each job of one profile, whether the intruder goes to and fro on the spot; `None` if it cannot be watched.
    fn dithering(&self, _profile: &Profile, _jobs: &[Job]) -> Result<Option<Vec<bool>>, EvaluatorError> {
        Ok(None)
    }

    /// The name of the real game that plays its episodes; `None` if they are simulated. A game's episodes are
    /// expensive, so the analysis asks for fewer. Its exact metrics are reported as the simulator's.
    fn game(&self) -> Option<&str> {
        None
    }

    /// A cheap evaluator that plays much like this one. It guides the search, and no reported figure comes from it.
    fn stand_in(&self) -> Option<&dyn Evaluator> {
        None
    }
}

/// Why a batch has no answer.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct EvaluatorError {
    /// What went wrong.
    pub message: String,
}

impl EvaluatorError {
    /// An error with this message.
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into() }
    }
}

pub fn placed<'a>(
    evaluator: &'a dyn Evaluator,
    levels: &[Vec<Level>],
) -> Result<Box<dyn Evaluator + 'a>, EvaluatorError> {
    evaluator.placed(levels).ok_or_else(|| EvaluatorError::new("this evaluator cannot play other patrols"))
}

/// Checks that an evaluator gave one answer to each question. Otherwise answers would go to the wrong profiles.
pub fn check_count<T>(answers: Vec<T>, asked: usize) -> Result<Vec<T>, EvaluatorError> {
    match answers.len() {
        given if given == asked => Ok(answers),
        given => Err(EvaluatorError::new(format!("the evaluator gave {given} answers to a batch of {asked}"))),
    }
}

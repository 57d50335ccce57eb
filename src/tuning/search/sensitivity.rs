//! Whether a game's outcomes depend on the profile at all.
//!
//! A game that ignores its profile shows no slopes, so refinement would follow the stand-in's slopes to the bounds.

use std::cell::Cell;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::brain::{Profile, Sighting};
use crate::tuning::evaluate::{Evaluator, EvaluatorError, Job, Simulator};
use crate::world::Outcome;

/// With fewer comparisons, a game that does heed the profile could agree in all of them by chance.
const LEAST_ALIKE: u64 = 100;

/// What has come of playing one episode with two different profiles.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Sensitivity {
    /// The comparisons that gave the same outcome, before any that did not.
    pub alike: u64,
    has_differed: bool,
}

impl Sensitivity {
    /// Whether the profile has had many chances to change an outcome, and never has.
    pub fn is_absent(self) -> bool {
        !self.has_differed && self.alike >= LEAST_ALIKE
    }
}

/// An evaluator that passes work on, and compares the outcomes if they are a game's.
pub struct SensitivityProbe<'a> {
    pub evaluator: &'a dyn Evaluator,
    pub sensitivity: Cell<Sensitivity>,
}

impl Evaluator for SensitivityProbe<'_> {
    fn play(&self, profiles: &[Profile], jobs: &[Job]) -> Result<Vec<Outcome>, EvaluatorError> {
        let outcomes = self.evaluator.play(profiles, jobs)?;
        let (mut sensitivity, mut firsts) = (self.sensitivity.get(), BTreeMap::new());
        for (job, outcome) in jobs.iter().zip(&outcomes) {
            if sensitivity.has_differed || self.game().is_none() {
                break;
            }
            let (profile, first) = *firsts.entry((job.level, job.intruder, job.seed)).or_insert((job.profile, outcome));
            if profile != job.profile && profiles[profile] != profiles[job.profile] {
                sensitivity.has_differed = first != outcome;
                sensitivity.alike += u64::from(!sensitivity.has_differed);
            }
        }
        self.sensitivity.set(sensitivity);
        Ok(outcomes)
    }

    fn coverage(&self, profiles: &[Profile], level: usize) -> Result<Vec<f64>, EvaluatorError> {
        self.evaluator.coverage(profiles, level)
    }

    fn notice_time(&self, profiles: &[Profile], at: Sighting) -> Result<Vec<f64>, EvaluatorError> {
        self.evaluator.notice_time(profiles, at)
    }

    fn simulator(&self) -> Option<&Simulator> {
        self.evaluator.simulator()
    }

    fn game(&self) -> Option<&str> {
        self.evaluator.game()
    }

    fn stand_in(&self) -> Option<&dyn Evaluator> {
        self.evaluator.stand_in()
    }
}

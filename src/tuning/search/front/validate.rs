//! Restoring and validating the points of a front.

use serde::{Deserialize, Serialize};

use super::record::{Front, FrontPoint};
use crate::tuning::analysis::AnalysisBudget;
use crate::tuning::evaluate::{Evaluation, EvaluationState, EvaluatorError};
use crate::tuning::experiment::Experiment;
use crate::tuning::genes::{GeneSpace, Genome};
use crate::tuning::search::generation::StepContext;
use crate::tuning::search::record::Phase;
use crate::tuning::search::restore::Restoration;
use crate::tuning::search::stage::{Stage, Step};

/// The work on the chosen points, between two steps. It leaves the compromise to be validated as any result is.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct FrontValidation {
    /// One for each point, the compromise first.
    restorations: Vec<Restoration>,
    /// The other points that have been validated, in the same order. They have no number or standing yet.
    measured: Vec<FrontPoint>,
    /// The validation of the next point.
    current: EvaluationState,
}

impl FrontValidation {
    /// The compromise must be the first of `chosen`.
    pub fn new(chosen: &[Genome], budget: AnalysisBudget, step: &Step) -> Self {
        let (StepContext { experiment, space, .. }, next_episode) = (step.context, step.log.next_episode);
        let budget = for_each_point(experiment, budget);
        let restoration = |genome| Restoration::new(experiment, space, genome, budget, next_episode);
        let restorations = chosen.iter().cloned().map(restoration).collect();
        Self { restorations, measured: Vec::new(), current: EvaluationState::validation(experiment) }
    }

    /// The most episodes that it plays, where restoring plays `pairings`.
    pub fn most_episodes(experiment: &Experiment, budget: AnalysisBudget, pairings: u64) -> u64 {
        let points = experiment.tuning.nsga2.points.min(experiment.tuning.population + 1) as u64;
        let restoring = Restoration::most_episodes(experiment, for_each_point(experiment, budget)) * pairings;
        points * restoring + (points - 1) * EvaluationState::validation(experiment).total()
    }

    /// The compromise as it was found, and with genes put back.
    pub fn compromise(&self) -> [Genome; 2] {
        self.restorations[0].genomes()
    }

    /// The front, given how the starting profile and the compromise fared on the same episodes as the other points.
    pub fn front(&self, experiment: &Experiment, space: &GeneSpace, [before, after]: [&Evaluation; 2]) -> Front {
        let compromise = FrontPoint::new(experiment, &space.values(&self.restorations[0].genome), after);
        Front::new(compromise, self.measured.clone(), &before.targets)
    }

    /// Points that differed only in idle genes have become one.
    fn drop_repeats(&mut self) {
        for restoration in std::mem::take(&mut self.restorations) {
            if self.restorations.iter().all(|kept| kept.genome != restoration.genome) {
                self.restorations.push(restoration);
            }
        }
    }
}

impl Stage for FrontValidation {
    fn phase(&self) -> Phase {
        if self.restorations.iter().all(Restoration::is_done) { Phase::Validate } else { Phase::Restore }
    }

    fn advance(&mut self, step: &mut Step) -> Result<bool, EvaluatorError> {
        let StepContext { experiment, space, evaluator } = step.context;
        if let Some(restoration) = self.restorations.iter_mut().find(|restoration| !restoration.is_done()) {
            restoration.advance(step)?;
            if self.phase() == Phase::Validate {
                self.drop_repeats();
            }
        } else if let Some(Restoration { genome, .. }) = self.restorations.get(self.measured.len() + 1) {
            let profile = space.profile(genome);
            step.log.validated += self.current.step(experiment, &profile, evaluator)?.len() as u64;
            if self.current.is_done() {
                let evaluation = self.current.finish(experiment, &profile, evaluator)?;
                self.measured.push(FrontPoint::new(experiment, &space.values(genome), &evaluation));
                self.current = EvaluationState::validation(experiment);
            }
        }
        Ok(self.phase() == Phase::Validate && self.measured.len() + 1 == self.restorations.len())
    }
}

/// The points share the episodes that are allowed for restoring.
fn for_each_point(experiment: &Experiment, mut budget: AnalysisBudget) -> AnalysisBudget {
    budget.search /= experiment.tuning.nsga2.points as u64;
    budget
}

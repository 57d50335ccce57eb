//! The phases after the generations: restoring, validation and analysis.

use std::cell::Cell;

use super::{PhaseState, ProfileSearch};
use crate::tuning::analysis::{
    Analysis, AnalysisContext, Findings, WarningCode, level_warnings, same_outcomes, worse_than_start,
};
use crate::tuning::evaluate::EvaluatorError;
use crate::tuning::experiment::Experiment;
use crate::tuning::genes::Gene;
use crate::tuning::search::front::FrontValidation;
use crate::tuning::search::generation::StepContext;
use crate::tuning::search::record::{GeneResult, RunResult, SearchSummary};
use crate::tuning::search::restore::Restoration;
use crate::tuning::search::validate::Validation;

impl ProfileSearch {
    /// Takes a step of a phase that follows the generations, and returns the next state.
    pub(super) fn judge(&mut self, state: PhaseState, step: StepContext) -> Result<PhaseState, EvaluatorError> {
        let StepContext { experiment, space, evaluator } = step;
        Ok(match state {
            PhaseState::Restore(mut restoration) => {
                self.analysed += restoration.advance(step)? * self.plan.pairings;
                restoring(restoration, experiment)
            }
            PhaseState::ValidateFront(mut front) => {
                self.analysed += front.advance(step)? * self.plan.pairings;
                self.validated = front.validated();
                let Some(compromise) = front.compromise().cloned() else { return Ok(PhaseState::ValidateFront(front)) };
                self.front = Some(front);
                restoring(compromise, experiment)
            }
            PhaseState::Validate { found, best, mut validation } => {
                let reports = validation.advance(experiment, &space.profile(&best), evaluator)?;
                self.validated = validation.played() + self.front.as_ref().map_or(0, FrontValidation::validated);
                let Some([before, after]) = reports else {
                    return Ok(PhaseState::Validate { found, best, validation });
                };
                let tuning = self.summary(experiment, &space.values(&found), &space.values(&best));
                let unheeded = self.sensitivity.is_absent().then(|| same_outcomes(self.sensitivity.alike));
                let front = self.front.as_ref().map(|front| front.front(experiment, space, [&before, &after]));
                let worse_than_start = worse_than_start(&experiment.targets, &before, &after)
                    .filter(|_| front.as_ref().is_none_or(|front| front.is_compromise_doubtful()));
                let of_levels = level_warnings(experiment, &space.profile(&best), evaluator);
                let warnings = unheeded.into_iter().chain(worse_than_start).chain(of_levels).collect();
                let findings = Findings { warnings, ..Findings::default() };
                let result = Box::new(RunResult { after, before, tuning, front, findings });
                if experiment.tuning.analyze {
                    PhaseState::Analyze { best, result, validation: validation.after, analysis: Analysis::default() }
                } else {
                    PhaseState::Done { best, result }
                }
            }
            PhaseState::Analyze { best, mut result, validation, mut analysis } => {
                let context = AnalysisContext {
                    experiment,
                    space,
                    genome: &best,
                    evaluator,
                    budget: self.analysis_budget,
                    best_for_targets: &self.best_for_targets,
                    validation: &validation,
                    validated: &result.after,
                    played: Cell::new(0),
                };
                let findings = analysis.advance(&context)?;
                self.analysed += context.played.get();
                let Some(mut findings) = findings else {
                    return Ok(PhaseState::Analyze { best, result, validation, analysis });
                };
                // More episodes are no cure for a game that ignores the profile.
                let is_ignored = self.sensitivity.is_absent();
                findings.warnings.retain(|warning| warning.code != WarningCode::SmallBudget || !is_ignored);
                findings.warnings.splice(..0, result.findings.warnings.drain(..));
                (result.findings, result.tuning.analysis_episodes) = (findings, self.analysed);
                PhaseState::Done { best, result }
            }
            other => other,
        })
    }

    fn summary(&self, experiment: &Experiment, found: &[f64], best: &[f64]) -> SearchSummary {
        let result = |(at, Gene { key, bounds }): (usize, &Gene)| {
            let (before, after, restored) = (experiment.starting_value(at), best[at], best[at] != found[at]);
            GeneResult { key: key.clone(), min: bounds.min, max: bounds.max, before, after, restored }
        };
        SearchSummary {
            optimizer: experiment.tuning.optimizer,
            budget: experiment.tuning.budget,
            episodes: self.spent(),
            analysis_episodes: self.analysed,
            generations: self.history.len(),
            population: experiment.tuning.population,
            refine: self.plan.rounds > 0,
            pull: experiment.tuning.pull,
            genes: experiment.genes.iter().enumerate().map(result).collect(),
        }
    }
}

/// More restoration, or validation.
pub(super) fn restoring(restoration: Restoration, experiment: &Experiment) -> PhaseState {
    if !restoration.is_done() {
        return PhaseState::Restore(restoration);
    }
    PhaseState::Validate { found: restoration.found, best: restoration.genome, validation: Validation::new(experiment) }
}

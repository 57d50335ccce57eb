//! The phases that follow the generations, and make a result of what they found.

use std::cell::Cell;

use super::{PhaseState, ProfileSearch};
use crate::tuning::analysis::{Analysis, AnalysisContext, Findings, WarningCode, ghosting, same_outcomes, setback};
use crate::tuning::evaluate::{Evaluator, EvaluatorError};
use crate::tuning::experiment::Experiment;
use crate::tuning::genes::{Gene, GeneSpace};
use crate::tuning::search::front::FrontValidation;
use crate::tuning::search::record::{GeneResult, RunResult, SearchSummary};
use crate::tuning::search::restore::Restoration;
use crate::tuning::search::validate::Validation;

impl ProfileSearch {
    /// Takes a step of a phase that follows the generations, and returns the next stage.
    pub(super) fn judge(
        &mut self,
        stage: PhaseState,
        experiment: &Experiment,
        space: &GeneSpace,
        evaluator: &dyn Evaluator,
    ) -> Result<PhaseState, EvaluatorError> {
        Ok(match stage {
            PhaseState::Restore(mut restoration) => {
                self.analysed += restoration.advance(experiment, space, evaluator)? * self.plan.pairings;
                restoring(restoration, experiment)
            }
            PhaseState::Survey(mut survey) => {
                self.analysed += survey.advance(experiment, space, evaluator)? * self.plan.pairings;
                self.validated = survey.validated();
                let Some(compromise) = survey.compromise().cloned() else { return Ok(PhaseState::Survey(survey)) };
                self.survey = Some(survey);
                restoring(compromise, experiment)
            }
            PhaseState::Validate { found, best, mut validation } => {
                let reports = validation.advance(experiment, &space.profile(&best), evaluator)?;
                self.validated = validation.played() + self.survey.as_ref().map_or(0, FrontValidation::validated);
                let Some([before, after]) = reports else {
                    return Ok(PhaseState::Validate { found, best, validation });
                };
                let tuning = self.summary(experiment, &space.values(&found), &space.values(&best));
                let unheeded = self.response.is_absent().then(|| same_outcomes(self.response.alike));
                let front = self.survey.as_ref().map(|survey| survey.front(experiment, space, [&before, &after]));
                let setback = setback(&experiment.targets, &before, &after)
                    .filter(|_| front.as_ref().is_none_or(|front| front.is_compromise_doubtful()));
                let of_levels = ghosting(experiment, &space.profile(&best), evaluator);
                let warnings = unheeded.into_iter().chain(setback).chain(of_levels).collect();
                let findings = Findings { warnings, ..Findings::default() };
                let result = Box::new(RunResult { after, before, tuning, front, findings });
                if experiment.tuning.analyze {
                    PhaseState::Analyze { best, result, validation: validation.after, analysis: Analysis::default() }
                } else {
                    PhaseState::Done { best, result }
                }
            }
            PhaseState::Analyze { best, mut result, validation, mut analysis } => {
                let (genome, allowance, validated, played) = (&best, self.allowance, &result.after, Cell::new(0));
                let subject = AnalysisContext {
                    experiment,
                    space,
                    genome,
                    evaluator,
                    allowance,
                    champions: &self.champions,
                    validation: &validation,
                    validated,
                    played,
                };
                let findings = analysis.advance(&subject)?;
                self.analysed += subject.played.get();
                let Some(mut findings) = findings else {
                    return Ok(PhaseState::Analyze { best, result, validation, analysis });
                };
                // More episodes are no cure for a game that ignores the profile.
                findings
                    .warnings
                    .retain(|warning| warning.code != WarningCode::SmallBudget || !self.response.is_absent());
                findings.warnings.splice(..0, result.findings.warnings.drain(..));
                (result.findings, result.tuning.analysis_episodes) = (findings, self.analysed);
                PhaseState::Done { best, result }
            }
            other => other,
        })
    }

    fn summary(&self, experiment: &Experiment, found: &[f64], best: &[f64]) -> SearchSummary {
        let result = |(at, Gene { key, bounds }): (usize, &Gene)| {
            let before = experiment.profile.get(key).expect("a gene's key was checked when the space was made");
            let (after, restored) = (best[at], best[at] != found[at]);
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

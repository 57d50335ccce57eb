//! The last stage: a search for each missed target alone, and then the analysis.

use std::cell::Cell;

use serde::{Deserialize, Serialize};

use super::evolution::{Aim, Budget, Evolution};
use super::generation::{Generation, StepContext};
use super::record::Phase;
use super::shortlist::shortlist;
use super::stage::{Stage, Step};
use crate::tuning::analysis::{Analysis, AnalysisBudget, AnalysisContext, Shortlist};
use crate::tuning::evaluate::{EvaluationState, EvaluatorError, Schedule};
use crate::tuning::experiment::{Experiment, Tuning};
use crate::tuning::genes::Genome;

/// The stage between two steps.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Explanation {
    budget: AnalysisBudget,
    /// The result's validation episodes.
    validation: EvaluationState,
    /// For a brief analysis, once the models have been asked.
    shortlist: Option<Shortlist>,
    /// What was found for each missed target so far, and the search for the next.
    alone: Vec<Genome>,
    search: Option<Box<Evolution>>,
    analysis: Analysis,
}

impl Explanation {
    pub fn new(budget: AnalysisBudget, validation: EvaluationState) -> Self {
        Self { budget, validation, shortlist: None, alone: Vec::new(), search: None, analysis: Analysis::default() }
    }

    /// Takes a step of the search for one target, with so many episodes for each of its pairings.
    fn search_alone(&mut self, target: usize, episodes: u64, step: &mut Step) -> Result<(), EvaluatorError> {
        let whole = step.context.experiment;
        // The question is what the genes can reach, so the search has the default settings whatever the run's were.
        let tuning = Tuning { seed: whole.tuning.seed, ..Tuning::default() };
        let experiment = Experiment { targets: vec![whole.targets[target].clone()], tuning, ..whole.clone() };
        let search = self.search.get_or_insert_with(|| {
            let budget = Budget::new(&experiment, episodes * Schedule::charged(&experiment));
            let aim = Aim { enough: Some(1.0), is_anywhere: true, ..Aim::default() };
            Box::new(Evolution::new(aim, budget, step.log.validated_best().0.clone()))
        });
        let context = StepContext { experiment: &experiment, ..step.context };
        let mut generation = Generation { context, ..step.generation(Phase::Analyze) };
        search.play(&mut generation)?;
        (step.log.next_episode, step.log.analysed) = (generation.next_episode, step.log.analysed + generation.played());
        self.alone.extend(self.search.take_if(|search| search.stop.is_some()).map(|search| search.leader));
        Ok(())
    }
}

impl Stage for Explanation {
    fn phase(&self) -> Phase {
        Phase::Analyze
    }

    fn advance(&mut self, step: &mut Step) -> Result<bool, EvaluatorError> {
        let StepContext { experiment, space, evaluator } = step.context;
        if let Some((learned, best)) = step.log.learned.as_ref().zip(step.log.best.as_ref())
            && self.budget.is_brief
            && self.shortlist.is_none()
        {
            self.shortlist = Some(shortlist(step.context, learned, best)?);
        }
        let (genome, result) = step.log.validated_best();
        let context = AnalysisContext {
            experiment,
            space,
            genome,
            evaluator,
            budget: self.budget,
            shortlist: self.shortlist.as_ref(),
            alone: &self.alone,
            validation: &self.validation,
            validated: &result.after,
            holdouts: &result.holdouts,
            warnings: &result.findings.warnings,
            played: Cell::new(0),
        };
        let probed = context.probed_targets();
        if let Some(&target) = probed.get(self.alone.len()) {
            self.search_alone(target, self.budget.for_searching_alone(probed.len()), step)?;
            return Ok(false);
        }
        let (findings, played) = (self.analysis.advance(&context)?, context.played.get());
        let is_done = findings.map(|findings| result.findings = findings).is_some();
        step.log.analysed += played;
        Ok(is_done)
    }
}

//! Judging the starting profile, and then the result, on episodes that the search never sees.
//!
//! The start plays the first of the same episodes as the result.

use serde::{Deserialize, Serialize};

use super::front::FrontValidation;
use super::generation::StepContext;
use super::record::{GeneResult, Phase, RunResult, SearchSummary, Stop};
use super::sequential::{SequentialTest, StoppingRule};
use super::stage::{SearchLog, Stage, Step};
use crate::tuning::analysis::{Findings, level_warnings, same_outcomes, worse_than_start};
use crate::tuning::evaluate::{Evaluation, EvaluatorError};
use crate::tuning::experiment::Experiment;
use crate::tuning::genes::{Gene, Genome};
use crate::tuning::score::Verdict;

/// The starting profile's validation. It comes first, so that a start that needs no search gets none.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct StartValidation {
    test: SequentialTest,
    /// Once that has stopped.
    report: Option<Box<Evaluation>>,
    /// The start as a genome, if it is one, meets every band, and has no goal to do better at.
    pub kept: Option<Genome>,
}

impl StartValidation {
    pub fn new(experiment: &Experiment, rule: StoppingRule) -> Self {
        Self { test: SequentialTest::new(experiment, rule), report: None, kept: None }
    }

    /// Once it is done.
    pub fn loss(&self) -> Option<f64> {
        self.report.as_ref().map(|report| report.loss)
    }
}

impl Stage for StartValidation {
    fn phase(&self) -> Phase {
        Phase::Validate
    }

    fn advance(&mut self, step: &mut Step) -> Result<bool, EvaluatorError> {
        let StepContext { experiment, space, evaluator } = step.context;
        if !self.test.advance(&experiment.profile, step)? {
            return Ok(false);
        }
        let report = self.test.episodes.finish(experiment, &experiment.profile, evaluator)?;
        let values = experiment.starting_values();
        let is_met = self.test.is_conclusive == Some(true)
            && report.targets.iter().all(|target| target.verdict == Verdict::Met && target.goal.is_none());
        self.kept = Some(space.genome_near(&values)).filter(|genome| is_met && space.values(genome) == values);
        self.report = Some(Box::new(report));
        Ok(true)
    }
}

/// The result's validation.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Validation {
    before: Evaluation,
    pub after: SequentialTest,
    /// Whether the result is the start, and whether it gave the same outcomes in all the episodes that the start played.
    is_start: bool,
    plays_as_start: bool,
    /// What the search found, before any gene was put back.
    found: Genome,
    best: Genome,
    stop: Stop,
    /// A front's other points, if the result is its compromise.
    front: Option<FrontValidation>,
}

impl Validation {
    pub fn new(
        Step { context: StepContext { experiment, space, .. }, log, .. }: &Step,
        start: &StartValidation,
        [found, best]: [Genome; 2],
        stop: Stop,
        front: Option<FrontValidation>,
    ) -> Self {
        let is_as_drawn = log.patrols.as_ref().is_none_or(|patrols| patrols.guards.0.is_empty());
        let is_start = is_as_drawn && space.values(&best) == experiment.starting_values();
        let after =
            if is_start { start.test.clone().reopened() } else { SequentialTest::new(experiment, StoppingRule::Met) };
        let before = *start.report.clone().expect("the start is validated first");
        Self { before, after, is_start, plays_as_start: false, found, best, stop, front }
    }

    fn summary(&self, StepContext { experiment, space, .. }: StepContext, log: &SearchLog) -> SearchSummary {
        let (tuning, [found, best]) =
            (&experiment.tuning, [&self.found, &self.best].map(|genome| space.values(genome)));
        let result = |(at, Gene { key, bounds }): (usize, &Gene)| {
            let (before, after, restored) = (experiment.starting_value(at), best[at], best[at] != found[at]);
            GeneResult { key: key.clone(), min: bounds.min, max: bounds.max, before, after, restored }
        };
        SearchSummary {
            optimizer: tuning.optimizer,
            budget: tuning.budget,
            episodes: log.spent(),
            alternative_episodes: 0,
            stop: self.stop,
            analysis_episodes: log.analysed,
            generations: log.history.len(),
            population: tuning.population,
            refine: tuning.refine && self.front.is_none(),
            pull: tuning.pull,
            genes: experiment.genes.iter().enumerate().map(result).collect(),
        }
    }
}

impl Stage for Validation {
    fn phase(&self) -> Phase {
        Phase::Validate
    }

    fn advance(&mut self, step: &mut Step) -> Result<bool, EvaluatorError> {
        let StepContext { experiment, space, evaluator } = step.context;
        let tuned = space.profile(&self.best);
        let has_stopped = self.after.advance(&tuned, step)?;
        let is_level = self.after.episodes.played() == self.before.episodes;
        if !(has_stopped || is_level) {
            return Ok(false);
        }
        let after = self.after.episodes.finish(experiment, &tuned, evaluator)?;
        self.plays_as_start |= (&after.signature, &after.targets) == (&self.before.signature, &self.before.targets);
        if !has_stopped {
            return Ok(false);
        }
        let before = if self.is_start { &after } else { &self.before }.clone();
        let mut warnings = Vec::new();
        if (self.is_start || self.plays_as_start) && !after.is_inside() {
            // No episode can tell the result from the start, so whatever moved its genes was noise or a stand-in.
            if self.front.is_none() && space.values(space.start()) == experiment.starting_values() {
                self.best = space.start().clone();
            }
            let (warning, played) = same_outcomes(experiment, space, evaluator)?;
            step.log.analysed += played;
            warnings.extend(warning);
        }
        let profile = space.profile(&self.best);
        let front = self.front.as_ref().map(|front| front.front(experiment, space, [&before, &after]));
        let is_comparable = front.as_ref().is_none_or(|front| front.is_compromise_doubtful());
        warnings.extend(worse_than_start(&experiment.targets, &before, &after).filter(|_| is_comparable));
        warnings.extend(level_warnings(experiment, &profile, evaluator));
        let patrols = experiment.evolving_patrols().map(|_| step.log.patrols.clone().unwrap_or_default());
        let result = RunResult {
            holdouts: self.after.episodes.holdouts(experiment, &profile, evaluator)?,
            tuning: self.summary(step.context, &step.log),
            findings: Findings { warnings, ..Findings::default() },
            alternatives: Vec::new(),
            after,
            before,
            front,
            patrols,
        };
        (step.log.best, step.log.result) = (Some(self.best.clone()), Some(Box::new(result)));
        Ok(true)
    }
}

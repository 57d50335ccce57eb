//! Judging the starting profile, and then the result, on episodes that the search never sees.
//!
//! Both play the same episodes, so most of the random variation cancels out of their difference.

use serde::{Deserialize, Serialize};

use super::front::FrontValidation;
use super::generation::StepContext;
use super::record::{GeneResult, Phase, RunResult, SearchSummary, Stop};
use super::stage::{SearchLog, Stage, Step};
use crate::brain::Profile;
use crate::tuning::analysis::{Findings, level_warnings, same_outcomes, worse_than_start};
use crate::tuning::evaluate::{Evaluation, EvaluationState, EvaluatorError};
use crate::tuning::experiment::Experiment;
use crate::tuning::genes::{Gene, Genome};
use crate::tuning::score::Verdict;

/// Plays some more of a profile's validation episodes, and gives its report once they are all played.
pub fn validate(
    episodes: &mut EvaluationState,
    profile: &Profile,
    step: &mut Step,
) -> Result<Option<Evaluation>, EvaluatorError> {
    let StepContext { experiment, evaluator, .. } = step.context;
    if !episodes.is_done() {
        step.log.validated += episodes.step(experiment, profile, evaluator)?.len() as u64;
    }
    episodes.is_done().then(|| episodes.finish(experiment, profile, evaluator)).transpose()
}

/// The starting profile's validation. It comes first, so that a start that needs no search gets none.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct StartValidation {
    episodes: EvaluationState,
    /// Once they are all played.
    report: Option<Box<Evaluation>>,
    /// The start as a genome, if it is one, meets every band, and has no goal to do better at.
    pub kept: Option<Genome>,
}

impl StartValidation {
    pub fn new(experiment: &Experiment) -> Self {
        Self { episodes: EvaluationState::validation(experiment), report: None, kept: None }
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
        let StepContext { experiment, space, .. } = step.context;
        let Some(report) = validate(&mut self.episodes, &experiment.profile, step)? else { return Ok(false) };
        let values = experiment.starting_values();
        let is_met = report.targets.iter().all(|target| target.verdict == Verdict::Met && target.goal.is_none());
        self.kept = Some(space.genome_near(&values)).filter(|genome| is_met && space.values(genome) == values);
        self.report = Some(Box::new(report));
        Ok(true)
    }
}

/// The result's validation.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Validation {
    before: Evaluation,
    pub after: EvaluationState,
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
        let after = if is_start { start.episodes.clone() } else { EvaluationState::validation(experiment) };
        let before = *start.report.clone().expect("the start is validated first");
        Self { before, after, found, best, stop, front }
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
        let Some(after) = validate(&mut self.after, &space.profile(&self.best), step)? else { return Ok(false) };
        let before = self.before.clone();
        let mut warnings = Vec::new();
        if (&after.signature, &after.targets) == (&before.signature, &before.targets) && !after.is_inside() {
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
            holdouts: self.after.holdouts(experiment, &profile, evaluator)?,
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

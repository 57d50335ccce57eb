//! A search from its first episode to its result.

use std::slice;

use serde::{Deserialize, Serialize};

use super::alternatives::AlternativeSearch;
use super::evolution::{Aim, Budget, Confirmation, Evolution};
use super::explain::Explanation;
use super::front::{FrontEvolution, FrontValidation, check_goals};
use super::generation::StepContext;
use super::placement::PatrolEvolution;
use super::record::{GenomeRow, HistoryRow, Phase, Progress, RunResult, Stop};
use super::restore::Restoration;
use super::sequential::StoppingRule;
use super::stage::{SearchLog, Stage, Step};
use super::surrogate::LearnedModels;
use super::tier_bounds::TierBounds;
use super::validate::{StartValidation, Validation};
use crate::brain::Profile;
use crate::tuning::analysis::{Analysis, AnalysisBudget};
use crate::tuning::error::ExperimentError;
use crate::tuning::evaluate::{EvaluationState, Evaluator, EvaluatorError, Schedule, placed};
use crate::tuning::experiment::Experiment;
use crate::tuning::genes::{GeneSpace, Genome};
use crate::tuning::optimize::Optimizer;

/// A search for the profile that best meets an experiment's targets.
///
/// Call [`step`](Self::step) until there is a [`result`](Self::result), always with the same experiment. Between steps
/// it can be serialised and read back, and it then goes on exactly as it would have.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ProfileSearch {
    /// `None` unless other tiers confine it.
    tier_bounds: Option<TierBounds>,
    /// About how many episodes it will have played at the end, in all phases.
    expected: u64,
    log: SearchLog,
    /// The stages that are done and that a later one needs, and then the one that the next step belongs to. It is empty
    /// at the end.
    stages: Vec<AnyStage>,
}

/// Any stage, in a form that can be saved.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum AnyStage {
    ValidateStart(StartValidation),
    EvolvePatrols(Box<PatrolEvolution>),
    Evolve(Box<Evolution>),
    EvolveFront(FrontEvolution),
    Restore(Restoration),
    ValidateFront(FrontValidation),
    Validate(Box<Validation>),
    FindAlternatives(Box<AlternativeSearch>),
    Explain(Box<Explanation>),
}

impl AnyStage {
    fn stage(&mut self) -> &mut dyn Stage {
        match self {
            Self::ValidateStart(stage) => stage,
            Self::EvolvePatrols(stage) => &mut **stage,
            Self::Evolve(stage) => &mut **stage,
            Self::EvolveFront(stage) => stage,
            Self::Restore(stage) => stage,
            Self::ValidateFront(stage) => stage,
            Self::Validate(stage) => &mut **stage,
            Self::FindAlternatives(stage) => &mut **stage,
            Self::Explain(stage) => &mut **stage,
        }
    }
}

impl ProfileSearch {
    /// Fails if the experiment is not valid, has nothing to tune or to aim at, or has too small a budget. One with
    /// tiers needs a [`Ladder`](super::Ladder).
    pub fn new(experiment: &Experiment) -> Result<Self, ExperimentError> {
        Self::on(experiment, None)
    }

    pub(super) fn on(experiment: &Experiment, tier_bounds: Option<TierBounds>) -> Result<Self, ExperimentError> {
        check_tunable(experiment)?;
        space(experiment, tier_bounds.as_ref())?;
        let log = SearchLog::new(Phase::Validate);
        let stages = vec![AnyStage::ValidateStart(StartValidation::new(experiment, StoppingRule::Missed))];
        Ok(Self { tier_bounds, expected: expected_episodes(experiment, None, false), log, stages })
    }

    /// What its loop learned, once that has stopped.
    pub(crate) fn learned(&self) -> Option<&LearnedModels> {
        self.log.learned.as_ref()
    }

    /// Lets a search that has not begun go on from an earlier run's models, or says why it cannot.
    pub(super) fn warm_start(&mut self, experiment: &Experiment, earlier: LearnedModels) -> Result<(), &'static str> {
        let first_look = Confirmation::first_look(experiment);
        if experiment.has_goal() {
            return Err("a goal leaves no point at which to stop early");
        }
        if !(1..experiment.tuning.budget).contains(&first_look) {
            return Err("there are too few episodes to correct the earlier run's models");
        }
        let learned = space(experiment, None).ok().and_then(|space| earlier.standing_in(experiment, &space));
        self.log.learned = Some(learned.ok_or("the genes or the targets' metrics differ from the earlier run's")?);
        self.stages = vec![AnyStage::ValidateStart(StartValidation::new(experiment, StoppingRule::NearEdge))];
        Ok(())
    }

    /// Plays one generation, or a part of another phase, and returns a row for each genome that a generation scored.
    ///
    /// An error changes nothing, so the step can be tried again. Once there is a result, a step does nothing.
    pub fn step(
        &mut self,
        experiment: &Experiment,
        evaluator: &dyn Evaluator,
    ) -> Result<Vec<GenomeRow>, EvaluatorError> {
        let Some(mut current) = self.stages.last().cloned() else { return Ok(Vec::new()) };
        let space = space(experiment, self.tier_bounds.as_ref()).map_err(|error| EvaluatorError::new(error.message))?;
        let chosen = self.log.patrols.as_ref().map(|patrols| experiment.placed(&patrols.guards));
        let with_chosen = chosen.as_ref().map(|it| placed(evaluator, slice::from_ref(&it.levels))).transpose()?;
        let (experiment, evaluator) =
            (chosen.as_ref().unwrap_or(experiment), with_chosen.as_deref().unwrap_or(evaluator));
        let context = StepContext { experiment, space: &space, evaluator };
        let mut step = Step { context, log: self.log.clone(), rows: Vec::new() };
        let is_done = current.stage().advance(&mut step)?;
        self.stages.pop();
        self.stages.push(current);
        if is_done {
            match following(&self.stages, &step) {
                Some(next) => self.stages.push(next),
                None => self.stages.clear(),
            }
        }
        self.log = step.log;
        self.log.phase = self.stages.last_mut().map_or(Phase::Done, |next| next.stage().phase());
        let is_searching = matches!(
            self.stages.last(),
            Some(
                AnyStage::ValidateStart(_)
                    | AnyStage::EvolvePatrols(_)
                    | AnyStage::Evolve(_)
                    | AnyStage::EvolveFront(_)
            )
        );
        self.expected = expected_episodes(experiment, (!is_searching).then_some(&self.log), evaluator.game().is_some());
        let (episodes, analysed, generations) = (self.log.spent(), self.log.analysed, self.log.history.len());
        if let Some(RunResult { tuning, .. }) = self.log.result.as_deref_mut() {
            (tuning.episodes, tuning.analysis_episodes, tuning.generations) = (episodes, analysed, generations);
        }
        Ok(step.rows)
    }

    pub fn progress(&self) -> Progress {
        let (phase, episodes) = (self.log.phase, self.log.played());
        let total = if phase == Phase::Done { episodes } else { self.expected.max(episodes) };
        Progress { phase, generation: self.log.history.len(), episodes, total }
    }

    /// A row for each generation so far.
    pub fn history(&self) -> &[HistoryRow] {
        &self.log.history
    }

    /// The tuned profile, exactly as validation played it; `None` until then.
    pub fn best_profile(&self, experiment: &Experiment) -> Option<Profile> {
        Some(space(experiment, self.tier_bounds.as_ref()).ok()?.profile(self.log.best.as_ref()?))
    }

    /// The result, once the last phase is over.
    pub fn result(&self) -> Option<&RunResult> {
        self.log.result.as_deref().filter(|_| self.stages.is_empty())
    }

    pub(super) fn has_begun(&self) -> bool {
        self.log.played() > 0
    }
}

/// The stage that follows those that are `done`; `None` at the end.
fn following(done: &[AnyStage], step: &Step) -> Option<AnyStage> {
    use AnyStage::{
        Evolve, EvolveFront, EvolvePatrols, Explain, FindAlternatives, Restore, Validate, ValidateFront, ValidateStart,
    };
    let (StepContext { experiment, space, evaluator }, log) = (step.context, &step.log);
    let (tuning, budget) =
        (&experiment.tuning, AnalysisBudget::new(experiment, log.spent(), evaluator.game().is_some()));
    let validate = |start, genomes, stop, front| Validate(Box::new(Validation::new(step, start, genomes, stop, front)));
    let evolve = |total, first: &Genome| {
        let aim = Aim { home: tuning.pull.then(|| space.start().clone()), ..Aim::default() };
        let (budget, first) = (Budget::new(experiment, total), first.clone());
        Evolve(Box::new(match &log.learned {
            Some(earlier) => Evolution::warm(Aim { is_brief: !tuning.thorough, ..aim }, budget, first, earlier),
            None => Evolution::new(aim, budget, first),
        }))
    };
    let restore =
        |found: &Genome| Restore(Restoration::new(experiment, space, found.clone(), budget, log.next_episode));
    let is_inside = || log.result.as_ref().is_some_and(|result| result.after.is_inside());
    Some(match done {
        [ValidateStart(start @ StartValidation { kept: Some(kept), .. })] => {
            validate(start, [kept.clone(), kept.clone()], Stop::StartKept, None)
        }
        [ValidateStart(_)] if tuning.optimizer == Optimizer::Nsga2 => EvolveFront(FrontEvolution::new(step)),
        [ValidateStart(start)] if experiment.evolving_patrols().is_some() => {
            EvolvePatrols(Box::new(PatrolEvolution::new(experiment, start.loss()?)))
        }
        [ValidateStart(_)] => evolve(tuning.budget, space.start()),
        [ValidateStart(start), EvolvePatrols(placed)] if experiment.genes.is_empty() => {
            validate(start, Default::default(), placed.stop?, None)
        }
        [_, EvolvePatrols(placed)]
            if placed.stop == Some(Stop::Budget) && Budget::check_total(experiment, placed.budget().left()).is_ok() =>
        {
            evolve(placed.budget().left(), &placed.genes)
        }
        [_, EvolvePatrols(placed)] => restore(&placed.genes),
        [.., Evolve(evolution)] => restore(&evolution.leader),
        [ValidateStart(start), EvolvePatrols(placed), Restore(restored)] => {
            validate(start, restored.genomes(), placed.stop?, None)
        }
        [ValidateStart(start), .., Evolve(evolution), Restore(restored)] => {
            validate(start, restored.genomes(), evolution.reported_stop()?, None)
        }
        [.., EvolveFront(evolution)] => ValidateFront(FrontValidation::new(&evolution.chosen, budget, step)),
        [ValidateStart(start), _, ValidateFront(front)] => {
            validate(start, front.compromise(), Stop::Budget, Some(front.clone()))
        }
        [.., Evolve(evolution), _, Validate(validation)]
            if tuning.alternatives > 0 && evolution.stop == Some(Stop::Confirmed) && is_inside() =>
        {
            FindAlternatives(Box::new(AlternativeSearch::new((**evolution).clone(), validation.after.episodes.each())))
        }
        [.., Validate(validation)] | [.., Validate(validation), FindAlternatives(_)] if tuning.analyze => {
            // The reasons for a miss rest on every gene's effect.
            let budget = if is_inside() { budget } else { budget.in_full() };
            Explain(Box::new(Explanation::new(budget, validation.after.episodes.clone())))
        }
        _ => return None,
    })
}

/// About how many episodes a run plays in all, given its `log` once its search has stopped.
fn expected_episodes(experiment: &Experiment, log: Option<&SearchLog>, is_in_game: bool) -> u64 {
    let (tuning, validation) = (&experiment.tuning, EvaluationState::validation(experiment).total());
    let pairings = Schedule::charged(experiment);
    let searching = log.map_or(tuning.budget * pairings.min(1), SearchLog::spent);
    let budget = AnalysisBudget::new(experiment, searching, is_in_game);
    let analysing = if tuning.analyze { Analysis::expected_episodes(experiment, budget) } else { 0 };
    let choosing = match tuning.optimizer {
        Optimizer::Nsga2 => FrontValidation::most_episodes(experiment, budget, pairings),
        _ => Restoration::most_episodes(experiment, budget) * pairings,
    };
    let validating = match log.filter(|log| log.result.is_some() && tuning.optimizer != Optimizer::Nsga2) {
        Some(log) => log.validated,
        None => 2 * validation,
    };
    searching + choosing + validating + analysing
}

fn space(experiment: &Experiment, tier_bounds: Option<&TierBounds>) -> Result<GeneSpace, ExperimentError> {
    tier_bounds.map_or_else(
        || GeneSpace::new(&experiment.profile, &experiment.genes),
        |tier_bounds| tier_bounds.space(experiment),
    )
}

fn check_tunable(experiment: &Experiment) -> Result<(), ExperimentError> {
    experiment.validate()?;
    let (key, message, help) = if !experiment.tiers.is_empty() {
        ("tiers", "one search cannot tune several tiers", "choose one tier")
    } else if experiment.genes.is_empty() && experiment.evolving_patrols().is_none() {
        let help =
            "name the numbers that may change, such as `genes: {sight.fov: {min: 50, max: 140}}`, or add `patrols`";
        ("genes", "the experiment has no genes to tune", help)
    } else if experiment.targets.is_empty() {
        let help = "say how it should play, such as `targets: [{metric: catch_rate, min: 0.4, max: 0.5}]`";
        ("targets", "the experiment has no targets to tune for", help)
    } else {
        experiment.check_evolving_patrols()?;
        return check_goals(experiment).and_then(|()| Budget::check(experiment));
    };
    Err(ExperimentError::new(&[key], message, help))
}

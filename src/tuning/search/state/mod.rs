//! A search from its first generation to its result.

mod judge;

use std::cell::Cell;

use serde::{Deserialize, Serialize};

use self::judge::restoring;
use super::budget::BudgetPlan;
use super::explore::{explore, select};
use super::front::{Evolution, FrontValidation, check_goals};
use super::generation::{Generation, StepContext, random_for};
use super::record::{GenomeRow, HistoryRow, Phase, Progress, RunResult};
use super::refine::Refinement;
use super::restore::Restoration;
use super::sample_history::SampleHistory;
use super::sensitivity::{Sensitivity, SensitivityProbe};
use super::tier_bounds::TierBounds;
use super::validate::Validation;
use crate::brain::Profile;
use crate::tuning::analysis::{Analysis, AnalysisBudget, BestForTarget};
use crate::tuning::error::ExperimentError;
use crate::tuning::evaluate::{EvaluationState, Evaluator, EvaluatorError};
use crate::tuning::experiment::{Experiment, Tuning};
use crate::tuning::genes::{GeneSpace, Genome};
use crate::tuning::optimize::{Optimizer, OptimizerState};

/// A search for the profile that best meets an experiment's targets.
///
/// Call [`step`](Self::step) until there is a [`result`](Self::result), always with the same experiment. Between steps
/// it can be serialised and read back, and it then goes on exactly as it would have.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ProfileSearch {
    plan: BudgetPlan,
    analysis_budget: AnalysisBudget,
    /// `None` unless other tiers confine it.
    tier_bounds: Option<TierBounds>,
    /// About how many episodes it will have played at the end, in all phases.
    expected: u64,
    /// The episodes played in validation, and those played to restore genes and to analyse the result.
    validated: u64,
    analysed: u64,
    /// The number of the first episode that no genome has played.
    next_episode: u64,
    history: Vec<HistoryRow>,
    /// For each target, the genome that came nearest to its band.
    best_for_targets: Vec<Option<BestForTarget>>,
    sensitivity: Sensitivity,
    /// A front's other points, kept here once only its compromise is left to validate.
    front: Option<FrontValidation>,
    /// The data for refinement's models. It is emptied after refinement.
    sample_history: SampleHistory,
    state: PhaseState,
}

/// The phase that the next step belongs to, with its data.
///
/// A search goes through `Explore`, `Select`, `Refine` and `Restore`, or with `nsga2` through `Evolve` and
/// `ValidateFront`. Both then go on to `Validate`, `Analyze` and `Done`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum PhaseState {
    Explore(OptimizerState),
    Select(OptimizerState),
    Refine(Refinement),
    Restore(Restoration),
    Evolve(Evolution),
    ValidateFront(FrontValidation),
    Validate { found: Genome, best: Genome, validation: Validation },
    Analyze { best: Genome, result: Box<RunResult>, validation: EvaluationState, analysis: Analysis },
    Done { best: Genome, result: Box<RunResult> },
}

impl ProfileSearch {
    /// Fails if the experiment is not valid, has nothing to tune or to aim at, or has too small a budget. One with
    /// tiers needs a [`Ladder`](super::Ladder).
    pub fn new(experiment: &Experiment) -> Result<Self, ExperimentError> {
        Self::on(experiment, None)
    }

    pub(super) fn on(experiment: &Experiment, tier_bounds: Option<TierBounds>) -> Result<Self, ExperimentError> {
        check_tunable(experiment)?;
        let (tuning, plan) = (&experiment.tuning, BudgetPlan::new(experiment)?);
        let planned = plan.episodes(tuning.population);
        let analysis_budget = AnalysisBudget::new(experiment, planned.checked_div(plan.pairings).unwrap_or(0));
        let space = space(experiment, tier_bounds.as_ref())?;
        let (start, mut rng) = (space.point(space.start()), random_for(experiment, 0));
        let Tuning { optimizer, population, ga, cmaes, .. } = tuning;
        let state = match OptimizerState::new(*optimizer, &start, *population, ga, cmaes, &mut rng) {
            Some(optimizer) => PhaseState::Explore(optimizer),
            None if tuning.optimizer == Optimizer::Nsga2 => {
                PhaseState::Evolve(Evolution::new(experiment, &plan, &start, &mut rng))
            }
            None => PhaseState::Refine(Refinement::new(space.start().clone())),
        };
        Ok(Self {
            expected: expected_episodes(experiment, &plan, analysis_budget),
            plan,
            analysis_budget,
            tier_bounds,
            validated: 0,
            analysed: 0,
            next_episode: 0,
            history: Vec::new(),
            best_for_targets: vec![None; experiment.targets.len()],
            sensitivity: Sensitivity::default(),
            front: None,
            sample_history: SampleHistory::default(),
            state,
        })
    }

    /// Plays one generation, or a part of a later phase, and returns a row for each genome that a generation scored.
    ///
    /// An error changes nothing, so the step can be tried again. Once there is a result, a step does nothing.
    pub fn step(
        &mut self,
        experiment: &Experiment,
        evaluator: &dyn Evaluator,
    ) -> Result<Vec<GenomeRow>, EvaluatorError> {
        let space = space(experiment, self.tier_bounds.as_ref()).map_err(|error| EvaluatorError::new(error.message))?;
        if evaluator.game().is_some() && !self.analysis_budget.is_in_game {
            self.analysis_budget.is_in_game = true;
            self.expected = expected_episodes(experiment, &self.plan, self.analysis_budget);
        }
        let number = self.history.len() + 1;
        let probe = SensitivityProbe { evaluator, sensitivity: Cell::new(self.sensitivity) };
        let context = StepContext { experiment, space: &space, evaluator: &probe };
        let mut generation = Generation::new(context, number, self.phase(), self.next_episode);
        generation.sample_history = self.sample_history.clone();
        let (leader, next) = match self.state.clone() {
            PhaseState::Explore(mut optimizer) => {
                let leader = explore(&mut optimizer, self.plan.genome_episodes, &mut generation)?;
                let is_last = number as u64 >= self.plan.generations;
                (leader, if is_last { PhaseState::Select(optimizer) } else { PhaseState::Explore(optimizer) })
            }
            PhaseState::Select(mut optimizer) => {
                let winner = select(&mut optimizer, self.plan.selection_episodes, &mut generation)?;
                (winner.clone(), self.refining(Refinement::new(winner), &generation, &probe))
            }
            PhaseState::Refine(mut refinement) => {
                refinement.advance(&self.plan, &mut generation)?;
                (refinement.centre.clone(), self.refining(refinement, &generation, &probe))
            }
            PhaseState::Evolve(mut evolution) if evolution.phase() == Phase::Explore => {
                (evolution.explore(&self.plan, &mut generation)?, PhaseState::Evolve(evolution))
            }
            PhaseState::Evolve(evolution) => {
                let chosen = evolution.select(&self.plan, &mut generation)?;
                let validation = FrontValidation::new(&chosen, self.analysis_budget, &generation);
                (chosen[0].clone(), PhaseState::ValidateFront(validation))
            }
            later => {
                self.state = self.judge(later, StepContext { evaluator, ..context })?;
                return Ok(Vec::new());
            }
        };
        let spent = self.spent() + generation.rows.iter().map(|row| row.episodes).sum::<u64>();
        self.history.push(HistoryRow::new(&generation.rows, spent, space.values(&leader)));
        for (at, (best, target)) in self.best_for_targets.iter_mut().zip(&experiment.targets).enumerate() {
            generation.rows.iter().for_each(|row| BestForTarget::update(best, target, &row.genes, row.targets[at]));
        }
        (self.state, self.next_episode, self.sensitivity) = (next, generation.next_episode, probe.sensitivity.get());
        let will_refine =
            self.plan.rounds > 0 && matches!(self.phase(), Phase::Explore | Phase::Select | Phase::Refine);
        self.sample_history = if will_refine { generation.sample_history } else { SampleHistory::default() };
        Ok(generation.rows)
    }

    pub fn progress(&self) -> Progress {
        let (phase, episodes) = (self.phase(), self.spent() + self.validated + self.analysed);
        let total = if phase == Phase::Done { episodes } else { self.expected.max(episodes) };
        Progress { phase, generation: self.history.len(), episodes, total }
    }

    /// A row for each generation so far.
    pub fn history(&self) -> &[HistoryRow] {
        &self.history
    }

    /// The tuned profile, exactly as validation plays it; `None` until validation begins.
    pub fn best_profile(&self, experiment: &Experiment) -> Option<Profile> {
        let (PhaseState::Validate { best, .. } | PhaseState::Analyze { best, .. } | PhaseState::Done { best, .. }) =
            &self.state
        else {
            return None;
        };
        Some(space(experiment, self.tier_bounds.as_ref()).ok()?.profile(best))
    }

    /// The result, once the last phase is over.
    pub fn result(&self) -> Option<&RunResult> {
        if let PhaseState::Done { result, .. } = &self.state { Some(result) } else { None }
    }

    fn phase(&self) -> Phase {
        match &self.state {
            PhaseState::Explore(_) => Phase::Explore,
            PhaseState::Select(_) => Phase::Select,
            PhaseState::Refine(_) => Phase::Refine,
            PhaseState::Restore(_) => Phase::Restore,
            PhaseState::Evolve(evolution) => evolution.phase(),
            PhaseState::ValidateFront(front) => front.phase(),
            PhaseState::Validate { .. } => Phase::Validate,
            PhaseState::Analyze { .. } => Phase::Analyze,
            PhaseState::Done { .. } => Phase::Done,
        }
    }

    fn spent(&self) -> u64 {
        self.history.last().map_or(0, |row| row.episodes)
    }

    /// The next state: more refinement, or restoring.
    fn refining(&self, refinement: Refinement, generation: &Generation, probe: &SensitivityProbe) -> PhaseState {
        if refinement.rounds < self.plan.rounds {
            return PhaseState::Refine(refinement);
        }
        let Generation { experiment, space, next_episode, .. } = *generation;
        // The simulator answers for targets with no intruder, so a move can serve them whatever the game does.
        let is_idle =
            probe.sensitivity.get().is_absent() && experiment.targets.iter().all(|target| target.metric.has_intruder());
        let found = if is_idle { space.start().clone() } else { refinement.centre };
        restoring(Restoration::new(experiment, space, found, self.analysis_budget, next_episode), experiment)
    }
}

fn expected_episodes(experiment: &Experiment, plan: &BudgetPlan, analysis_budget: AnalysisBudget) -> u64 {
    let choosing = match experiment.tuning.optimizer {
        Optimizer::Nsga2 => FrontValidation::most_episodes(experiment, analysis_budget, plan.pairings),
        _ => Restoration::most_episodes(experiment, analysis_budget) * plan.pairings,
    };
    let analysing =
        if experiment.tuning.analyze { Analysis::expected_episodes(experiment, analysis_budget) } else { 0 };
    plan.episodes(experiment.tuning.population) + choosing + Validation::new(experiment).total() + analysing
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
    } else if experiment.genes.is_empty() {
        let help = "name the numbers that may change, such as `genes: {sight.fov: {min: 50, max: 140}}`";
        ("genes", "the experiment has no genes to tune", help)
    } else if experiment.targets.is_empty() {
        let help = "say how it should play, such as `targets: [{metric: catch_rate, min: 0.4, max: 0.5}]`";
        ("targets", "the experiment has no targets to tune for", help)
    } else {
        return check_goals(experiment);
    };
    Err(ExperimentError::new(&[key], message, help))
}

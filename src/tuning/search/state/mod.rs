//! A search from its first generation to its result.

mod judge;

use std::cell::Cell;

use serde::{Deserialize, Serialize};

use self::judge::restoring;
use super::budget::BudgetPlan;
use super::explore::{explore, select};
use super::front::{Evolution, FrontValidation, check_goals};
use super::generation::{Generation, random_for};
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
use crate::tuning::experiment::Experiment;
use crate::tuning::genes::{GeneSpace, Genome};
use crate::tuning::optimize::{Optimizer, OptimizerState};

/// A search for the profile that best meets an experiment's targets.
///
/// Call [`step`](Self::step) until there is a [`result`](Self::result), always with the same experiment. Between steps
/// it can be serialised and read back, and it then goes on exactly as it would have.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ProfileSearch {
    plan: BudgetPlan,
    allowance: AnalysisBudget,
    /// `None` unless other tiers confine it.
    footing: Option<TierBounds>,
    /// About how many episodes it will have played at the end, in all phases.
    expected: u64,
    /// The episodes played in validation, and those played to restore genes and to analyse the result.
    validated: u64,
    analysed: u64,
    /// The number of the first episode that no genome has played.
    next_episode: u64,
    history: Vec<HistoryRow>,
    /// For each target.
    champions: Vec<Option<BestForTarget>>,
    response: Sensitivity,
    /// Of a front, once only its compromise is left to validate.
    survey: Option<FrontValidation>,
    /// For refinement, and empty after it.
    evidence: SampleHistory,
    stage: PhaseState,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum PhaseState {
    Explore(OptimizerState),
    Select(OptimizerState),
    Refine(Refinement),
    Restore(Restoration),
    Evolve(Evolution),
    Survey(FrontValidation),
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

    pub(super) fn on(experiment: &Experiment, footing: Option<TierBounds>) -> Result<Self, ExperimentError> {
        check_tunable(experiment)?;
        let (tuning, plan) = (&experiment.tuning, BudgetPlan::new(experiment)?);
        let planned = plan.episodes(tuning.population);
        let allowance = AnalysisBudget::new(experiment, planned.checked_div(plan.pairings).unwrap_or(0));
        let space = space(experiment, footing.as_ref())?;
        let (start, mut rng) = (space.point(space.start()), random_for(experiment, 0));
        let settings = (&tuning.ga, &tuning.cmaes);
        let optimizer = OptimizerState::new(tuning.optimizer, &start, tuning.population, settings, &mut rng);
        let stage = match optimizer {
            Some(optimizer) => PhaseState::Explore(optimizer),
            None if tuning.optimizer == Optimizer::Nsga2 => {
                PhaseState::Evolve(Evolution::new(experiment, &plan, &start, &mut rng))
            }
            None => PhaseState::Refine(Refinement::new(space.start().clone())),
        };
        Ok(Self {
            expected: expected_episodes(experiment, &plan, allowance),
            plan,
            allowance,
            footing,
            validated: 0,
            analysed: 0,
            next_episode: 0,
            history: Vec::new(),
            champions: vec![None; experiment.targets.len()],
            response: Sensitivity::default(),
            survey: None,
            evidence: SampleHistory::default(),
            stage,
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
        let space = space(experiment, self.footing.as_ref()).map_err(|error| EvaluatorError::new(error.message))?;
        if evaluator.game().is_some() && !self.allowance.is_in_game {
            self.allowance.is_in_game = true;
            self.expected = expected_episodes(experiment, &self.plan, self.allowance);
        }
        let number = self.history.len() + 1;
        let witness = SensitivityProbe { evaluator, response: Cell::new(self.response) };
        let mut generation = Generation::new(experiment, &space, &witness, (number, self.phase()), self.next_episode);
        generation.evidence = self.evidence.clone();
        let (leader, next) = match self.stage.clone() {
            PhaseState::Explore(mut optimizer) => {
                let leader = explore(&mut optimizer, self.plan.genome_episodes, &mut generation)?;
                let is_last = number as u64 >= self.plan.generations;
                (leader, if is_last { PhaseState::Select(optimizer) } else { PhaseState::Explore(optimizer) })
            }
            PhaseState::Select(mut optimizer) => {
                let winner = select(&mut optimizer, self.plan.selection_episodes, &mut generation)?;
                (winner.clone(), self.refining(Refinement::new(winner), &generation, &witness))
            }
            PhaseState::Refine(mut refinement) => {
                refinement.advance(&self.plan, &mut generation)?;
                (refinement.centre.clone(), self.refining(refinement, &generation, &witness))
            }
            PhaseState::Evolve(mut evolution) if evolution.phase() == Phase::Explore => {
                (evolution.explore(&self.plan, &mut generation)?, PhaseState::Evolve(evolution))
            }
            PhaseState::Evolve(evolution) => {
                let chosen = evolution.select(&self.plan, &mut generation)?;
                (chosen[0].clone(), PhaseState::Survey(FrontValidation::new(chosen, self.allowance, &generation)))
            }
            later => {
                self.stage = self.judge(later, experiment, &space, evaluator)?;
                return Ok(Vec::new());
            }
        };
        let spent = self.spent() + generation.rows.iter().map(|row| row.episodes).sum::<u64>();
        self.history.push(HistoryRow::new(&generation.rows, spent, space.values(&leader)));
        for (at, (holder, target)) in self.champions.iter_mut().zip(&experiment.targets).enumerate() {
            generation
                .rows
                .iter()
                .for_each(|row| BestForTarget::challenge(holder, target, &row.genes, row.targets[at]));
        }
        (self.stage, self.next_episode, self.response) = (next, generation.next_episode, witness.response.get());
        let will_refine =
            self.plan.rounds > 0 && matches!(self.phase(), Phase::Explore | Phase::Select | Phase::Refine);
        self.evidence = if will_refine { generation.evidence } else { SampleHistory::default() };
        Ok(generation.rows)
    }

    /// How far it has got.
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
            &self.stage
        else {
            return None;
        };
        Some(space(experiment, self.footing.as_ref()).ok()?.profile(best))
    }

    /// The result, once the last phase is over.
    pub fn result(&self) -> Option<&RunResult> {
        match &self.stage {
            PhaseState::Done { result, .. } => Some(result),
            _ => None,
        }
    }

    fn phase(&self) -> Phase {
        match &self.stage {
            PhaseState::Explore(_) => Phase::Explore,
            PhaseState::Select(_) => Phase::Select,
            PhaseState::Refine(_) => Phase::Refine,
            PhaseState::Restore(_) => Phase::Restore,
            PhaseState::Evolve(evolution) => evolution.phase(),
            PhaseState::Survey(survey) => survey.phase(),
            PhaseState::Validate { .. } => Phase::Validate,
            PhaseState::Analyze { .. } => Phase::Analyze,
            PhaseState::Done { .. } => Phase::Done,
        }
    }

    fn spent(&self) -> u64 {
        self.history.last().map_or(0, |row| row.episodes)
    }

    /// More refinement, or what follows it.
    fn refining(&self, refinement: Refinement, generation: &Generation, witness: &SensitivityProbe) -> PhaseState {
        if refinement.rounds < self.plan.rounds {
            return PhaseState::Refine(refinement);
        }
        let Generation { experiment, space, next_episode, .. } = *generation;
        // The simulator answers for targets with no intruder, so a move can serve them whatever the game does.
        let is_idle =
            witness.response.get().is_absent() && experiment.targets.iter().all(|target| target.metric.has_intruder());
        let found = if is_idle { space.start().clone() } else { refinement.centre };
        restoring(Restoration::new(experiment, space, found, self.allowance, next_episode), experiment)
    }
}

fn expected_episodes(experiment: &Experiment, plan: &BudgetPlan, allowance: AnalysisBudget) -> u64 {
    let choosing = match experiment.tuning.optimizer {
        Optimizer::Nsga2 => FrontValidation::most_episodes(experiment, allowance, plan.pairings),
        _ => Restoration::most_episodes(experiment, allowance) * plan.pairings,
    };
    let analysing = if experiment.tuning.analyze { Analysis::expected_episodes(experiment, allowance) } else { 0 };
    plan.episodes(experiment.tuning.population) + choosing + Validation::new(experiment).total() + analysing
}

fn space(experiment: &Experiment, footing: Option<&TierBounds>) -> Result<GeneSpace, ExperimentError> {
    footing.map_or_else(|| GeneSpace::new(&experiment.profile, &experiment.genes), |footing| footing.space(experiment))
}

fn check_tunable(experiment: &Experiment) -> Result<(), ExperimentError> {
    experiment.validate()?;
    let (key, message, help) = if !experiment.tiers.is_empty() {
        ("tiers", "one search cannot tune several tiers", "use a `Ladder`, or `Experiment::only_tier`")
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

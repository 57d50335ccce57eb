//! A search from its first generation to its result.

use serde::{Deserialize, Serialize};

use super::explore::{explore, select};
use super::gauge::Gauge;
use super::generation::{Generation, random_for};
use super::plan::Plan;
use super::record::{GeneResult, GenomeRow, HistoryRow, Phase, Progress, RunResult, Summary};
use super::refine::Refinement;
use super::validate::Validation;
use crate::brain::Profile;
use crate::tuning::error::ExperimentError;
use crate::tuning::evaluate::{Evaluator, EvaluatorError};
use crate::tuning::experiment::Experiment;
use crate::tuning::genes::{Gene, Genome, Space};
use crate::tuning::optimize::OptimizerState;

/// A search for the profile that best meets an experiment's targets.
///
/// Call [`step`](Self::step) until there is a [`result`](Self::result), always with the same experiment. Between steps
/// it can be serialised and read back, and it then goes on exactly as it would have.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Search {
    plan: Plan,
    /// The most episodes that the search will play.
    planned: u64,
    /// The episodes that validation will play.
    validation: u64,
    /// The number of the first episode that no genome has played.
    next_episode: u64,
    history: Vec<HistoryRow>,
    stage: Stage,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Stage {
    Explore(OptimizerState),
    Select(OptimizerState),
    Refine(Refinement),
    Validate(Genome, Validation),
    Done(Genome, Box<RunResult>),
}

impl Search {
    /// Fails if the experiment is not valid, has nothing to tune or to aim at, or has too small a budget.
    pub fn new(experiment: &Experiment) -> Result<Self, ExperimentError> {
        experiment.validate()?;
        if experiment.genes.is_empty() {
            let help = "name the numbers that may change, such as `genes: {sight.fov: {min: 50, max: 140}}`";
            return Err(ExperimentError::new(&["genes"], "the experiment has no genes to tune", help));
        }
        if experiment.targets.is_empty() {
            let help = "say how it should play, such as `targets: [{metric: catch_rate, min: 0.4, max: 0.5}]`";
            return Err(ExperimentError::new(&["targets"], "the experiment has no targets to tune for", help));
        }
        let (tuning, plan) = (&experiment.tuning, Plan::new(experiment)?);
        let space = Space::new(&experiment.profile, &experiment.genes)?;
        let (start, mut rng) = (space.point(space.start()), random_for(experiment, 0));
        Ok(Self {
            planned: plan.episodes(tuning.population),
            plan,
            validation: Validation::new(experiment).total(),
            next_episode: 0,
            history: Vec::new(),
            stage: Stage::Explore(OptimizerState::new(
                tuning.optimizer,
                &start,
                tuning.population,
                &tuning.ga,
                &mut rng,
            )),
        })
    }

    /// Plays one generation, or a part of validation, and returns a row for each genome that it scored.
    ///
    /// An error changes nothing, so the step can be tried again. Once there is a result, a step does nothing.
    pub fn step(
        &mut self,
        experiment: &Experiment,
        evaluator: &dyn Evaluator,
    ) -> Result<Vec<GenomeRow>, EvaluatorError> {
        let space = Space::new(&experiment.profile, &experiment.genes).map_err(|e| EvaluatorError::new(e.message))?;
        let number = self.history.len() + 1;
        let mut generation = Generation::new(experiment, &space, evaluator, (number, self.phase()), self.next_episode);
        let (leader, next) = match self.stage.clone() {
            Stage::Explore(mut optimizer) => {
                let leader = explore(&mut optimizer, self.plan.genome_episodes, &mut generation)?;
                let is_last = number as u64 >= self.plan.generations;
                (leader, if is_last { Stage::Select(optimizer) } else { Stage::Explore(optimizer) })
            }
            Stage::Select(mut optimizer) => {
                let winner = select(&mut optimizer, self.plan.selection_episodes, &mut generation)?;
                (winner.clone(), self.refine_or_validate(Refinement::new(winner, &Gauge::all(experiment)), experiment))
            }
            Stage::Refine(mut refinement) => {
                refinement.advance(self.plan.round(refinement.rounds, experiment.genes.len()), &mut generation)?;
                (refinement.centre.clone(), self.refine_or_validate(refinement, experiment))
            }
            Stage::Validate(best, mut validation) => {
                self.stage = match validation.advance(experiment, &space.profile(&best), evaluator)? {
                    None => Stage::Validate(best, validation),
                    Some([before, after]) => {
                        let tuning = self.summary(experiment, &space.values(&best));
                        Stage::Done(best, Box::new(RunResult { after, before, tuning, findings: Default::default() }))
                    }
                };
                return Ok(Vec::new());
            }
            Stage::Done(..) => return Ok(Vec::new()),
        };
        let spent = self.spent() + generation.rows.iter().map(|row| row.episodes).sum::<u64>();
        self.history.push(HistoryRow::new(&generation.rows, spent, space.values(&leader)));
        (self.stage, self.next_episode) = (next, generation.next_episode);
        Ok(generation.rows)
    }

    /// How far it has got.
    pub fn progress(&self) -> Progress {
        let spent = self.spent();
        let (episodes, total) = match &self.stage {
            Stage::Validate(_, validation) => (spent + validation.played(), spent + self.validation),
            Stage::Done(..) => (spent + self.validation, spent + self.validation),
            _ => (spent, self.planned + self.validation),
        };
        Progress { phase: self.phase(), generation: self.history.len(), episodes, total }
    }

    /// A row for each generation so far.
    pub fn history(&self) -> &[HistoryRow] {
        &self.history
    }

    /// The tuned profile, exactly as validation plays it; `None` until validation begins.
    pub fn best_profile(&self, experiment: &Experiment) -> Option<Profile> {
        let (Stage::Validate(best, _) | Stage::Done(best, _)) = &self.stage else { return None };
        Some(Space::new(&experiment.profile, &experiment.genes).ok()?.profile(best))
    }

    /// The result, once validation is over.
    pub fn result(&self) -> Option<&RunResult> {
        match &self.stage {
            Stage::Done(_, result) => Some(result),
            _ => None,
        }
    }

    fn phase(&self) -> Phase {
        match self.stage {
            Stage::Explore(_) => Phase::Explore,
            Stage::Select(_) => Phase::Select,
            Stage::Refine(_) => Phase::Refine,
            Stage::Validate(..) => Phase::Validate,
            Stage::Done(..) => Phase::Done,
        }
    }

    fn spent(&self) -> u64 {
        self.history.last().map_or(0, |row| row.episodes)
    }

    fn refine_or_validate(&self, refinement: Refinement, experiment: &Experiment) -> Stage {
        if refinement.rounds < self.plan.rounds {
            Stage::Refine(refinement)
        } else {
            Stage::Validate(refinement.centre, Validation::new(experiment))
        }
    }

    fn summary(&self, experiment: &Experiment, tuned: &[f64]) -> Summary {
        let result = |(Gene { key, bounds }, &after): (&Gene, &f64)| {
            let before = experiment.profile.get(key).expect("a gene's key was checked when the space was made");
            GeneResult { key: key.clone(), min: bounds.min, max: bounds.max, before, after, restored: false }
        };
        Summary {
            optimizer: experiment.tuning.optimizer,
            budget: experiment.tuning.budget,
            episodes: self.spent(),
            generations: self.history.len(),
            population: experiment.tuning.population,
            refine: self.plan.rounds > 0,
            pull: experiment.tuning.pull,
            genes: experiment.genes.iter().zip(tuned).map(result).collect(),
        }
    }
}

//! A genetic algorithm for patrols. Once one candidate is sure to hold every band, the search goes on among smaller changes
//! alone, until it finds no more.

use serde::{Deserialize, Serialize};

use super::breeding::Breeding;
use super::candidate::{CAUTION, Candidate};
use super::race::Race;
use super::record::{PatrolLeader, PatrolResult};
use crate::tuning::evaluate::EvaluatorError;
use crate::tuning::experiment::Experiment;
use crate::tuning::genes::Genome;
use crate::tuning::patrols::PatrolSpace;
use crate::tuning::score::loss;
use crate::tuning::search::evolution::Budget;
use crate::tuning::search::generation::StepContext;
use crate::tuning::search::record::{Phase, Stop};
use crate::tuning::search::stage::{Stage, Step};
use crate::world::Patrols;

/// With no answer, what a certainty of meeting every band takes off a leader's loss.
const CERTAINTY: f64 = 3.0;
/// After an answer, a change must be smaller by this share of it, or this much, to be worth proving.
const SMALLER: [f64; 2] = [0.1, 0.25];
/// Generations with no answer that is smaller by that much, after which the search stops.
const PATIENCE: usize = 8;
/// The generations of a search whose targets need no episodes.
const EXACT_GENERATIONS: usize = 60;
/// With genes too, the share of the budget after which they are tuned alone, if no answer has been found.
const SHARE_WITH_GENES: f64 = 0.5;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct PatrolEvolution {
    race: Race,
    /// That of the designer's own work.
    start_loss: f64,
    /// The smallest change that is sure to hold every band, and the generation that found it.
    answer: Option<(Candidate, usize)>,
    /// The last generation whose answer was much smaller than the one before.
    improved: usize,
    leaders: Vec<PatrolLeader>,
    /// Those of the candidate that leads.
    pub genes: Genome,
    pub stop: Option<Stop>,
}

impl Stage for PatrolEvolution {
    fn phase(&self) -> Phase {
        Phase::Explore
    }

    fn advance(&mut self, step: &mut Step) -> Result<bool, EvaluatorError> {
        let StepContext { experiment, space: genes, evaluator } = step.context;
        let missing = || EvaluatorError::new("patrols are drawn on the simulator's maps, and this evaluator has none");
        let (settings, simulator) = experiment.evolving_patrols().zip(evaluator.simulator()).ok_or_else(missing)?;
        let space = PatrolSpace::new(experiment, settings, simulator.levels());
        let breeding = Breeding { tuning: &experiment.tuning, genes, patrols: &space, ceiling: self.ceiling() };
        let mut generation = step.generation(Phase::Explore);
        let number = generation.number;
        let (answer, found) = self.answer.as_ref().map(|(answer, found)| (answer, found + 1)).unzip();
        self.race.run(&breeding, (answer, found == Some(number)), &mut generation)?;
        self.select(experiment, number);
        let has_played = !generation.rows.is_empty();

        let leader = self.leader(experiment).clone();
        if self.leaders.last().is_none_or(|last| last.guards != leader.patrols) {
            let (loss, size) = (loss(&experiment.targets, &leader.values()), space.size(&leader.patrols));
            self.leaders.push(PatrolLeader { generation: number, loss, size, guards: leader.patrols.clone() });
        }
        let is_a_gain = self.answer.is_some() || leader.loss(experiment, 2.0 * CAUTION) < self.start_loss;
        self.genes = leader.genes;
        if has_played {
            step.record(generation, &self.genes);
        }
        if !has_played || self.is_over(experiment, number) {
            self.stop = Some(if self.answer.is_some() { Stop::Confirmed } else { Stop::Budget });
            // A change that may have gained nothing is not worth a designer's time.
            let guards = if is_a_gain { leader.patrols } else { Patrols::default() };
            let (size, changes, leaders) =
                (space.size(&guards), space.changes(&guards), std::mem::take(&mut self.leaders));
            step.log.patrols = Some(PatrolResult { guards, size, changes, leaders });
            self.race = Race::new(self.budget());
        }
        Ok(self.stop.is_some())
    }
}

impl PatrolEvolution {
    pub fn new(experiment: &Experiment, start_loss: f64) -> Self {
        let race = Race::new(Budget::new(experiment, experiment.tuning.budget));
        Self { race, start_loss, answer: None, improved: 0, leaders: Vec::new(), genes: Genome::new(), stop: None }
    }

    pub fn budget(&self) -> Budget {
        self.race.budget
    }

    fn ceiling(&self) -> f64 {
        self.answer
            .as_ref()
            .map_or(f64::INFINITY, |(answer, _)| answer.size - (SMALLER[0] * answer.size).max(SMALLER[1]))
    }

    /// The answer, or else the candidate that is surest to have a low loss.
    fn leader(&self, experiment: &Experiment) -> &Candidate {
        let score = |candidate: &&Candidate| {
            let chance = if experiment.has_goal() { 0.0 } else { candidate.chance_met(experiment) };
            candidate.rank(experiment, 2.0 * CAUTION) - CERTAINTY * chance
        };
        let surest = || self.race.population.iter().min_by(|one, other| score(one).total_cmp(&score(other)));
        self.answer.as_ref().map(|(answer, _)| answer).or_else(surest).expect("the first generation has a candidate")
    }

    fn is_over(&self, experiment: &Experiment, generations: usize) -> bool {
        let budget = self.budget();
        let is_for_genes = !self.genes.is_empty() && budget.spent as f64 >= SHARE_WITH_GENES * budget.total as f64;
        match &self.answer {
            _ if budget.pairings == 0 && generations >= EXACT_GENERATIONS => true,
            Some((_, found)) => generations >= (self.improved + PATIENCE).max(found + 1) || self.ceiling() <= 0.0,
            None => is_for_genes && Budget::check_total(experiment, budget.left()).is_ok(),
        }
    }

    /// Takes any new answer, and keeps the best of the candidates that are smaller than it.
    fn select(&mut self, experiment: &Experiment, generation: usize) {
        if let Some(smallest) = self.race.smallest_proven(experiment) {
            self.improved = if smallest.size < self.ceiling() { generation } else { self.improved };
            self.answer = Some((smallest.clone(), generation));
        }
        let largest = self.answer.as_ref().map_or(f64::INFINITY, |(answer, _)| answer.size);
        self.race.select(experiment, self.ceiling(), largest);
    }
}

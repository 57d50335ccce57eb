//! A genetic algorithm whose candidates race: each plays few episodes at first, and more for as long as it is promising.
//!
//! Once one is sure to hold every band, the search goes on among smaller changes alone, until it finds no more.

use serde::{Deserialize, Serialize};

use super::breeding::Breeding;
use super::candidate::{Candidate, play};
use super::record::{PatrolLeader, PatrolResult};
use crate::tuning::evaluate::EvaluatorError;
use crate::tuning::experiment::Experiment;
use crate::tuning::genes::Genome;
use crate::tuning::patrols::PatrolSpace;
use crate::tuning::score::loss;
use crate::tuning::search::evolution::Budget;
use crate::tuning::search::generation::{Generation, StepContext};
use crate::tuning::search::record::{GenomeRow, Phase, Stop};
use crate::tuning::search::stage::{Stage, Step};
use crate::world::Patrols;

/// The episodes for each pairing that a candidate has played on each rung of the race, and how many may climb to that
/// rung in a generation. The last two are for those that could hold every band.
const RUNGS: [(u64, usize); 5] = [(24, 12), (72, 4), (216, 2), (800, 1), (2000, 1)];
const PROVING: usize = 3;
/// Candidates are ranked as if every target were this many standard errors worse, so that luck seldom leads.
const CAUTION: f64 = 0.7;
/// What a unit of size adds to a loss in that ranking, and the same with a goal, whose gains are small.
const PULL: f64 = 0.02;
const GOAL_PULL: f64 = 0.001;
/// After an answer, a change must be smaller by this share of it, or this much, to be worth proving.
const SMALLER: [f64; 2] = [0.1, 0.25];
/// How many of an answer's changes are each taken back on trial.
const PRUNED: usize = 4;
/// Generations with no answer that is smaller by that much, after which the search stops.
const PATIENCE: usize = 8;
/// The generations of a search whose targets need no episodes.
const EXACT_GENERATIONS: usize = 60;
/// With genes too, the share of the budget after which they are tuned alone, if no answer has been found.
const SHARE_WITH_GENES: f64 = 0.5;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct PatrolEvolution {
    pub budget: Budget,
    /// That of the designer's own work.
    start_loss: f64,
    /// The best first.
    population: Vec<Candidate>,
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
        let has_played = self.race(&breeding, &mut generation)?;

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
            self.population.clear();
        }
        Ok(self.stop.is_some())
    }
}

impl PatrolEvolution {
    pub fn new(experiment: &Experiment, start_loss: f64) -> Self {
        let budget = Budget::new(experiment, experiment.tuning.budget);
        let (population, leaders) = (Vec::new(), Vec::new());
        Self { budget, start_loss, population, answer: None, improved: 0, leaders, genes: Genome::new(), stop: None }
    }

    fn ceiling(&self) -> f64 {
        self.answer
            .as_ref()
            .map_or(f64::INFINITY, |(answer, _)| answer.size - (SMALLER[0] * answer.size).max(SMALLER[1]))
    }

    /// The answer, or else the candidate that is surest to have a low loss.
    fn leader(&self, experiment: &Experiment) -> &Candidate {
        let score = |candidate: &&Candidate| rank(experiment, candidate, 2.0 * CAUTION);
        let surest = || self.population.iter().min_by(|one, other| score(one).total_cmp(&score(other)));
        self.answer.as_ref().map(|(answer, _)| answer).or_else(surest).expect("the first generation has a candidate")
    }

    fn is_over(&self, experiment: &Experiment, generations: usize) -> bool {
        let is_for_genes =
            !self.genes.is_empty() && self.budget.spent as f64 >= SHARE_WITH_GENES * self.budget.total as f64;
        match &self.answer {
            _ if self.budget.pairings == 0 && generations >= EXACT_GENERATIONS => true,
            Some((_, found)) => generations >= (self.improved + PATIENCE).max(found + 1) || self.ceiling() <= 0.0,
            None => is_for_genes && Budget::check_total(experiment, self.budget.left()).is_ok(),
        }
    }

    /// Plays one generation, and says whether there was anything left to play.
    fn race(&mut self, breeding: &Breeding, generation: &mut Generation) -> Result<bool, EvaluatorError> {
        let StepContext { experiment, space, .. } = generation.context;
        let start = breeding.candidate(space.start().clone(), Patrols::default());
        let is_first = self.population.is_empty() && self.answer.is_none();
        let answer = self.answer.iter().map(|(answer, _)| answer);
        let parents: Vec<&Candidate> = answer.chain(&self.population).chain(is_first.then_some(&start)).collect();
        let count = if is_first { experiment.tuning.population - 1 } else { RUNGS[0].1 };
        let mut children = if count > 0 {
            breeding.children(&parents, &self.population, count, &mut generation.rng)
        } else {
            Vec::new()
        };
        children.splice(..0, is_first.then_some(start));

        // A small budget is spread over as many candidates, on fewer episodes each.
        let first = (self.budget.total / (200 * self.budget.pairings.max(1))).clamp(1, RUNGS[0].0);
        children.truncate(self.affords(first));
        let earlier: Vec<u64> = self.population.iter().map(|it| it.episodes).collect();
        self.budget.spent += play(&mut children.iter_mut().collect::<Vec<_>>(), first, generation)?;
        self.population.append(&mut children);
        self.prune(breeding, generation)?;
        for rung in (1..RUNGS.len()).filter(|_| self.budget.pairings > 0).collect::<Vec<_>>() {
            self.climb(rung, generation)?;
        }

        let row = |(candidate, earlier): (&Candidate, u64)| GenomeRow {
            generation: generation.number,
            phase: generation.phase,
            episodes: (candidate.episodes - earlier) * self.budget.pairings,
            loss: loss(&experiment.targets, &candidate.values()),
            genes: space.values(&candidate.genes),
            targets: candidate.values(),
        };
        let earlier = earlier.into_iter().chain(std::iter::repeat(0));
        let played = self.population.iter().zip(earlier).filter(|(candidate, earlier)| candidate.episodes > *earlier);
        generation.rows = played.map(row).collect();
        self.select(experiment, generation.number);
        Ok(!generation.rows.is_empty())
    }

    /// Tries a new answer without each of its least changes. So near to an answer, they skip the first rungs.
    fn prune(&mut self, breeding: &Breeding, generation: &mut Generation) -> Result<(), EvaluatorError> {
        let Some((answer, _)) = self.answer.as_ref().filter(|(_, found)| found + 1 == generation.number) else {
            return Ok(());
        };
        let episodes = RUNGS[PROVING - 1].0;
        let mut copies = breeding.pruned(answer, PRUNED.min(self.affords(episodes)), &mut generation.rng);
        self.budget.spent += play(&mut copies.iter_mut().collect::<Vec<_>>(), episodes, generation)?;
        self.population.append(&mut copies);
        Ok(())
    }

    /// How many candidates can still play so many episodes for each pairing.
    fn affords(&self, episodes: u64) -> usize {
        self.budget.left().checked_div(episodes * self.budget.pairings).map_or(usize::MAX, |count| count as usize)
    }

    /// Brings the most promising candidates of the rung below up to one.
    fn climb(&mut self, rung: usize, generation: &mut Generation) -> Result<(), EvaluatorError> {
        let (experiment, (episodes, most)) = (generation.context.experiment, RUNGS[rung]);
        let scores = self.population.iter().map(|candidate| rank(experiment, candidate, CAUTION));
        let to_beat = scores.fold(f64::INFINITY, f64::min);
        let is_below = |candidate: &Candidate| match rung {
            1 => candidate.episodes <= RUNGS[0].0,
            _ => candidate.episodes == RUNGS[rung - 1].0,
        };
        let is_promising = |candidate: &Candidate| match rung {
            PROVING.. if experiment.has_goal() => {
                !candidate.holds(experiment) && rank(experiment, candidate, 0.0) <= to_beat
            }
            PROVING.. => candidate.could_hold(experiment) && !candidate.holds(experiment),
            _ => rank(experiment, candidate, -1.0) <= to_beat,
        };
        let mut climbers: Vec<usize> = (0..self.population.len()).collect();
        climbers.retain(|&index| is_below(&self.population[index]) && is_promising(&self.population[index]));
        let likeliest = |&index: &usize| rank(experiment, &self.population[index], 0.0);
        climbers.sort_by(|one, other| likeliest(one).total_cmp(&likeliest(other)));
        let more = climbers.first().map_or(1, |&first| episodes - self.population[first].episodes);
        climbers.truncate(most.min(self.affords(more)));
        let chosen = self.population.iter_mut().enumerate().filter(|(index, _)| climbers.contains(index));
        self.budget.spent += play(&mut chosen.map(|(_, candidate)| candidate).collect::<Vec<_>>(), more, generation)?;
        Ok(())
    }

    /// Takes any new answer, and keeps the best of the candidates that are smaller than it.
    fn select(&mut self, experiment: &Experiment, generation: usize) {
        // Fewer episodes than this have had too great a part in choosing the candidate.
        let is_tried = |candidate: &&Candidate| self.budget.pairings == 0 || candidate.episodes >= RUNGS[PROVING - 1].0;
        let sure = self.population.iter().filter(is_tried).filter(|it| !experiment.has_goal() && it.holds(experiment));
        if let Some(smallest) = sure.min_by(|one, other| one.size.total_cmp(&other.size)) {
            self.improved = if smallest.size < self.ceiling() { generation } else { self.improved };
            self.answer = Some((smallest.clone(), generation));
        }
        let (ceiling, largest) = (self.ceiling(), self.answer.as_ref().map_or(f64::INFINITY, |(it, _)| it.size));
        let limit = |candidate: &Candidate| if candidate.episodes >= RUNGS[PROVING - 1].0 { largest } else { ceiling };
        self.population.retain(|candidate| candidate.size < limit(candidate));
        self.population
            .sort_by(|one, other| rank(experiment, one, CAUTION).total_cmp(&rank(experiment, other, CAUTION)));
        self.population.truncate(experiment.tuning.population);
    }
}

/// Lower is better.
fn rank(experiment: &Experiment, candidate: &Candidate, errors: f64) -> f64 {
    candidate.loss(experiment, errors) + candidate.size * if experiment.has_goal() { GOAL_PULL } else { PULL }
}

//! The candidates that are in the running. Each plays few episodes at first, and more for as long as it is promising.

use serde::{Deserialize, Serialize};

use super::breeding::Breeding;
use super::candidate::{CAUTION, Candidate, play};
use super::models::PatrolModels;
use crate::tuning::evaluate::EvaluatorError;
use crate::tuning::experiment::Experiment;
use crate::tuning::score::loss;
use crate::tuning::search::evolution::Budget;
use crate::tuning::search::generation::{Generation, StepContext};
use crate::tuning::search::record::GenomeRow;

/// The episodes for each pairing that a candidate has played on each rung of the race, and how many may climb to that
/// rung in a generation. Those from `PROVING` on are for candidates that could hold every band.
const RUNGS: [(u64, usize); 6] = [(24, 12), (72, 4), (216, 2), (500, 1), (1000, 1), (2000, 1)];
const PROVING: usize = 3;
/// The least chance of lying well inside every band that is worth proving.
const WORTH_PROVING: f64 = 0.25;
/// So many of a generation are children of the designer's own patrols, since the leaders may all share a change that leads
/// nowhere.
const FRESH: usize = 4;
/// The children that the models screen for each one that plays: of the leaders, and of the designer's own.
const SCREENED: [usize; 2] = [8, 3];
/// How many of an answer's changes are each taken back on trial.
const PRUNED: usize = 4;
/// The most candidates that the models go on learning from once they have left the race.
const RETIRED: usize = 250;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Race {
    pub budget: Budget,
    /// The best first.
    pub population: Vec<Candidate>,
    retired: Vec<Candidate>,
}

impl Race {
    pub fn new(budget: Budget) -> Self {
        Self { budget, population: Vec::new(), retired: Vec::new() }
    }

    /// Plays one generation. An `answer` breeds first, and is pruned if it `is_new`.
    pub fn run(
        &mut self,
        breeding: &Breeding,
        (answer, is_new): (Option<&Candidate>, bool),
        generation: &mut Generation,
    ) -> Result<(), EvaluatorError> {
        let StepContext { experiment, space, .. } = generation.context;
        let mut children = self.children(breeding, answer, generation);
        // A small budget is spread over as many candidates, on fewer episodes each.
        let first = (self.budget.total / (200 * self.budget.pairings.max(1))).clamp(1, RUNGS[0].0);
        children.truncate(self.affords(first));
        let earlier: Vec<u64> = self.population.iter().map(|it| it.episodes).collect();
        self.enter(children, first, generation)?;
        if let Some(answer) = answer.filter(|_| is_new) {
            // So near to an answer, they skip the first rungs.
            let episodes = RUNGS[PROVING - 1].0;
            let copies = breeding.pruned(answer, PRUNED.min(self.affords(episodes)), &mut generation.rng);
            self.enter(copies, episodes, generation)?;
        }
        self.models(generation.context).inform(&mut self.population);
        for rung in 1..if self.budget.pairings > 0 { RUNGS.len() } else { 0 } {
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
        Ok(())
    }

    /// The smallest candidate that is sure to hold every band.
    pub fn smallest_proven(&self, experiment: &Experiment) -> Option<&Candidate> {
        // Fewer episodes than this have had too great a part in choosing the candidate.
        let is_tried = |candidate: &&Candidate| self.budget.pairings == 0 || candidate.episodes >= RUNGS[PROVING].0;
        let sure = self.population.iter().filter(is_tried).filter(|it| !experiment.has_goal() && it.holds(experiment));
        sure.min_by(|one, other| one.size.total_cmp(&other.size))
    }

    /// Keeps the best of the candidates that are under a `ceiling`, or that are well on their way and under `largest`.
    pub fn select(&mut self, experiment: &Experiment, ceiling: f64, largest: f64) {
        let limit = |candidate: &Candidate| if candidate.episodes >= RUNGS[PROVING - 1].0 { largest } else { ceiling };
        self.retired.extend(self.population.extract_if(.., |it| it.size >= limit(it)).map(Candidate::retired));
        self.population.sort_by(|one, other| one.rank(experiment, CAUTION).total_cmp(&other.rank(experiment, CAUTION)));
        let kept = experiment.tuning.population.min(self.population.len());
        self.retired.extend(self.population.drain(kept..).map(Candidate::retired));
        self.retired.sort_by_key(|candidate| candidate.episodes);
        self.retired.drain(..self.retired.len().saturating_sub(RETIRED));
    }

    fn models<'a>(&self, context: StepContext<'a>) -> PatrolModels<'a> {
        PatrolModels::fit(context, self.population.iter().chain(&self.retired).collect())
    }

    /// At first the designer's own patrols with their children, and later the most promising of many children.
    fn children(&self, breeding: &Breeding, answer: Option<&Candidate>, generation: &mut Generation) -> Vec<Candidate> {
        let (experiment, start) = (generation.context.experiment, breeding.start());
        let leaders: Vec<&Candidate> = answer.into_iter().chain(&self.population).collect();
        if leaders.is_empty() {
            let others = breeding.children(&[&start], &[], experiment.tuning.population - 1, &mut generation.rng);
            return [start].into_iter().chain(others).collect();
        }
        let (models, mut chosen) = (self.models(generation.context), Vec::new());
        for ((parents, count), screened) in
            [(&leaders[..], RUNGS[0].1 - FRESH), (&[&start], FRESH)].into_iter().zip(SCREENED)
        {
            let known: Vec<&Candidate> = self.population.iter().chain(&self.retired).chain(&chosen).collect();
            let mut children = breeding.children(parents, &known, count * screened, &mut generation.rng);
            models.inform(&mut children);
            children.sort_by(|one, other| one.doubt(experiment).total_cmp(&other.doubt(experiment)));
            chosen.extend(children.into_iter().take(count));
        }
        chosen
    }

    fn enter(
        &mut self,
        mut new: Vec<Candidate>,
        episodes: u64,
        generation: &mut Generation,
    ) -> Result<(), EvaluatorError> {
        self.budget.spent += play(&mut new.iter_mut().collect::<Vec<_>>(), episodes, generation)?;
        self.population.append(&mut new);
        Ok(())
    }

    /// How many candidates can still play so many episodes for each pairing.
    fn affords(&self, episodes: u64) -> usize {
        self.budget.left().checked_div(episodes * self.budget.pairings).map_or(usize::MAX, |count| count as usize)
    }

    /// Brings the most promising candidates of the rung below up to one.
    fn climb(&mut self, rung: usize, generation: &mut Generation) -> Result<(), EvaluatorError> {
        let (experiment, (episodes, most)) = (generation.context.experiment, RUNGS[rung]);
        let to_beat = self.population.iter().map(|it| it.rank(experiment, CAUTION)).fold(f64::INFINITY, f64::min);
        let is_below = |candidate: &Candidate| match rung {
            1 => candidate.episodes <= RUNGS[0].0,
            _ => candidate.episodes == RUNGS[rung - 1].0,
        };
        let is_promising = |candidate: &Candidate| match rung {
            ..PROVING => candidate.rank(experiment, -1.0) <= to_beat,
            _ if candidate.holds(experiment) => false,
            _ if experiment.has_goal() => candidate.rank(experiment, 0.0) <= to_beat,
            _ => candidate.log_chance_well_inside(experiment) > libm::log(WORTH_PROVING),
        };
        let mut climbers: Vec<usize> = (0..self.population.len()).collect();
        climbers.retain(|&index| is_below(&self.population[index]) && is_promising(&self.population[index]));
        let order = |&index: &usize| match rung {
            ..PROVING => self.population[index].rank(experiment, 0.0),
            _ => self.population[index].doubt(experiment),
        };
        climbers.sort_by(|one, other| order(one).total_cmp(&order(other)));
        let more = climbers.first().map_or(1, |&first| episodes - self.population[first].episodes);
        climbers.truncate(most.min(self.affords(more)));
        if !climbers.is_empty() {
            let chosen = self.population.iter_mut().enumerate().filter(|(index, _)| climbers.contains(index));
            self.budget.spent += play(&mut chosen.map(|(_, it)| it).collect::<Vec<_>>(), more, generation)?;
            self.models(generation.context).inform(&mut self.population);
        }
        Ok(())
    }
}

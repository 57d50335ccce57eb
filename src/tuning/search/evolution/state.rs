//! The loop between two steps, each of which plays one generation or takes one look of a confirmation.

use std::slice;

use genevo::random::Prng;
use serde::{Deserialize, Serialize};

use super::budget::{Budget, allocate};
use super::confirmation::Confirmation;
use super::offspring::Offspring;
use super::screen::{Apart, Screen, Screened};
use crate::tuning::evaluate::EvaluatorError;
use crate::tuning::experiment::Experiment;
use crate::tuning::genes::Genome;
use crate::tuning::optimize::Ga;
use crate::tuning::search::generation::{Generation, StepContext};
use crate::tuning::search::record::{Phase, Stop};
use crate::tuning::search::stage::{Stage, Step};
use crate::tuning::search::surrogate::{LearnedModels, Models, Surrogate};

/// What it adds to a score to move every gene across its whole range: at the end, and on top of that at first. The
/// early pull keeps the search where the models know most, and shrinks by `FADE` in each generation.
const PULL: f64 = 0.3;
const EARLY_PULL: f64 = 4.0;
const FADE: f64 = 0.85;
/// Above this expected loss, a band is still in doubt.
const FAR: f64 = 0.6;
/// The episodes for each pairing after which a search that is near its bands explores no more.
const HORIZON: u64 = 7000;
/// The expected loss at which there is no more to gain, since validation's own noise gives about 0.17, and the highest
/// at which every band may still hold with a margin.
const GOOD: f64 = 0.22;
const ACCEPTABLE: f64 = 0.75;
/// A search has stalled if its expected loss fell by under this share while its episodes doubled, which takes
/// `DOUBLING` generations. It is not judged before `PATIENCE` generations, when the early pull has faded.
const STALLED: f64 = 0.08;
const DOUBLING: usize = 6;
const PATIENCE: usize = 26;
/// A confirmation may begin this far above a loss that is good enough, since its own episodes remove some doubt.
const EAGERNESS: f64 = 0.06;
/// A search that turns to a new aim goes on as if from this generation, since its models are fitted already.
const HEAD_START: u32 = 8;
/// The expected loss at which a search that began with an earlier one's models stops.
const WARM_ENOUGH: f64 = 0.5;
/// The genomes that a hill climb tries.
const CLIMB: usize = 1000;
/// How many genomes a stand-in plays.
const STAND_IN_GENOMES: u64 = 64;

/// What a search is after.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Aim {
    /// The genome that the pull is towards; `None` for no pull.
    pub home: Option<Genome>,
    pub apart: Apart,
    /// An expected loss that will do, even if the models see a lower one within reach.
    pub enough: Option<f64>,
    /// Whether the first generation spreads over the genes' whole ranges, and not only around its first genome.
    pub is_anywhere: bool,
    /// Whether a confirmation needs only its values inside the bands, and not their intervals. The models must still
    /// expect a loss that is good enough, so this suits models that know the level well already.
    pub is_brief: bool,
}

/// A search for the genome with the lowest loss.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Evolution {
    aim: Aim,
    pub budget: Budget,
    /// Generations played.
    generations: u32,
    /// The lowest expected loss of a survivor after each.
    losses: Vec<f64>,
    surrogate: Surrogate,
    /// The best of the genomes that have been played, best first.
    population: Vec<Genome>,
    /// The next generation, and the episodes of each pairing for each of its genomes.
    offspring: Vec<Genome>,
    episodes: Vec<u64>,
    confirmation: Option<Confirmation>,
    /// The first generation after which a confirmation may begin.
    confirm_from: u32,
    /// The genome that leads, which is the answer once it has stopped.
    pub leader: Genome,
    pub stop: Option<Stop>,
}

impl Stage for Evolution {
    fn phase(&self) -> Phase {
        if self.confirmation.is_some() { Phase::Confirm } else { Phase::Explore }
    }

    fn advance(&mut self, step: &mut Step) -> Result<bool, EvaluatorError> {
        let mut generation = step.generation(self.phase());
        self.play(&mut generation)?;
        step.record(generation, &self.leader);
        if self.stop.is_some() {
            let StepContext { experiment, space, .. } = step.context;
            step.log.learned = Some(LearnedModels::new(experiment, space, self.surrogate.clone()));
        }
        Ok(self.stop.is_some())
    }
}

impl Evolution {
    /// A search that knows nothing yet, and whose first generation holds `first`. The budget must afford a generation.
    pub fn new(aim: Aim, budget: Budget, first: Genome) -> Self {
        Self {
            aim,
            budget,
            generations: 0,
            losses: Vec::new(),
            surrogate: Surrogate::default(),
            population: Vec::new(),
            offspring: Vec::new(),
            episodes: Vec::new(),
            confirmation: None,
            confirm_from: 0,
            leader: first,
            stop: None,
        }
    }

    /// A search that sets out from what an `earlier` one learned of a like experiment, by playing `first` alone.
    pub fn warm(aim: Aim, budget: Budget, first: Genome, earlier: &LearnedModels) -> Self {
        Self {
            aim: Aim { enough: Some(WARM_ENOUGH), ..aim },
            generations: HEAD_START,
            surrogate: earlier.surrogate.clone(),
            confirmation: Some(Confirmation::new(first.clone())),
            ..Self::new(Aim::default(), budget, first)
        }
    }

    /// Turns a finished search to a new aim, keeping what it has measured. It stops at once if the budget is too small.
    pub fn redirect(&mut self, aim: Aim, budget: Budget, generation: &mut Generation) -> Result<(), EvaluatorError> {
        (self.aim, self.budget, self.stop) = (aim, budget, None);
        (self.generations, self.confirm_from) = (HEAD_START, HEAD_START + 1);
        self.losses.clear();
        let models = self.surrogate.fit(generation.context);
        self.plan(generation.context, &models, &mut generation.rng)
    }

    /// Why it stopped, as its run reports it.
    pub fn reported_stop(&self) -> Option<Stop> {
        self.stop.map(|stop| if stop == Stop::Confirmed && self.aim.is_brief { Stop::Adjusted } else { stop })
    }

    /// The loss that the models expect of the best survivor.
    pub fn expected_loss(&self) -> f64 {
        self.losses.last().copied().unwrap_or(f64::INFINITY)
    }

    /// Whether a redirected search is still far from its aim after a few generations.
    pub fn is_hopeless(&self) -> bool {
        self.generations >= HEAD_START + 5 && self.expected_loss() > 2.0 * ACCEPTABLE
    }

    /// The models of all that it has played.
    pub fn models<'a>(&mut self, context: StepContext<'a>) -> Models<'a> {
        self.surrogate.fit(context)
    }

    /// Plays what was planned, and plans the next step or stops.
    pub fn play(&mut self, generation: &mut Generation) -> Result<(), EvaluatorError> {
        let context = generation.context;
        if self.generations == 0 {
            self.begin(generation)?;
        }
        let (genomes, samples) = match &mut self.confirmation {
            Some(confirmation) => (vec![confirmation.genome.clone()], confirmation.look(generation)?),
            None => {
                self.generations += 1;
                (self.offspring.clone(), generation.score_apart(&self.offspring, &self.episodes)?)
            }
        };
        self.budget.spent += generation.played();
        let each = generation.played() as f64 / (genomes.len() as f64 * self.budget.pairings.max(1) as f64);
        self.surrogate.add(context, &genomes, &samples, each, false);
        for genome in genomes {
            if !self.population.contains(&genome) {
                self.population.push(genome);
            }
        }
        let models = self.surrogate.fit(context);
        if self.confirm(context, &models)? { Ok(()) } else { self.plan(context, &models, &mut generation.rng) }
    }

    /// Makes the first generation. An evaluator's stand-in plays a larger one, which tells the models the genes' effects.
    fn begin(&mut self, generation: &mut Generation) -> Result<(), EvaluatorError> {
        let StepContext { experiment, space, evaluator } = generation.context;
        let (breeder, size) = (experiment.tuning.breeder(), experiment.tuning.population);
        let leader = space.point(&self.leader);
        let centre = if self.aim.is_anywhere { vec![0.5; leader.len()] } else { leader.clone() };
        let first = |size, rng: &mut Prng| -> Vec<Genome> {
            let others = breeder.first_generation(&centre, size, rng);
            [&leader].into_iter().chain(&others[1..]).map(|point| space.genome(point)).collect()
        };
        let pairings = self.budget.pairings as usize;
        self.offspring = first(size, &mut generation.rng);
        self.episodes = vec![self.budget.for_generation(0, size).unwrap_or(1); pairings];
        if let Some(evaluator) = evaluator.stand_in().filter(|_| pairings > 0) {
            let genomes = first(STAND_IN_GENOMES as usize, &mut generation.rng);
            // Together they play about ten times the budget.
            let episodes = (10 * self.budget.total / (STAND_IN_GENOMES * self.budget.pairings)).clamp(8, 200);
            let context = StepContext { evaluator, ..generation.context };
            let mut simulated = Generation { context, rng: generation.rng.clone(), rows: Vec::new(), ..*generation };
            let samples = simulated.score_apart(&genomes, &vec![episodes; pairings])?;
            self.surrogate.add(context, &genomes, &samples, episodes as f64, true);
        }
        Ok(())
    }

    /// Judges a confirmation after a look. It is `false` if there is none, or none any longer.
    fn confirm(&mut self, context: StepContext, models: &Models) -> Result<bool, EvaluatorError> {
        let Some(confirmation) = self.confirmation.take() else { return Ok(false) };
        let forecast = models.forecast(slice::from_ref(&confirmation.genome))?.remove(0);
        let (loss, likeliest) = (forecast.loss(1.0, 0.0), forecast.loss(0.0, 0.0));
        let is_promising = likeliest <= self.good_enough();
        let holds = if self.aim.is_brief { Confirmation::is_inside } else { Confirmation::holds };
        if holds(&confirmation, context.experiment) && loss <= self.good_enough() {
            (self.leader, self.stop) = (confirmation.genome, Some(Stop::Confirmed));
        } else if is_promising
            && !confirmation.is_over(context.experiment)
            && self.affords(&confirmation, context.experiment)
        {
            self.confirmation = Some(confirmation);
        } else {
            self.confirm_from = self.generations + if self.aim.is_brief { 1 } else { 2 };
            return Ok(false);
        }
        Ok(true)
    }

    /// The expected loss at which the search may stop.
    fn good_enough(&self) -> f64 {
        match (self.aim.enough, &self.losses[..]) {
            (Some(enough), _) => enough.min(ACCEPTABLE),
            (_, [.., latest]) if self.losses.len() >= PATIENCE && self.has_stalled(STALLED) => {
                (latest * (1.0 + STALLED)).clamp(GOOD, ACCEPTABLE)
            }
            _ => GOOD,
        }
    }

    /// Whether the last few generations have lowered the expected loss by no more than a share of it.
    fn has_stalled(&self, share: f64) -> bool {
        let earlier = self.losses.len().checked_sub(DOUBLING + 1).map(|at| self.losses[at]);
        earlier.zip(self.losses.last()).is_some_and(|(earlier, latest)| earlier - latest <= share * earlier)
    }

    /// How much there is still to explore, from 1 to 0, where the best survivor has this expected loss.
    fn exploration(&self, experiment: &Experiment, loss: f64) -> f64 {
        let left = 1.0 - self.budget.progress(self.generations);
        if experiment.has_goal() || self.budget.pairings == 0 {
            return left;
        }
        let until_horizon = 1.0 - self.budget.spent as f64 / (HORIZON * self.budget.pairings) as f64;
        until_horizon.min(left).max(left * (2.0 * (loss - GOOD)).clamp(0.0, 0.8))
    }

    fn affords(&self, confirmation: &Confirmation, experiment: &Experiment) -> bool {
        confirmation.episodes(experiment).iter().sum::<u64>() <= self.budget.left()
    }

    /// Chooses the survivors, and then the next generation, a genome to confirm, or the answer.
    fn plan(&mut self, context: StepContext, models: &Models, rng: &mut Prng) -> Result<(), EvaluatorError> {
        let StepContext { experiment, space, .. } = context;
        let (tuning, aim) = (&experiment.tuning, self.aim.clone());
        let home = aim.home.as_ref().unwrap_or(space.start());
        let unpulled = Screen { space, models, caution: 1.0, hope: 0.0, pull: 0.0, home, apart: &aim.apart };
        let loss = unpulled.rank(self.population.clone())?[0].loss;
        // After a confirmation, this replaces the entry of the generation before it.
        self.losses.resize(self.generations as usize - 1, loss);
        self.losses.push(loss);

        let left = 1.0 - self.budget.progress(self.generations);
        let pull = f64::from(aim.home.is_some()) * pull_scale(experiment);
        // While one target is far outside, the others hardly show in the loss, and the pull must not outweigh them.
        let last = Screen { pull: pull * PULL / (loss * loss * loss).max(1.0), ..unpulled };
        let early_pull = pull * EARLY_PULL * libm::pow(FADE, self.generations.into()) * left;
        let screen = Screen { pull: last.pull + early_pull, hope: left, ..last };

        let survivors = screen.rank(std::mem::take(&mut self.population))?.into_iter().take(tuning.population);
        self.population = survivors.map(|survivor| survivor.genome).collect();
        self.leader = self.population[0].clone();

        let is_exact = self.budget.pairings == 0;
        let episodes = self.budget.for_generation(self.generations, Offspring::size(tuning));
        let Some(episodes) = episodes.filter(|_| !is_exact || !self.has_stalled(0.001)) else {
            (self.leader, self.stop) = (self.answer(last, tuning.refine, rng)?.genome, Some(Stop::Budget));
            return Ok(());
        };
        let may_confirm = !experiment.has_goal() && !is_exact && self.generations >= self.confirm_from;
        if may_confirm && loss <= self.good_enough() + 3.0 * EAGERNESS {
            let answer = self.answer(last, tuning.refine, rng)?;
            let is_ready =
                answer.loss <= self.good_enough() + EAGERNESS && aim.apart.shortfall(space, &answer.genome) == 0.0;
            self.confirmation =
                Some(Confirmation::new(answer.genome)).filter(|it| is_ready && self.affords(it, experiment));
        }
        if self.confirmation.is_none() {
            let exploration = self.exploration(experiment, loss);
            self.offspring =
                Offspring { tuning, screen, survivors: &self.population, exploration, is_far: loss > FAR }.make(rng)?;
            self.episodes =
                allocate(experiment, episodes, &models.forecast(slice::from_ref(&self.leader))?[0].doubts());
        }
        Ok(())
    }

    /// The best survivor, or with `refine` the end of a hill climb from it on the models.
    fn answer(&self, screen: Screen, refine: bool, rng: &mut Prng) -> Result<Screened, EvaluatorError> {
        let best = screen.rank(self.population.clone())?.swap_remove(0);
        if !refine {
            return Ok(best);
        }
        let climb = Box::new(Ga::hill_climb(screen.space.point(&best.genome), screen.reversion()));
        Ok(screen.breed(climb, CLIMB, rng)?.swap_remove(0))
    }
}

/// How strongly the pull may act without outweighing a light target, or the small gains of a goal.
fn pull_scale(experiment: &Experiment) -> f64 {
    if experiment.has_goal() {
        return 0.02;
    }
    let weights = || experiment.targets.iter().map(|target| target.weight);
    (weights().fold(f64::INFINITY, f64::min) * weights().count() as f64 / weights().sum::<f64>()).sqrt().sqrt()
}

//! A profile with its patrols, and all that it has played so far.

use serde::{Deserialize, Serialize};

use super::belief::{Belief, HOPELESS};
use crate::tuning::evaluate::{EvaluatorError, ProfileSamples, Schedule, placed, score};
use crate::tuning::experiment::Experiment;
use crate::tuning::genes::Genome;
use crate::tuning::score::{Band, Goal, Target, loss};
use crate::tuning::search::generation::Generation;
use crate::tuning::stats::{Confidence, Estimate};
use crate::world::Patrols;

/// Candidates are ranked as if every target were this many standard deviations worse, so that luck seldom leads.
pub const CAUTION: f64 = 0.7;
/// What a unit of size adds to a loss in that ranking, and the same with a goal, whose gains are small.
const PULL: f64 = 0.02;
const GOAL_PULL: f64 = 0.001;
/// What a unit of size takes from the logarithm of a candidate's chance.
const CHANCE_PULL: f64 = 0.08;
/// The bands are taken to hold if validation would find them all met with this chance.
const SURE: f64 = 0.95;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Candidate {
    pub genes: Genome,
    pub patrols: Patrols,
    /// Of all its changes to the designer's work.
    pub size: f64,
    /// For each pairing.
    pub episodes: u64,
    samples: Option<ProfileSamples>,
    /// One for each target, from those samples.
    pub estimates: Vec<Estimate>,
    /// One for each target, from the models; `None` where nothing can be said.
    beliefs: Vec<Option<Belief>>,
}

impl Candidate {
    pub fn new(genes: Genome, patrols: Patrols, size: f64) -> Self {
        Self { genes, patrols, size, episodes: 0, samples: None, estimates: Vec::new(), beliefs: Vec::new() }
    }

    /// Takes what the models believe, except where its own estimate is exact, or shows that it has no value.
    pub fn believe(&mut self, beliefs: impl Iterator<Item = Option<Belief>>) {
        let pick = |(target, belief): (usize, Option<Belief>)| match self.estimates.get(target) {
            Some(own) if own.low == own.high => own.value.map(Belief::exact),
            _ => belief,
        };
        self.beliefs = beliefs.enumerate().map(pick).collect();
    }

    /// With only what the models need of it.
    pub fn retired(self) -> Self {
        Self { samples: None, beliefs: Vec::new(), ..self }
    }

    pub fn is_twin_of(&self, other: &Self) -> bool {
        (&self.genes, &self.patrols) == (&other.genes, &other.patrols)
    }

    pub fn values(&self) -> Vec<Option<f64>> {
        self.estimates.iter().map(|estimate| estimate.value).collect()
    }

    /// Its loss if every target were so many standard deviations worse than it looks, or better for a negative number.
    pub fn loss(&self, experiment: &Experiment, deviations: f64) -> f64 {
        let value = |(target, belief): (&Target, &Option<Belief>)| {
            let [low, high] = belief.as_ref()?.ends(target, deviations.abs());
            let band = Band::of(target);
            Some(match target.goal {
                Some(goal) if (goal == Goal::Maximize) == (deviations > 0.0) => low,
                Some(_) => high,
                None if deviations > 0.0 && band.z(low) > band.z(high) => low,
                None if deviations > 0.0 => high,
                None => band.best().clamp(low, high),
            })
        };
        loss(&experiment.targets, &experiment.targets.iter().zip(&self.beliefs).map(value).collect::<Vec<_>>())
    }

    /// That loss with its size added. Lower is better.
    pub fn rank(&self, experiment: &Experiment, deviations: f64) -> f64 {
        self.loss(experiment, deviations) + self.size * if experiment.has_goal() { GOAL_PULL } else { PULL }
    }

    /// How unlikely it is to turn out a small answer. Far from the bands, this is least for bold changes.
    pub fn doubt(&self, experiment: &Experiment) -> f64 {
        if experiment.has_goal() {
            return self.rank(experiment, -1.0);
        }
        CHANCE_PULL * self.size - self.log_chance_well_inside(experiment)
    }

    pub fn log_chance_well_inside(&self, experiment: &Experiment) -> f64 {
        self.over_bands(experiment, Belief::log_chance_well_inside)
    }

    /// The chance that validation would find every band met.
    pub fn chance_met(&self, experiment: &Experiment) -> f64 {
        libm::exp(self.over_bands(experiment, Belief::log_chance_met))
    }

    /// Whether that is sure enough, and its own episodes agree.
    pub fn holds(&self, experiment: &Experiment) -> bool {
        let is_inside = |(target, estimate): (&Target, &Estimate)| {
            target.goal.is_some()
                || target.has_enough(estimate) && estimate.value.is_some_and(|value| Band::of(target).holds(value))
        };
        experiment.targets.iter().zip(&self.estimates).all(is_inside) && self.chance_met(experiment) > SURE
    }

    /// The sum of a log chance over the targets that have no goal.
    fn over_bands(&self, experiment: &Experiment, log_chance: fn(&Belief, Band) -> f64) -> f64 {
        let bands = experiment.targets.iter().zip(&self.beliefs).filter(|(target, _)| target.goal.is_none());
        bands.map(|(target, belief)| belief.map_or(HOPELESS, |belief| log_chance(&belief, Band::of(target)))).sum()
    }
}

/// Plays some candidates on fresh `episodes` of their own for each pairing, so that the models' errors are
/// independent, and gives how many were played in all. They must all be new, or all have played before.
pub fn play(
    candidates: &mut [&mut Candidate],
    episodes: u64,
    generation: &mut Generation,
) -> Result<u64, EvaluatorError> {
    let Some(is_new) = candidates.first().map(|first| first.samples.is_none()) else { return Ok(0) };
    let (whole, space) = (generation.context.experiment, generation.context.space);
    // An exact value is worked out once.
    let is_played = |target: &Target| is_new || !target.metric.is_exact();
    let experiment =
        Experiment { targets: whole.targets.iter().filter(|it| is_played(it)).cloned().collect(), ..whole.clone() };
    let profiles: Vec<_> = candidates.iter().map(|candidate| space.profile(&candidate.genes)).collect();
    let levels: Vec<_> = candidates.iter().map(|candidate| candidate.patrols.placed(&whole.levels)).collect();
    let evaluator = placed(generation.context.evaluator, &levels)?;
    let pairings = Schedule::charged(whole);
    let firsts: Vec<u64> = (0..profiles.len() as u64).map(|index| generation.next_episode + index * episodes).collect();
    let each = vec![episodes; pairings as usize];
    let played = score(&experiment, &profiles, &firsts, &each, &*evaluator)?;
    generation.next_episode += episodes * profiles.len() as u64;

    for (candidate, new) in candidates.iter_mut().zip(played) {
        let samples = match candidate.samples.take() {
            Some(old) => {
                let mut fresh = new.targets.into_iter();
                let pick = |(target, old): (&Target, &_)| {
                    if is_played(target) { fresh.next() } else { Some(Clone::clone(old)) }
                };
                ProfileSamples { targets: whole.targets.iter().zip(&old.targets).filter_map(pick).collect() }
                    .merged(Some(&old))
            }
            None => new,
        };
        candidate.estimates = samples.estimates(whole, Confidence::USUAL);
        (candidate.samples, candidate.episodes) = (Some(samples), candidate.episodes + episodes);
    }
    Ok(episodes * pairings * candidates.len() as u64)
}

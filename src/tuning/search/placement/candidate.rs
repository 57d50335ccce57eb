//! A profile with its patrols, and all that it has played so far.

use serde::{Deserialize, Serialize};

use crate::tuning::evaluate::{EvaluatorError, ProfileSamples, Schedule, placed, score};
use crate::tuning::experiment::{Experiment, Tuning};
use crate::tuning::genes::Genome;
use crate::tuning::score::{Band, Goal, Target, loss};
use crate::tuning::search::generation::Generation;
use crate::tuning::stats::{Confidence, Estimate};
use crate::world::Patrols;

/// The half-width of a 95% interval, in standard errors.
const INTERVAL: f64 = 1.96;
/// A band is taken to hold if validation would find it met with a chance of about 90%, which is this many errors.
const SURE: f64 = 1.3;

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
    estimates: Vec<Estimate>,
}

impl Candidate {
    pub fn new(genes: Genome, patrols: Patrols, size: f64) -> Self {
        Self { genes, patrols, size, episodes: 0, samples: None, estimates: Vec::new() }
    }

    pub fn is_twin_of(&self, other: &Self) -> bool {
        (&self.genes, &self.patrols) == (&other.genes, &other.patrols)
    }

    pub fn values(&self) -> Vec<Option<f64>> {
        self.estimates.iter().map(|estimate| estimate.value).collect()
    }

    /// Its loss if every target were so many standard errors worse than it looks, or better for a negative number.
    pub fn loss(&self, experiment: &Experiment, errors: f64) -> f64 {
        let value = |(target, estimate): (&Target, &Estimate)| {
            let [low, high] = ends(estimate, errors.abs())?;
            let band = Band::of(target);
            Some(match target.goal {
                Some(goal) if (goal == Goal::Maximize) == (errors > 0.0) => low,
                Some(_) => high,
                None if errors > 0.0 && band.z(low) > band.z(high) => low,
                None if errors > 0.0 => high,
                None => band.best().clamp(low, high),
            })
        };
        loss(&experiment.targets, &experiment.targets.iter().zip(&self.estimates).map(value).collect::<Vec<_>>())
    }

    /// Whether validation is likely to find every band met.
    pub fn holds(&self, experiment: &Experiment) -> bool {
        self.clears(experiment, |validation| INTERVAL * validation + SURE * libm::hypot(1.0, validation), 1.0)
    }

    /// Whether it could yet turn out to [hold](Self::holds).
    pub fn could_hold(&self, experiment: &Experiment) -> bool {
        self.clears(experiment, |validation| (INTERVAL + SURE) * validation - 1.0, 0.0)
    }

    /// Whether every value lies some errors inside its band. `errors` is given validation's error as a share of its own.
    /// A target needs enough samples only if `sureness` is above 0.
    fn clears(&self, experiment: &Experiment, errors: impl Fn(f64) -> f64, sureness: f64) -> bool {
        let errors = errors((self.episodes as f64 / Tuning::FULL_VALIDATION as f64).sqrt());
        let clears = |(target, estimate): (&Target, &Estimate)| {
            let (band, is_thin) = (Band::of(target), !target.has_enough(estimate));
            let inside = |[low, high]: [f64; 2]| match errors >= 0.0 {
                true => band.holds(low) && band.holds(high),
                false => band.holds(band.best().clamp(low, high)),
            };
            target.goal.is_some()
                || if is_thin { sureness == 0.0 } else { ends(estimate, errors.abs()).is_some_and(inside) }
        };
        experiment.targets.iter().zip(&self.estimates).all(clears)
    }
}

/// The values so many standard errors below and above an estimate, as far as a share can go.
fn ends(estimate: &Estimate, errors: f64) -> Option<[f64; 2]> {
    let value = estimate.value?;
    Some([estimate.low, estimate.high].map(|end| value + (end.unwrap_or(value) - value) * errors / INTERVAL))
        .map(|[low, high]| [if value < 0.0 { low } else { low.max(0.0) }, high])
}

/// Plays some candidates on the same fresh `episodes` for each pairing, and gives how many were played in all. They
/// must all be new, or all have played before.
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
    let (firsts, each) = (vec![generation.next_episode; profiles.len()], vec![episodes; pairings as usize]);
    let played = score(&experiment, &profiles, &firsts, &each, &*evaluator)?;
    generation.next_episode += episodes;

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

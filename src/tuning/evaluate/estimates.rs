//! What is known of each target for one profile.

use std::ops::Range;

use super::evaluator::{Evaluator, EvaluatorError, Job, counted};
use super::moments::SolvedMoments;
use super::schedule::Schedule;
use crate::brain::Profile;
use crate::tuning::experiment::Experiment;
use crate::tuning::score::{Metric, MetricSamples, Target, estimate};
use crate::tuning::stats::{Estimate, Samples};
use crate::world::Outcome;

/// The evidence on one target.
#[derive(Debug, Clone)]
pub enum TargetEstimate {
    /// `None` if the evaluator's answer was not a finite number.
    Exact(Option<f64>),
    /// The pooled values, and how many episodes were played for them.
    Sampled { sample: Samples, episodes: u64 },
}

impl TargetEstimate {
    /// From the tallies of some pairings, which each hold `episodes`.
    fn pooled(target: &Target, pairings: &[usize], tallies: &[MetricSamples], episodes: u64) -> Self {
        let sample = MetricSamples::pool(pairings.iter().map(|&at| &tallies[at]), target.metric);
        Self::Sampled { sample, episodes: episodes * pairings.len() as u64 }
    }

    fn solved(experiment: &Experiment, target: &Target, moments: &SolvedMoments) -> Self {
        let sample = SolvedMoments::pool(moments.of(experiment, target).map(|(_, solved)| solved));
        Self::Sampled { episodes: sample.count(), sample }
    }
}

/// A reading for each target of an experiment.
#[derive(Debug, Clone)]
pub struct TargetEstimates(pub Vec<TargetEstimate>);

impl TargetEstimates {
    /// One for each profile, from its tallies, which each hold `episodes` of one pairing of the schedule,
    /// and from its moments.
    pub(super) fn read(
        experiment: &Experiment,
        schedule: &Schedule,
        profiles: &[Profile],
        played: &[(&[MetricSamples], u64)],
        moments: &[SolvedMoments],
        evaluator: &dyn Evaluator,
    ) -> Result<Vec<Self>, EvaluatorError> {
        let mut cards = vec![Self(Vec::new()); profiles.len()];
        for target in &experiment.targets {
            let readings: Vec<TargetEstimate> = if target.metric.is_exact() {
                let values = exact(experiment, target, profiles, evaluator)?;
                values.into_iter().map(|value| TargetEstimate::Exact(value.is_finite().then_some(value))).collect()
            } else if target.metric == Metric::SolvableRate {
                moments.iter().map(|moments| TargetEstimate::solved(experiment, target, moments)).collect()
            } else {
                let pairings = counted_pairings(experiment, schedule, target);
                played
                    .iter()
                    .map(|&(tallies, episodes)| TargetEstimate::pooled(target, &pairings, tallies, episodes))
                    .collect()
            };
            cards.iter_mut().zip(readings).for_each(|(card, reading)| card.0.push(reading));
        }
        Ok(cards)
    }

    /// The same profile's card for other episodes. Its exact readings are not computed again.
    pub(super) fn with_tallies(
        &self,
        experiment: &Experiment,
        schedule: &Schedule,
        tallies: &[MetricSamples],
        episodes: u64,
        moments: &SolvedMoments,
    ) -> Self {
        let again = |(reading, target): (&TargetEstimate, &Target)| match reading {
            TargetEstimate::Exact(value) => TargetEstimate::Exact(*value),
            _ if target.metric == Metric::SolvableRate => TargetEstimate::solved(experiment, target, moments),
            TargetEstimate::Sampled { .. } => {
                TargetEstimate::pooled(target, &counted_pairings(experiment, schedule, target), tallies, episodes)
            }
        };
        Self(self.0.iter().zip(&experiment.targets).map(again).collect())
    }

    /// Each target's estimate.
    pub fn estimates(&self, experiment: &Experiment) -> Vec<Estimate> {
        let of = |(reading, target): (&TargetEstimate, &Target)| match reading {
            TargetEstimate::Exact(value) => value.map(Estimate::exact).unwrap_or_default(),
            TargetEstimate::Sampled { sample, .. } => {
                estimate(sample, target.metric, target.percentile, experiment.sim.step_rate())
            }
        };
        self.0.iter().zip(&experiment.targets).map(of).collect()
    }
}

/// A profile, and the numbers of the episodes that it is to play in every pairing.
pub type Trial = (Profile, Range<u64>);

/// Plays the trials, and gives a scorecard for each.
pub fn score(
    experiment: &Experiment,
    schedule: &Schedule,
    trials: Vec<Trial>,
    evaluator: &dyn Evaluator,
) -> Result<Vec<TargetEstimates>, EvaluatorError> {
    let (profiles, episodes): (Vec<_>, Vec<_>) = trials.into_iter().unzip();
    let mut tallies = vec![vec![MetricSamples::default(); schedule.pairings.len()]; profiles.len()];
    let queue = episodes.iter().enumerate().flat_map(|(at, range)| schedule.jobs(at, range.clone()));
    play(&profiles, queue, evaluator, |profile, pairing, _, outcome| {
        tallies[profile][pairing].add(outcome, &experiment.sim, &experiment.targets);
    })?;
    let played: Vec<_> =
        tallies.iter().zip(&episodes).map(|(all, range)| (&all[..], range.end - range.start)).collect();
    let numbers: Vec<_> = episodes.iter().map(SolvedMoments::beside).collect();
    let moments =
        SolvedMoments::solve(experiment, (schedule.purpose, experiment.levels.len()), &profiles, &numbers, evaluator)?;
    TargetEstimates::read(experiment, schedule, &profiles, &played, &moments, evaluator)
}

/// Plays a schedule's jobs, and hands each outcome to `add` with its profile, pairing and episode's number.
pub(super) fn play(
    profiles: &[Profile],
    queue: impl Iterator<Item = (usize, u64, Job)>,
    evaluator: &dyn Evaluator,
    mut add: impl FnMut(usize, usize, u64, &Outcome),
) -> Result<(), EvaluatorError> {
    /// The most outcomes that are held at once.
    const BATCH: usize = 16_384;

    let mut queue = queue.peekable();
    while queue.peek().is_some() {
        let batch: Vec<_> = queue.by_ref().take(BATCH).collect();
        let jobs: Vec<Job> = batch.iter().map(|&(.., job)| job).collect();
        let outcomes = counted(evaluator.play(profiles, &jobs)?, jobs.len())?;
        for ((pairing, episode, job), outcome) in batch.into_iter().zip(&outcomes) {
            add(job.profile, pairing, episode, outcome);
        }
    }
    Ok(())
}

/// The indices of the pairings that a target pools. Holdout levels are never among them.
fn counted_pairings(experiment: &Experiment, schedule: &Schedule, target: &Target) -> Vec<usize> {
    let is_counted = |&at: &usize| {
        let pairing = schedule.pairings[at];
        let intruder = &experiment.intruders[pairing.intruder].name;
        experiment.levels.get(pairing.level).is_some_and(|level| target.counts(&level.name, intruder))
    };
    (0..schedule.pairings.len()).filter(is_counted).collect()
}

/// An exact target's value for each profile. Coverage is the mean over the target's levels.
pub fn exact(
    experiment: &Experiment,
    target: &Target,
    profiles: &[Profile],
    evaluator: &dyn Evaluator,
) -> Result<Vec<f64>, EvaluatorError> {
    if let Some(at) = target.at {
        return counted(evaluator.notice_time(profiles, at)?, profiles.len());
    }
    let levels = (0..experiment.levels.len()).filter(|&at| target.covers(&experiment.levels[at].name));
    let by_level = levels.map(|level| counted(evaluator.coverage(profiles, level)?, profiles.len()));
    let by_level = by_level.collect::<Result<Vec<_>, _>>()?;
    let mean = |profile: usize| by_level.iter().map(|shares| shares[profile]).sum::<f64>() / by_level.len() as f64;
    Ok((0..profiles.len()).map(mean).collect())
}

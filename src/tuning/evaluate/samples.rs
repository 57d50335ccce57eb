//! Playing profiles, and collecting each one's samples for each target.

use std::ops::Range;

use super::evaluator::{Evaluator, EvaluatorError, Job, check_count};
use super::moments::SolvedMoments;
use super::schedule::{Pairing, Schedule};
use crate::brain::Profile;
use crate::tuning::experiment::Experiment;
use crate::tuning::score::{Metric, MetricSamples, Target};
use crate::tuning::stats::{Confidence, Estimate, SampleSummary};
use crate::world::Outcome;

/// What one profile's episodes, or an exact computation, gave for one target.
#[derive(Debug, Clone)]
pub enum TargetSamples {
    /// `None` if the evaluator's answer was not a finite number.
    Exact(Option<f64>),
    /// The pooled values, and how many episodes were played for them.
    Sampled { sample: SampleSummary, episodes: u64 },
}

/// What one profile's episodes and solved moments gave, before they are pooled for each target.
pub struct PlayedSamples<'a> {
    /// One for each pairing of the schedule.
    pub by_pairing: &'a [MetricSamples],
    /// How many episodes each pairing played.
    pub episodes: u64,
    pub moments: &'a SolvedMoments,
}

impl PlayedSamples<'_> {
    /// Pools what counts towards a target that is not exact.
    fn pool(&self, experiment: &Experiment, schedule: &Schedule, target: &Target) -> TargetSamples {
        if target.metric == Metric::SolvableRate {
            let sample = SolvedMoments::pool(self.moments.of(experiment, target).map(|(_, solved)| solved));
            return TargetSamples::Sampled { episodes: sample.count, sample };
        }
        // Holdout levels come after `levels`, so they are never counted.
        let is_counted = |pairing: &Pairing| {
            let intruder = &experiment.intruders[pairing.intruder].name;
            experiment.levels.get(pairing.level).is_some_and(|level| target.counts(&level.name, intruder))
        };
        let counted = schedule.pairings.iter().zip(self.by_pairing).filter(|(pairing, _)| is_counted(pairing));
        let sample = MetricSamples::pool(counted.clone().map(|(_, samples)| samples), target.metric);
        TargetSamples::Sampled { sample, episodes: self.episodes * counted.count() as u64 }
    }
}

/// One profile's samples for each target of an experiment.
#[derive(Debug, Clone)]
pub struct ProfileSamples {
    pub targets: Vec<TargetSamples>,
}

impl ProfileSamples {
    /// One for each profile, from what it has `played`. Exact values come from the evaluator.
    pub(super) fn read(
        experiment: &Experiment,
        schedule: &Schedule,
        profiles: &[Profile],
        played: &[PlayedSamples],
        evaluator: &dyn Evaluator,
    ) -> Result<Vec<Self>, EvaluatorError> {
        let mut by_profile = vec![Self { targets: Vec::new() }; profiles.len()];
        for target in &experiment.targets {
            let of_target: Vec<TargetSamples> = match target.metric.is_exact() {
                true => exact(experiment, target, profiles, evaluator)?.into_iter().map(TargetSamples::Exact).collect(),
                false => played.iter().map(|played| played.pool(experiment, schedule, target)).collect(),
            };
            by_profile.iter_mut().zip(of_target).for_each(|(profile, samples)| profile.targets.push(samples));
        }
        Ok(by_profile)
    }

    /// The same profile's samples from other episodes. Its exact values are not computed again.
    pub(super) fn with(&self, experiment: &Experiment, schedule: &Schedule, played: &PlayedSamples) -> Self {
        let again = |(samples, target): (&TargetSamples, &Target)| match samples {
            TargetSamples::Exact(value) => TargetSamples::Exact(*value),
            TargetSamples::Sampled { .. } => played.pool(experiment, schedule, target),
        };
        Self { targets: self.targets.iter().zip(&experiment.targets).map(again).collect() }
    }

    /// Each target's value; `None` where there were no samples.
    pub fn values(&self, experiment: &Experiment) -> Vec<Option<f64>> {
        self.estimates(experiment).iter().map(|estimate| estimate.value).collect()
    }

    /// Each target's estimate.
    pub fn estimates(&self, experiment: &Experiment) -> Vec<Estimate> {
        let of = |(samples, target): (&TargetSamples, &Target)| match samples {
            TargetSamples::Exact(value) => value.map(Estimate::exact).unwrap_or_default(),
            TargetSamples::Sampled { sample, .. } => target.estimate(sample, &experiment.sim, Confidence::USUAL),
        };
        self.targets.iter().zip(&experiment.targets).map(of).collect()
    }
}

/// A profile, and the numbers of the episodes that it is to play in every pairing.
pub type Trial = (Profile, Range<u64>);

/// Plays the trials, and gives the samples of each.
pub fn score(
    experiment: &Experiment,
    schedule: &Schedule,
    trials: Vec<Trial>,
    evaluator: &dyn Evaluator,
) -> Result<Vec<ProfileSamples>, EvaluatorError> {
    let (profiles, episodes): (Vec<_>, Vec<_>) = trials.into_iter().unzip();
    let mut by_pairing = vec![vec![MetricSamples::default(); schedule.pairings.len()]; profiles.len()];
    let queue = episodes.iter().enumerate().flat_map(|(at, range)| schedule.jobs(at, range.clone()));
    play(&profiles, queue, evaluator, |profile, pairing, _, outcome| {
        by_pairing[profile][pairing].add(outcome, &experiment.sim, &experiment.targets);
    })?;
    let moments = SolvedMoments::beside(experiment, schedule, &profiles, &episodes, evaluator)?;
    let played = by_pairing.iter().zip(&episodes).zip(&moments).map(|((by_pairing, range), moments)| PlayedSamples {
        by_pairing,
        episodes: range.end - range.start,
        moments,
    });
    ProfileSamples::read(experiment, schedule, &profiles, &played.collect::<Vec<_>>(), evaluator)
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
        let outcomes = check_count(evaluator.play(profiles, &jobs)?, jobs.len())?;
        for ((pairing, episode, job), outcome) in batch.into_iter().zip(&outcomes) {
            add(job.profile, pairing, episode, outcome);
        }
    }
    Ok(())
}

/// An exact target's value for each profile; `None` if it is not finite. Coverage is the mean over the target's levels.
pub fn exact(
    experiment: &Experiment,
    target: &Target,
    profiles: &[Profile],
    evaluator: &dyn Evaluator,
) -> Result<Vec<Option<f64>>, EvaluatorError> {
    let finite = |value: f64| value.is_finite().then_some(value);
    if let Some(at) = target.at {
        return Ok(check_count(evaluator.notice_time(profiles, at)?, profiles.len())?
            .into_iter()
            .map(finite)
            .collect());
    }
    assert_eq!(target.metric, Metric::Coverage, "each exact metric needs a branch here");
    let levels = (0..experiment.levels.len()).filter(|&at| target.covers(&experiment.levels[at].name));
    let by_level = levels.map(|level| check_count(evaluator.coverage(profiles, level)?, profiles.len()));
    let by_level = by_level.collect::<Result<Vec<_>, _>>()?;
    let mean = |profile: usize| by_level.iter().map(|shares| shares[profile]).sum::<f64>() / by_level.len() as f64;
    Ok((0..profiles.len()).map(mean).map(finite).collect())
}

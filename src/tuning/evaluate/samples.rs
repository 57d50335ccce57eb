//! Playing profiles, and collecting each one's samples for each target.

use std::slice;

use serde::{Deserialize, Serialize};

use super::evaluator::{Evaluator, EvaluatorError, Job, check_count};
use super::moments::SolvedMoments;
use super::schedule::{Purpose, Schedule};
use crate::brain::Profile;
use crate::tuning::experiment::Experiment;
use crate::tuning::score::{Metric, MetricSamples, Target, Verdict};
use crate::tuning::stats::{Confidence, Estimate, SampleSummary};
use crate::world::{Level, Outcome, Sim};

/// What one profile's episodes, or an exact computation, gave for one target.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum TargetSamples {
    /// `None` if the evaluator's answer was not a finite number.
    Exact(Option<f64>),
    /// The pooled values, and how many episodes were played for them.
    Sampled { sample: SampleSummary, episodes: u64 },
    /// Those of two levels, of which the second is subtracted.
    Difference(Box<[TargetSamples; 2]>),
}

impl TargetSamples {
    /// For a target that is read from episodes. `by_pairing` has the samples of each of the schedule's pairings.
    fn pool(
        experiment: &Experiment,
        schedule: &Schedule,
        target: &Target,
        by_pairing: &[MetricSamples],
        episodes: u64,
    ) -> Self {
        if let Some(sides) = target.sides() {
            return Self::Difference(
                sides.map(|side| Self::pool(experiment, schedule, &side, by_pairing, episodes)).into(),
            );
        }
        let counted = schedule.counted(experiment, target);
        let sample = MetricSamples::pool(counted.iter().map(|&at| &by_pairing[at]), target.metric);
        Self::Sampled { sample, episodes: episodes * counted.len() as u64 }
    }

    fn add(&mut self, other: &Self) {
        match (self, other) {
            (Self::Sampled { sample, episodes }, Self::Sampled { sample: more, episodes: played }) => {
                sample.merge(more);
                *episodes += played;
            }
            (Self::Difference(ours), Self::Difference(theirs)) => {
                ours.iter_mut().zip(theirs.iter()).for_each(|(ours, theirs)| ours.add(theirs));
            }
            _ => {}
        }
    }

    fn estimate(&self, target: &Target, sim: &Sim, confidence: Confidence) -> Estimate {
        match self {
            Self::Exact(value) => value.map(Estimate::exact).unwrap_or_default(),
            Self::Sampled { sample, .. } => target.estimate(sample, sim, confidence),
            Self::Difference(sides) => {
                sides[0].estimate(target, sim, confidence).minus(&sides[1].estimate(target, sim, confidence))
            }
        }
    }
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
            return solved(experiment, target, self.moments);
        }
        TargetSamples::pool(experiment, schedule, target, self.by_pairing, self.episodes)
    }
}

/// One profile's samples for each target of an experiment.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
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
        let sampled =
            |profile: usize, target: usize| played[profile].pool(experiment, schedule, &experiment.targets[target]);
        Self::gather(experiment, profiles, evaluator, sampled)
    }

    /// `sampled` is given the indices of a profile and of a target that is not exact.
    fn gather(
        experiment: &Experiment,
        profiles: &[Profile],
        evaluator: &dyn Evaluator,
        sampled: impl Fn(usize, usize) -> TargetSamples,
    ) -> Result<Vec<Self>, EvaluatorError> {
        let mut by_profile = vec![Self { targets: Vec::new() }; profiles.len()];
        for (at, target) in experiment.targets.iter().enumerate() {
            let of_target: Vec<TargetSamples> = match target.metric.is_exact() {
                true => exact(experiment, target, profiles, evaluator)?.into_iter().map(TargetSamples::Exact).collect(),
                false => (0..profiles.len()).map(|profile| sampled(profile, at)).collect(),
            };
            by_profile.iter_mut().zip(of_target).for_each(|(profile, samples)| profile.targets.push(samples));
        }
        Ok(by_profile)
    }

    /// The same profile's samples from other episodes. Its exact values are not computed again.
    pub(super) fn with(&self, experiment: &Experiment, schedule: &Schedule, played: &PlayedSamples) -> Self {
        let again = |(samples, target): (&TargetSamples, &Target)| match samples {
            TargetSamples::Exact(value) => TargetSamples::Exact(*value),
            _ => played.pool(experiment, schedule, target),
        };
        Self { targets: self.targets.iter().zip(&experiment.targets).map(again).collect() }
    }

    /// These together with any `earlier` samples of the same profile.
    pub fn merged(&self, earlier: Option<&Self>) -> Self {
        let mut merged = self.clone();
        merged
            .targets
            .iter_mut()
            .zip(earlier.iter().flat_map(|earlier| &earlier.targets))
            .for_each(|(own, more)| own.add(more));
        merged
    }

    /// Each target's value; `None` where there were no samples.
    pub fn values(&self, experiment: &Experiment) -> Vec<Option<f64>> {
        self.estimates(experiment, Confidence::USUAL).iter().map(|estimate| estimate.value).collect()
    }

    /// Each target's verdict so far. One with too few samples is unclear, since more episodes may bring enough.
    pub fn verdicts(&self, experiment: &Experiment, confidence: Confidence) -> Vec<Verdict> {
        let verdict = |(target, estimate): (&Target, _)| {
            if target.has_enough(&estimate) { target.verdict(&estimate) } else { Verdict::Unclear }
        };
        experiment.targets.iter().zip(self.estimates(experiment, confidence)).map(verdict).collect()
    }

    /// Each target's estimate.
    pub fn estimates(&self, experiment: &Experiment, confidence: Confidence) -> Vec<Estimate> {
        let of = |(samples, target): (&TargetSamples, _)| samples.estimate(target, &experiment.sim, confidence);
        self.targets.iter().zip(&experiment.targets).map(of).collect()
    }
}

/// Plays tuning episodes, and gives each profile's samples. Each plays from its own episode in `firsts`, and as many of
/// each pairing as `episodes` says.
///
/// A target that pools pairings takes the same number from each, so that it weighs them as validation does.
pub fn score(
    experiment: &Experiment,
    profiles: &[Profile],
    firsts: &[u64],
    episodes: &[u64],
    evaluator: &dyn Evaluator,
) -> Result<Vec<ProfileSamples>, EvaluatorError> {
    let (schedule, targets) = (Schedule::new(experiment, Purpose::Tuning), &experiment.targets);
    let counted: Vec<Vec<usize>> = targets.iter().map(|target| schedule.counted(experiment, target)).collect();
    let taken: Vec<u64> =
        counted.iter().map(|pairings| pairings.iter().map(|&at| episodes[at]).min().unwrap_or(0)).collect();
    let most = episodes.iter().copied().max().unwrap_or(0);
    let ranges: Vec<_> = firsts.iter().map(|&first| first..first + most).collect();

    let mut by_target =
        vec![vec![vec![MetricSamples::default(); schedule.pairings.len()]; targets.len()]; profiles.len()];
    let queue = ranges.iter().enumerate().flat_map(|(at, range)| schedule.jobs(at, range.clone()));
    let queue = queue.filter(|&(pairing, episode, job)| episode - firsts[job.profile] < episodes[pairing]);
    play(profiles, queue, evaluator, |profile, pairing, episode, outcome| {
        let takes = |&at: &usize| counted[at].contains(&pairing) && episode - firsts[profile] < taken[at];
        for at in (0..targets.len()).filter(takes) {
            by_target[profile][at][pairing].add(outcome, &experiment.sim, slice::from_ref(&targets[at]));
        }
    })?;
    let moments = SolvedMoments::beside(experiment, &schedule, profiles, &ranges, evaluator)?;
    ProfileSamples::gather(experiment, profiles, evaluator, |profile, at| match targets[at].metric {
        Metric::SolvableRate => solved(experiment, &targets[at], &moments[profile]),
        _ => TargetSamples::pool(experiment, &schedule, &targets[at], &by_target[profile][at], taken[at]),
    })
}

fn solved(experiment: &Experiment, target: &Target, moments: &SolvedMoments) -> TargetSamples {
    let sample = SolvedMoments::pool(moments.of(experiment, target).map(|(_, solved)| solved));
    TargetSamples::Sampled { episodes: sample.count, sample }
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

/// An exact target's value for each profile, over all its levels; `None` if it is not finite.
pub fn exact(
    experiment: &Experiment,
    target: &Target,
    profiles: &[Profile],
    evaluator: &dyn Evaluator,
) -> Result<Vec<Option<f64>>, EvaluatorError> {
    if let Some(sides) = target.sides() {
        let [ours, theirs] = sides.map(|side| exact(experiment, &side, profiles, evaluator));
        return Ok(ours?.into_iter().zip(theirs?).map(|(ours, theirs)| Some(ours? - theirs?)).collect());
    }
    let levels = experiment.levels.iter().enumerate().filter(|(_, level)| target.covers(&level.name));
    let on = |level: &Level| -> Vec<Profile> {
        profiles.iter().map(|profile| profile.on_level(&level.whole().name).into_owned()).collect()
    };
    let by_level: Vec<_> = match target.at {
        Some(at) if !experiment.varies_by_level() => vec![evaluator.notice_time(profiles, at)],
        Some(at) => levels.map(|(_, level)| evaluator.notice_time(&on(level), at)).collect(),
        None => return on_levels(target.metric, levels.map(|(level, _)| level), profiles, evaluator),
    };
    pooled(target.metric, by_level, profiles.len())
}

/// The same for a metric of a level, on the levels with some indices.
pub(super) fn on_levels(
    metric: Metric,
    levels: impl Iterator<Item = usize>,
    profiles: &[Profile],
    evaluator: &dyn Evaluator,
) -> Result<Vec<Option<f64>>, EvaluatorError> {
    let refusal = || EvaluatorError::new(format!("`{metric}` comes from the simulator, and this evaluator has none"));
    let on_level = |level| match metric {
        Metric::Coverage => evaluator.coverage(profiles, level),
        Metric::FreeRoutes => Ok(evaluator.simulator().ok_or_else(refusal)?.free_routes(profiles, level)),
        _ => unreachable!("each exact metric needs a branch here"),
    };
    pooled(metric, levels.map(on_level).collect(), profiles.len())
}

/// Free routes are counted, and anything else is averaged.
fn pooled(
    metric: Metric,
    by_level: Vec<Result<Vec<f64>, EvaluatorError>>,
    profiles: usize,
) -> Result<Vec<Option<f64>>, EvaluatorError> {
    let by_level = by_level.into_iter().map(|values| check_count(values?, profiles)).collect::<Result<Vec<_>, _>>()?;
    let shares = if metric == Metric::FreeRoutes { 1 } else { by_level.len() };
    let value = |profile: usize| by_level.iter().map(|values| values[profile]).sum::<f64>() / shares as f64;
    Ok((0..profiles).map(value).map(|value| value.is_finite().then_some(value)).collect())
}

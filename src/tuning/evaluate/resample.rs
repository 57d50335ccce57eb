//! Playing several profiles on the same episodes (common random numbers), in groups for a delete-a-group jackknife.

use std::ops::Range;

use super::evaluator::{Evaluator, EvaluatorError};
use super::moments::SolvedMoments;
use super::samples::{PlayedSamples, ProfileSamples, play};
use super::schedule::Schedule;
use crate::brain::Profile;
use crate::tuning::experiment::Experiment;
use crate::tuning::score::MetricSamples;
use crate::tuning::stats::Jackknife;

/// How many groups the episodes are dealt into.
pub const GROUPS: u64 = 10;

/// A profile's samples, and the same with each group of its episodes left out.
pub struct Resampled {
    pub whole: ProfileSamples,
    without: Vec<ProfileSamples>,
}

impl Resampled {
    /// Plays each profile on the same episodes of every pairing. Their number must be a multiple of [`GROUPS`].
    pub fn play(
        experiment: &Experiment,
        schedule: &Schedule,
        profiles: &[Profile],
        episodes: Range<u64>,
        evaluator: &dyn Evaluator,
    ) -> Result<Vec<Self>, EvaluatorError> {
        let blank = vec![MetricSamples::default(); schedule.pairings.len()];
        let mut grouped = vec![vec![blank.clone(); GROUPS as usize]; profiles.len()];
        let queue = (0..profiles.len()).flat_map(|profile| schedule.jobs(profile, episodes.clone()));
        play(profiles, queue, evaluator, |profile, pairing, episode, outcome| {
            grouped[profile][(episode % GROUPS) as usize][pairing].add(outcome, &experiment.sim, &experiment.targets);
        })?;

        let merged = |groups: &[Vec<MetricSamples>], left_out: Option<usize>| {
            let mut by_pairing = blank.clone();
            for (_, group) in groups.iter().enumerate().filter(|&(at, _)| Some(at) != left_out) {
                by_pairing.iter_mut().zip(group).for_each(|(samples, part)| samples.merge(part));
            }
            by_pairing
        };

        let (ranges, episodes) = (vec![episodes.clone(); profiles.len()], episodes.end - episodes.start);
        let wholes: Vec<_> = grouped.iter().map(|groups| merged(groups, None)).collect();

        let moments = SolvedMoments::beside(experiment, schedule, profiles, &ranges, evaluator)?;
        let played =
            wholes.iter().zip(&moments).map(|(by_pairing, moments)| PlayedSamples { by_pairing, episodes, moments });
        let by_profile = ProfileSamples::read(experiment, schedule, profiles, &played.collect::<Vec<_>>(), evaluator)?;
        let resample = |((whole, groups), moments): ((ProfileSamples, &Vec<Vec<MetricSamples>>), &SolvedMoments)| {
            let without = |group| {
                let (by_pairing, moments) = (&merged(groups, Some(group)), &moments.without(group, groups.len()));
                let played = PlayedSamples { by_pairing, episodes: episodes - episodes / GROUPS, moments };
                whole.with(experiment, schedule, &played)
            };
            Self { without: (0..groups.len()).map(without).collect(), whole }
        };
        Ok(by_profile.into_iter().zip(&grouped).zip(&moments).map(resample).collect())
    }

    /// A jackknife for each number that `read` takes from the samples; `None` where any replicate lacks it.
    pub fn jackknives(&self, read: impl Fn(&ProfileSamples) -> Vec<Option<f64>>) -> Vec<Option<Jackknife>> {
        let without: Vec<_> = self.without.iter().map(&read).collect();
        let of = |(at, value): (usize, Option<f64>)| {
            Some(Jackknife { value: value?, without: without.iter().map(|values| values[at]).collect::<Option<_>>()? })
        };
        read(&self.whole).into_iter().enumerate().map(of).collect()
    }
}

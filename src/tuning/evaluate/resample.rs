//! Playing several profiles on the same episodes, so that they can be compared closely.

use std::ops::Range;

use super::estimates::{TargetEstimates, play};
use super::evaluator::{Evaluator, EvaluatorError};
use super::moments::SolvedMoments;
use super::schedule::Schedule;
use crate::brain::Profile;
use crate::tuning::experiment::Experiment;
use crate::tuning::score::MetricSamples;
use crate::tuning::stats::Jackknife;

/// How many groups the episodes are dealt into.
pub const GROUPS: u64 = 10;

/// A profile's scorecard, and the same with each group of its episodes left out.
pub struct Resampled {
    pub whole: TargetEstimates,
    without: Vec<TargetEstimates>,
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
            let mut tallies = blank.clone();
            for (_, group) in groups.iter().enumerate().filter(|&(at, _)| Some(at) != left_out) {
                tallies.iter_mut().zip(group).for_each(|(tally, part)| tally.merge(part));
            }
            tallies
        };
        let count = episodes.end - episodes.start;
        let wholes: Vec<_> = grouped.iter().map(|groups| merged(groups, None)).collect();
        let played: Vec<_> = wholes.iter().map(|tallies| (&tallies[..], count)).collect();
        let numbers = vec![SolvedMoments::beside(&episodes); profiles.len()];
        let moments = SolvedMoments::solve(
            experiment,
            (schedule.purpose, experiment.levels.len()),
            profiles,
            &numbers,
            evaluator,
        )?;
        let cards = TargetEstimates::read(experiment, schedule, profiles, &played, &moments, evaluator)?;
        let resample = |((whole, groups), moments): ((TargetEstimates, &Vec<Vec<MetricSamples>>), &SolvedMoments)| {
            let without = |group| {
                let (tallies, moments) = (merged(groups, Some(group)), moments.without(group, groups.len()));
                whole.with_tallies(experiment, schedule, &tallies, count - count / GROUPS, &moments)
            };
            Self { without: (0..groups.len()).map(without).collect(), whole }
        };
        Ok(cards.into_iter().zip(&grouped).zip(&moments).map(resample).collect())
    }

    /// A jackknife for each number that `read` takes from a scorecard; `None` where any card lacks it.
    pub fn jackknives(&self, read: impl Fn(&TargetEstimates) -> Vec<Option<f64>>) -> Vec<Option<Jackknife>> {
        let without: Vec<_> = self.without.iter().map(&read).collect();
        let of = |(at, value): (usize, Option<f64>)| {
            Some(Jackknife { value: value?, without: without.iter().map(|values| values[at]).collect::<Option<_>>()? })
        };
        read(&self.whole).into_iter().enumerate().map(of).collect()
    }
}

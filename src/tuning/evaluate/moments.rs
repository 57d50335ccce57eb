//! The moments that `solvable_rate` is measured on. A moment is the start and the guards that an episode's seed gives.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::evaluator::{Evaluator, EvaluatorError};
use super::schedule::{Purpose, Schedule, moment_jobs};
use crate::brain::Profile;
use crate::tuning::experiment::Experiment;
use crate::tuning::score::{Metric, Target};
use crate::tuning::stats::SampleSummary;

/// A moment costs far more than an episode, so a search solves only one for this many episodes of a pairing.
const SEARCH_RATIO: u64 = 10;
/// A reported figure solves one moment for this many episodes.
const REPORT_RATIO: u64 = 4;
/// The limits on a reported figure's moments. It never has more moments than episodes.
const LEAST_REPORTED: u64 = 200;
const MOST_REPORTED: u64 = 10_000;
/// The most moments of a level that one step of an evaluation solves, so that it can be stopped soon.
const STEP: u64 = 32;

/// For each level that a target asks about, whether each moment was solved.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct SolvedMoments(Vec<Vec<bool>>);

impl SolvedMoments {
    /// Solves the moments that go with each profile's episodes in a search or an analysis.
    pub(super) fn beside(
        experiment: &Experiment,
        schedule: &Schedule,
        profiles: &[Profile],
        episodes: &[Range<u64>],
        evaluator: &dyn Evaluator,
    ) -> Result<Vec<Self>, EvaluatorError> {
        let numbers = |&Range { start, end }: &Range<u64>| start..start + (end - start).div_ceil(SEARCH_RATIO);
        let numbers: Vec<_> = episodes.iter().map(numbers).collect();
        Self::solve(experiment, schedule.purpose, experiment.levels.len(), profiles, &numbers, evaluator)
    }

    /// How many moments go with so many episodes in a reported figure.
    fn reported(episodes: u64) -> u64 {
        (episodes / REPORT_RATIO).clamp(LEAST_REPORTED, MOST_REPORTED).min(episodes)
    }

    /// How far an evaluation may get from `done` episodes towards `until` in one step.
    pub fn step_end(experiment: &Experiment, done: u64, until: u64) -> u64 {
        let is_long = |&end: &u64| Self::reported(end) - Self::reported(done) >= STEP;
        (done..until).find(is_long).filter(|_| experiment.asks_for_solving()).unwrap_or(until)
    }

    /// Solves some moments for each profile, on the first `levels` of the experiment's, holdouts last.
    fn solve(
        experiment: &Experiment,
        purpose: Purpose,
        levels: usize,
        profiles: &[Profile],
        numbers: &[Range<u64>],
        evaluator: &dyn Evaluator,
    ) -> Result<Vec<Self>, EvaluatorError> {
        let mut all = vec![Self::default(); profiles.len()];
        if !experiment.asks_for_solving() {
            return Ok(all);
        }
        let refusal = "`solvable_rate` comes from the simulator, and this evaluator has none";
        let simulator = evaluator.simulator().ok_or_else(|| EvaluatorError::new(refusal))?;
        let mut jobs = Vec::new();
        for (profile, numbers) in numbers.iter().enumerate() {
            all[profile].0.resize(levels, Vec::new());
            for (level, name) in experiment.all_levels().map(|level| &level.name).enumerate().take(levels) {
                let asks = |target: &Target| target.metric == Metric::SolvableRate && target.covers(name);
                if level >= experiment.levels.len() || experiment.targets.iter().any(asks) {
                    jobs.extend(moment_jobs(experiment, purpose, profile, level, numbers.clone()));
                }
            }
        }
        for (job, solution) in jobs.iter().zip(simulator.solve(profiles, &jobs)) {
            all[job.profile].0[job.level].push(solution.is_solved());
        }
        Ok(all)
    }

    /// Adds the moments that go with some more episodes of a reported figure. An error changes nothing.
    pub fn extend(
        &mut self,
        experiment: &Experiment,
        purpose: Purpose,
        levels: usize,
        profile: &Profile,
        episodes: Range<u64>,
        evaluator: &dyn Evaluator,
    ) -> Result<(), EvaluatorError> {
        let numbers = Self::reported(episodes.start)..Self::reported(episodes.end);
        let (profiles, numbers) = (std::slice::from_ref(profile), std::slice::from_ref(&numbers));
        for more in Self::solve(experiment, purpose, levels, profiles, numbers, evaluator)? {
            self.0.resize(more.0.len(), Vec::new());
            self.0.iter_mut().zip(more.0).for_each(|(level, more)| level.extend(more));
        }
        Ok(())
    }

    /// Whether each moment of the level at an index was solved.
    pub fn on(&self, level: usize) -> &[bool] {
        self.0.get(level).map_or(&[], Vec::as_slice)
    }

    /// Each level that a target pools, with its name.
    pub fn of<'a>(
        &'a self,
        experiment: &'a Experiment,
        target: &Target,
    ) -> impl Iterator<Item = (&'a str, &'a [bool])> {
        let levels = experiment.levels.iter().enumerate().filter(|(_, level)| target.covers(&level.name));
        levels.map(|(at, level)| (level.name.as_str(), self.on(at)))
    }

    /// A jackknife replicate: the moments without every `groups`th one, from the `group`th on.
    pub(super) fn without(&self, group: usize, groups: usize) -> Self {
        let kept = |level: &Vec<bool>| (0..level.len()).filter(|at| at % groups != group).map(|at| level[at]).collect();
        Self(self.0.iter().map(kept).collect())
    }

    /// Some levels' moments as a rate's sample.
    pub fn pool<'a>(levels: impl Iterator<Item = &'a [bool]>) -> SampleSummary {
        let mut sample = SampleSummary::default();
        levels.flatten().for_each(|&solved| sample.add(&[solved.into()]));
        sample
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_small_evaluation_solves_a_moment_for_each_episode_and_a_large_one_for_every_fourth() {
        assert_eq!([0, 50, 200, 799, 4000, 1 << 40].map(SolvedMoments::reported), [0, 50, 200, 200, 1000, 10_000]);
    }
}

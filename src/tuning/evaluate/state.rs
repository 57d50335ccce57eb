//! Evaluating one profile, a short step at a time.

use std::collections::BTreeMap;
use std::ops::Range;
use std::slice;

use serde::{Deserialize, Serialize};

use super::evaluation::{Estimates, Evaluation, Holdouts, PlayedBy, TargetResult};
use super::evaluator::{Evaluator, EvaluatorError, Job, check_count};
use super::moments::SolvedMoments;
use super::samples::{PlayedSamples, ProfileSamples, on_levels};
use super::schedule::{Pairing, Purpose, Schedule};
use crate::brain::Profile;
use crate::tuning::experiment::Experiment;
use crate::tuning::score::{Metric, MetricSamples, Target, loss};
use crate::tuning::stats::{Confidence, Estimate, hash_text, mix};
use crate::world::{Level, Outcome, SIM_VERSION, Sim};

/// About how many episodes one step plays.
const STEP: u64 = 3000;

/// One episode of an evaluation.
#[derive(Debug, Clone, PartialEq)]
pub struct PlayedEpisode {
    /// An index into [`Experiment::all_levels`].
    pub level: usize,
    /// An index into the experiment's intruders.
    pub intruder: usize,
    /// Its number for this level and intruder, from 0.
    pub episode: u64,
    pub seed: u64,
    pub outcome: Outcome,
}

/// An evaluation under way. Every call must be given the same experiment and profile.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct EvaluationState {
    purpose: Purpose,
    /// Episodes for each pairing.
    wanted: u64,
    /// How many of those have been played.
    done: u64,
    /// One for each pairing.
    by_pairing: Vec<MetricSamples>,
    moments: SolvedMoments,
    guard_ticks: u64,
    /// A sum of hashes, so that it does not depend on how the episodes were cut into steps.
    signature: u64,
}

impl EvaluationState {
    /// Sets out to play `episodes` for each level and intruder, with the seeds of [`eval_seed`](super::eval_seed).
    pub fn new(experiment: &Experiment, episodes: u64) -> Self {
        Self::with_purpose(experiment, Purpose::Eval, episodes)
    }

    /// Sets out to judge a run's result, on episodes that neither tuning nor an evaluation plays.
    pub(crate) fn validation(experiment: &Experiment) -> Self {
        Self::with_purpose(experiment, Purpose::Validation, experiment.tuning.validation)
    }

    fn with_purpose(experiment: &Experiment, purpose: Purpose, wanted: u64) -> Self {
        let by_pairing = vec![MetricSamples::default(); Schedule::new(experiment, purpose).pairings.len()];
        Self { purpose, wanted, done: 0, by_pairing, moments: SolvedMoments::default(), guard_ticks: 0, signature: 0 }
    }

    /// The same, but setting out to play so many episodes for each pairing in all.
    pub(in crate::tuning) fn up_to(self, wanted: u64) -> Self {
        Self { wanted, ..self }
    }

    /// Episodes played so far for each pairing.
    pub(in crate::tuning) fn each(&self) -> u64 {
        self.done
    }

    /// Episodes played so far, over all levels and intruders.
    pub fn played(&self) -> u64 {
        self.done * self.by_pairing.len() as u64
    }

    /// Episodes that will have been played at the end.
    pub fn total(&self) -> u64 {
        self.wanted.saturating_mul(self.by_pairing.len() as u64)
    }

    pub fn is_done(&self) -> bool {
        self.played() == self.total()
    }

    /// Plays the next few thousand episodes and hands them back. An error changes nothing.
    pub fn step(
        &mut self,
        experiment: &Experiment,
        profile: &Profile,
        evaluator: &dyn Evaluator,
    ) -> Result<Vec<PlayedEpisode>, EvaluatorError> {
        self.step_by(STEP, experiment, profile, evaluator)
    }

    /// The same for about so many episodes, and at least one for each level and intruder.
    pub(crate) fn step_by(
        &mut self,
        episodes: u64,
        experiment: &Experiment,
        profile: &Profile,
        evaluator: &dyn Evaluator,
    ) -> Result<Vec<PlayedEpisode>, EvaluatorError> {
        let until = self.wanted.min(self.done + episodes.max(1).div_ceil(self.by_pairing.len().max(1) as u64));
        let until = SolvedMoments::step_end(experiment, self.done, until);
        let queue: Vec<_> = Schedule::new(experiment, self.purpose).jobs(0, self.done..until).collect();
        let jobs: Vec<Job> = queue.iter().map(|&(_, _, job)| job).collect();
        let outcomes = check_count(evaluator.play(slice::from_ref(profile), &jobs)?, jobs.len())?;
        let levels = experiment.all_levels().count();
        self.moments.extend(experiment, self.purpose, levels, profile, self.done..until, evaluator)?;

        self.done = until;
        let mut played = Vec::with_capacity(jobs.len());
        for ((pairing, episode, Job { level, intruder, seed, .. }), outcome) in queue.into_iter().zip(outcomes) {
            self.by_pairing[pairing].add(&outcome, &experiment.sim, &experiment.targets);
            self.guard_ticks += outcome.guard_ticks;
            self.signature = self.signature.wrapping_add(hash_outcome(seed, &outcome, &experiment.sim));
            played.push(PlayedEpisode { level, intruder, episode, seed, outcome });
        }
        Ok(played)
    }

    /// Plays all that is left, and gives the report.
    pub(crate) fn complete(
        mut self,
        experiment: &Experiment,
        profile: &Profile,
        evaluator: &dyn Evaluator,
    ) -> Result<Evaluation, EvaluatorError> {
        while !self.is_done() {
            self.step(experiment, profile, evaluator)?;
        }
        self.finish(experiment, profile, evaluator)
    }

    /// The report on the episodes played so far, with the exact metrics that targets ask for.
    pub fn finish(
        &self,
        experiment: &Experiment,
        profile: &Profile,
        evaluator: &dyn Evaluator,
    ) -> Result<Evaluation, EvaluatorError> {
        let schedule = Schedule::new(experiment, self.purpose);
        let estimates = self.samples(experiment, profile, evaluator)?.estimates(experiment, Confidence::USUAL);
        let values: Vec<_> = estimates.iter().map(|estimate| estimate.value).collect();
        let mut levels: BTreeMap<String, Range<usize>> = BTreeMap::new();
        for (at, level) in experiment.all_levels().enumerate() {
            for name in [&level.name, &level.whole().name] {
                levels.entry(name.clone()).or_insert(at..at).end = at + 1;
            }
        }
        let holdouts = experiment.holdout_levels.iter().flat_map(|level| {
            (level.section_number() == Some(1)).then(|| &level.whole().name).into_iter().chain([&level.name])
        });
        let by_intruder = |levels| self.by_intruder(experiment, &schedule, levels);
        Ok(Evaluation {
            format: Evaluation::FORMAT,
            sim_version: SIM_VERSION,
            game: evaluator.game().map(|name| PlayedBy::new(name, &experiment.targets)),
            seed: experiment.tuning.seed,
            episodes: self.played(),
            guard_ticks: self.guard_ticks,
            signature: format!("{:016x}", self.signature),
            loss: loss(&experiment.targets, &values),
            intruders: by_intruder(0..experiment.levels.len()),
            levels: levels.into_iter().map(|(name, played)| (name, by_intruder(played))).collect(),
            holdout_levels: holdouts.cloned().collect(),
            targets: experiment.targets.iter().zip(estimates).map(|(t, found)| TargetResult::new(t, found)).collect(),
        })
    }

    /// Each target's samples so far.
    pub(in crate::tuning) fn samples(
        &self,
        experiment: &Experiment,
        profile: &Profile,
        evaluator: &dyn Evaluator,
    ) -> Result<ProfileSamples, EvaluatorError> {
        let schedule = Schedule::new(experiment, self.purpose);
        let played = PlayedSamples { by_pairing: &self.by_pairing, episodes: self.done, moments: &self.moments };
        Ok(ProfileSamples::read(experiment, &schedule, slice::from_ref(profile), &[played], evaluator)?.remove(0))
    }

    /// How the profile fares on each holdout level.
    pub(in crate::tuning) fn holdouts(
        &self,
        experiment: &Experiment,
        profile: &Profile,
        evaluator: &dyn Evaluator,
    ) -> Result<Holdouts, EvaluatorError> {
        let result = |levels: &[usize], target: &Target| {
            let estimate = if target.metric.is_exact() {
                let value = on_levels(target.metric, levels.iter().copied(), slice::from_ref(profile), evaluator)?[0];
                value.map(Estimate::exact).unwrap_or_default()
            } else {
                self.estimate(experiment, target, |pairing| levels.contains(&pairing.level))
            };
            Ok(TargetResult::new(target, estimate))
        };
        let mut holdouts = Holdouts::new();
        for whole in Level::wholes(&experiment.holdout_levels) {
            let all = (experiment.levels.len()..).zip(&experiment.holdout_levels);
            let sections: Vec<usize> =
                all.filter(|(_, level)| level.whole().name == whole.name).map(|(at, _)| at).collect();
            let targets = experiment.targets.iter().filter(|target| experiment.asks_of_any_level(target));
            holdouts
                .insert(whole.name.clone(), targets.map(|target| result(&sections, target)).collect::<Result<_, _>>()?);
        }
        Ok(holdouts)
    }

    /// A sampled target's estimate from the pairings that `is_pooled` picks. The target's own `level` is ignored.
    pub(in crate::tuning) fn estimate(
        &self,
        experiment: &Experiment,
        target: &Target,
        is_pooled: impl Fn(&Pairing) -> bool,
    ) -> Estimate {
        let is_its = |pairing: &Pairing| {
            target.intruder.as_ref().is_none_or(|only| *only == experiment.intruders[pairing.intruder].name)
        };
        let pairings = Schedule::new(experiment, self.purpose).pairings;
        let pooled = pairings.iter().zip(&self.by_pairing).filter(|(pairing, _)| is_its(pairing) && is_pooled(pairing));
        let sample = if target.metric == Metric::SolvableRate {
            let firsts = pooled.filter(|(pairing, _)| pairing.intruder == 0);
            SolvedMoments::pool(firsts.map(|(pairing, _)| self.moments.on(pairing.level)))
        } else {
            MetricSamples::pool(pooled.map(|(_, samples)| samples), target.metric)
        };
        target.estimate(&sample, &experiment.sim, Confidence::USUAL)
    }

    fn by_intruder(
        &self,
        experiment: &Experiment,
        schedule: &Schedule,
        levels: Range<usize>,
    ) -> BTreeMap<String, Estimates> {
        let metrics = [Metric::ALL, &experiment.custom_metrics()].concat();
        let estimates = |intruder: usize| {
            let is_pooled = |pairing: &Pairing| pairing.intruder == intruder && levels.contains(&pairing.level);
            let of = |&metric: &Metric| {
                let pooled = schedule.pairings.iter().zip(&self.by_pairing).filter(|(pairing, _)| is_pooled(pairing));
                let sample = MetricSamples::pool(pooled.map(|(_, samples)| samples), metric);
                (metric, Target::new(metric).estimate(&sample, &experiment.sim, Confidence::USUAL))
            };
            metrics.iter().filter(|metric| metric.has_intruder()).map(of).collect()
        };
        experiment.intruders.iter().enumerate().map(|(at, intruder)| (intruder.name.clone(), estimates(at))).collect()
    }
}

fn hash_outcome(seed: u64, outcome: &Outcome, sim: &Sim) -> u64 {
    let places = [outcome.noticed_at, outcome.ended_at].into_iter().flatten().flatten().map(f32::to_bits);
    let steps = |ticks: f64| sim.steps(ticks);
    let warning = outcome.warning_ticks.map_or(u32::MAX, steps);
    let counts = [steps(outcome.length_ticks), warning, outcome.chase_ticks.len() as u32];
    let words = counts.into_iter().chain(outcome.chase_ticks.iter().copied().map(steps)).chain(places);
    words.map(u64::from).fold(hash_text(seed, outcome.ending.name()), mix)
}

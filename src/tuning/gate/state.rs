//! A group sequential test: it plays until every target's verdict is clear, or the most episodes have been played.

use std::collections::BTreeMap;
use std::slice;

use super::compare::PairedComparison;
use super::episode_log::EpisodeLog;
use super::judgement::{JudgedTarget, Judgement};
use super::record::{GateRecord, RecordedTarget};
use super::rules::{GateRules, InterimLook};
use crate::tuning::evaluate::{
    Evaluator, EvaluatorError, Job, Purpose, Schedule, SolvedMoments, TargetResult, check_count, exact,
};
use crate::tuning::experiment::Experiment;
use crate::tuning::score::{Metric, Target, loss};
use crate::tuning::stats::{Confidence, Estimate, SampleSummary};

/// About how many episodes one step plays.
const STEP: u64 = 6000;

/// A judgement under way. It plays the episodes of an evaluation, and looks at the targets up to three times.
///
/// The risk of a wrong interval is divided among the looks and the targets beforehand (alpha spending). All the
/// intervals therefore hold together with 95% confidence, at whichever look it stops.
pub struct Gate<'a> {
    experiment: Experiment,
    rules: GateRules,
    baseline: Option<&'a GateRecord>,
    schedule: Schedule,
    /// One for each pairing of the schedule.
    logs: Vec<EpisodeLog>,
    moments: SolvedMoments,
    looks: Vec<InterimLook>,
    /// Episodes in each log.
    done: u64,
    /// For each target, its value if it is exact. It is empty until the first look.
    exact: Vec<Option<f64>>,
}

impl<'a> Gate<'a> {
    /// Sets out to judge the experiment's own profile. With a `baseline`, it plays that record's episodes.
    pub fn new(experiment: &Experiment, rules: &GateRules, baseline: Option<&'a GateRecord>) -> Self {
        let mut experiment = experiment.clone();
        experiment.tuning.seed = baseline.map_or(experiment.tuning.seed, GateRecord::seed);
        let (mut schedule, mut logs) = (Schedule::new(&experiment, Purpose::Eval), Vec::new());
        schedule.pairings.retain(|pairing| {
            let Some(level) = experiment.levels.get(pairing.level) else { return false };
            let log = EpisodeLog::new(&level.name, &experiment.intruders[pairing.intruder].name, &experiment.targets);
            let is_counted = experiment.targets.iter().any(|target| log.counts_for(target));
            logs.extend(is_counted.then_some(log));
            is_counted
        });
        let sampled = experiment.targets.iter().filter(|target| !target.metric.is_exact()).count();
        let looks = rules.looks(experiment.levels.len(), sampled);
        Self {
            experiment,
            rules: rules.clone(),
            baseline,
            schedule,
            logs,
            moments: SolvedMoments::default(),
            looks,
            done: 0,
            exact: Vec::new(),
        }
    }

    /// Episodes played so far, over all levels and intruders.
    pub fn played(&self) -> u64 {
        self.done * self.logs.len() as u64
    }

    /// Episodes that it will have played if it goes on to the last look.
    pub fn most(&self) -> u64 {
        self.last_look().episodes * self.logs.len() as u64
    }

    /// Plays the next few thousand episodes, and gives the judgement once there is one.
    pub fn step(&mut self, evaluator: &dyn Evaluator) -> Result<Option<Judgement>, EvaluatorError> {
        let look =
            self.looks.iter().copied().rfind(|look| look.episodes == self.next_stop()).unwrap_or(self.last_look());
        let until = look.episodes.min(self.done + STEP.div_ceil(self.logs.len().max(1) as u64));
        self.play(SolvedMoments::step_end(&self.experiment, self.done, until), evaluator)?;
        if self.done < look.episodes {
            return Ok(None);
        }
        if self.exact.is_empty() {
            self.exact = self.exact_values(evaluator)?;
        }
        let wanted = self.experiment.targets.iter().zip(&self.exact);
        let targets: Vec<_> = wanted.map(|(target, &exact)| self.judge(target, exact, look.confidence)).collect();
        // More episodes may yet give a rare event the samples that it lacks.
        let is_open = |(judged, target): (&JudgedTarget, &Target)| {
            judged.is_unclear() || !target.has_enough(&judged.result.estimate)
        };
        let goes_on =
            self.done < self.last_look().episodes && targets.iter().zip(&self.experiment.targets).any(is_open);
        Ok((!goes_on).then(|| self.conclude(targets, look)))
    }

    fn last_look(&self) -> InterimLook {
        self.looks[self.looks.len() - 1]
    }

    fn next_stop(&self) -> u64 {
        self.looks.iter().map(|look| look.episodes).find(|&episodes| episodes > self.done).unwrap_or(self.done)
    }

    fn play(&mut self, until: u64, evaluator: &dyn Evaluator) -> Result<(), EvaluatorError> {
        let (pairings, jobs): (Vec<usize>, Vec<Job>) =
            self.schedule.jobs(0, self.done..until).map(|(pairing, _, job)| (pairing, job)).unzip();
        let outcomes = check_count(evaluator.play(slice::from_ref(&self.experiment.profile), &jobs)?, jobs.len())?;
        let Experiment { levels, profile, .. } = &self.experiment;
        self.moments.extend(&self.experiment, Purpose::Eval, levels.len(), profile, self.done..until, evaluator)?;
        for (pairing, outcome) in pairings.into_iter().zip(&outcomes) {
            self.logs[pairing].add(outcome, &self.experiment.sim);
        }
        self.done = until;
        Ok(())
    }

    fn exact_values(&self, evaluator: &dyn Evaluator) -> Result<Vec<Option<f64>>, EvaluatorError> {
        let profiles = slice::from_ref(&self.experiment.profile);
        let value = |target: &Target| match target.metric.is_exact() {
            true => Ok(exact(&self.experiment, target, profiles, evaluator)?[0]),
            false => Ok(None),
        };
        self.experiment.targets.iter().map(value).collect()
    }

    fn judge(&self, target: &Target, exact: Option<f64>, confidence: Confidence) -> JudgedTarget {
        let [corrected, plain] = if target.metric.is_exact() {
            [exact.map(Estimate::exact).unwrap_or_default(); 2]
        } else {
            self.estimates(target, [confidence, Confidence::USUAL])
        };
        let compare =
            |both: PairedComparison| both.shift(target, plain.value, &self.marks(target), &self.rules, confidence);
        let shift = self.comparison().and_then(compare);
        JudgedTarget {
            result: TargetResult::new(target, corrected),
            interval_95: plain.low.zip(plain.high).map(Into::into),
            tolerance: self.rules.tolerance(
                target.metric,
                plain.value.unwrap_or(0.0).abs(),
                self.experiment.sim.tick_rate,
            ),
            shift,
        }
    }

    fn estimates(&self, target: &Target, confidences: [Confidence; 2]) -> [Estimate; 2] {
        if let Some(sides) = target.sides() {
            let [ours, theirs] = sides.map(|side| self.estimates(&side, confidences));
            return [0, 1].map(|at| ours[at].minus(&theirs[at]));
        }
        let (metric, pooled) = (target.metric, self.logs.iter().filter(|log| log.counts_for(target)));
        if metric.is_rate() {
            let hits = |log: &EpisodeLog| [log.hits(metric).filter(|&hit| hit).count() as u64, self.done];
            let solved = |(_, moments): (_, &[bool])| {
                [moments.iter().filter(|&&solved| solved).count() as u64, moments.len() as u64]
            };
            let groups: Vec<_> = pooled.map(hits).chain(self.moments_of(target).map(solved)).collect();
            return confidences.map(|confidence| Estimate::pooled_share(&groups, confidence));
        }
        let sample_of = |log: &EpisodeLog| {
            let mut sample = SampleSummary::default();
            log.episodes(metric).iter().for_each(|values| sample.add(values));
            sample
        };
        let sample = SampleSummary::pool(&pooled.map(sample_of).collect::<Vec<_>>());
        confidences.map(|confidence| target.estimate(&sample, &self.experiment.sim, confidence))
    }

    /// The moments of each level that a target pools, if it is on `solvable_rate`.
    fn moments_of(&self, target: &Target) -> impl Iterator<Item = (&str, &[bool])> {
        self.moments.of(&self.experiment, target).filter(|_| target.metric == Metric::SolvableRate)
    }

    /// The same moments as a record stores them: a `1` for each that was solved, and a `0` for each other.
    fn marks(&self, target: &Target) -> BTreeMap<String, String> {
        let marks = |moments: &[bool]| moments.iter().map(|&solved| if solved { '1' } else { '0' }).collect();
        self.moments_of(target).map(|(level, moments)| (level.to_owned(), marks(moments))).collect()
    }

    fn comparison(&self) -> Option<PairedComparison<'_>> {
        self.baseline.map(|record| PairedComparison {
            record,
            logs: &self.logs,
            sim: &self.experiment.sim,
            episodes: self.done.min(record.episodes) as usize,
        })
    }

    fn conclude(&self, targets: Vec<JudgedTarget>, look: InterimLook) -> Judgement {
        let Experiment { targets: wanted, tuning, sim, .. } = &self.experiment;
        let values: Vec<_> = targets.iter().map(|judged| judged.result.estimate.value).collect();
        let recorded = wanted.iter().zip(&values).map(|(target, &value)| RecordedTarget {
            name: target.name.clone(),
            measures: target.default_name(),
            value,
            moments: self.marks(target),
        });
        let mut logs = self.logs.clone();
        logs.iter_mut().for_each(|log| log.condense(wanted));
        let (pairs, flips) = self.comparison().map(|both| (both.pairs(), both.flips())).unwrap_or_default();
        Judgement {
            seed: tuning.seed,
            episodes: self.played(),
            confidence: 1.0 - look.risk,
            loss: loss(wanted, &values),
            targets,
            pairs,
            flips,
            record: GateRecord {
                seed: tuning.seed,
                tick_rate: sim.tick_rate,
                step_rate: sim.step_rate(),
                episodes: self.done,
                targets: recorded.collect(),
                logs,
            },
        }
    }
}

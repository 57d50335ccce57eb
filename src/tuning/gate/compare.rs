//! A paired comparison of today's episodes with the same episodes in a record.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::episode_log::EpisodeLog;
use super::record::GateRecord;
use super::rules::GateRules;
use crate::brain::named_enum;
use crate::tuning::score::{Metric, Target};
use crate::tuning::stats::{Confidence, Estimate, Paired, Total, attempts};
use crate::world::{Ending, Sim};

/// A shift of exactly the tolerance, such as one tick, must not get beyond it by rounding.
const ROUNDING: f64 = 1e-9;

named_enum! {
    /// How the interval of a shift lies against its tolerance.
    #[derive(Deserialize)]
    pub enum ShiftVerdict as "verdict" {
        /// Wholly within.
        Steady = "steady",
        /// Across it, or there are too few samples to say.
        Unclear = "unclear",
        /// Wholly beyond.
        Shifted = "shifted",
    }
}

impl ShiftVerdict {
    /// The verdict on a change that may be as large as `tolerance` either way.
    pub(crate) fn of(change: &Estimate, tolerance: f64) -> Self {
        let limit = tolerance + ROUNDING;
        match change.low.zip(change.high) {
            Some((low, high)) if low > limit || high < -limit => Self::Shifted,
            Some((low, high)) if -limit <= low && high <= limit => Self::Steady,
            _ => Self::Unclear,
        }
    }
}

/// How far a target has moved since a record was made.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct TargetShift {
    /// The record's value on the episodes that were compared.
    pub before: Option<f64>,
    /// Today's value minus that, with an interval that is corrected for the looks and the other targets.
    #[serde(flatten)]
    pub change: Estimate,
    /// How far it may move either way, in the metric's unit.
    pub tolerance: f64,
    /// How the interval lies against that.
    pub verdict: ShiftVerdict,
}

/// The episodes of one intruder on one level that went from one ending to another.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Flips {
    pub level: String,
    pub intruder: String,
    /// How they ended in the record.
    pub before: Ending,
    /// How they end today.
    pub after: Ending,
    pub count: u64,
    /// The numbers of the first few.
    pub episodes: Vec<u64>,
}

/// A record, and today's logs to compare with it.
pub struct PairedComparison<'a> {
    pub record: &'a GateRecord,
    pub logs: &'a [EpisodeLog],
    pub sim: &'a Sim,
    /// How many of each log's episodes both sides have.
    pub episodes: usize,
}

impl PairedComparison<'_> {
    /// `None` for a target that the record does not have. `now` is its value today, with its moments if it has any.
    pub fn shift(
        &self,
        target: &Target,
        now: Option<f64>,
        moments: &BTreeMap<String, String>,
        rules: &GateRules,
        confidence: Confidence,
    ) -> Option<TargetShift> {
        let recorded = self.record.find(target)?.value;
        let paired = if target.metric.is_exact() {
            recorded.zip(now).map(|(before, now)| Paired { before, change: Estimate::exact(now - before) })
        } else if target.metric == Metric::SolvableRate {
            paired_moments([&self.record.find(target)?.moments, moments], confidence)
        } else {
            self.sampled(target, confidence)
        };
        let (before, change) = paired.map_or((recorded, Estimate::default()), |it| (Some(it.before), it.change));
        let slower = self.sim.tick_rate.min(self.record.tick_rate);
        let tolerance = rules.tolerance(target.metric, before.unwrap_or(0.0).abs(), slower);
        let verdict =
            if target.has_enough(&change) { ShiftVerdict::of(&change, tolerance) } else { ShiftVerdict::Unclear };
        Some(TargetShift { before, change, tolerance, verdict })
    }

    /// How many episodes both sides played.
    pub fn pairs(&self) -> u64 {
        (self.sides(|_| true).filter(|[before, after]| before.and(*after).is_some()).count() * self.episodes) as u64
    }

    /// The commonest first.
    pub fn flips(&self) -> Vec<Flips> {
        const LISTED: usize = 5;

        let mut all = Vec::new();
        for (old, new) in self.sides(|_| true).filter_map(|[old, new]| old.zip(new)) {
            let kinds = Ending::ALL.iter().flat_map(|&before| Ending::ALL.iter().map(move |&after| (before, after)));
            for (before, after) in kinds.filter(|(before, after)| before != after) {
                let pairs = (0..).zip(old.endings.iter().zip(&new.endings));
                let mut episodes: Vec<u64> =
                    pairs.filter(|&(_, pair)| pair == (&before, &after)).map(|(at, _)| at).collect();
                let count = episodes.len() as u64;
                episodes.truncate(LISTED);
                if count > 0 {
                    let (level, intruder) = (new.level.clone(), new.intruder.clone());
                    all.push(Flips { level, intruder, before, after, count, episodes });
                }
            }
        }
        all.sort_by_key(|flips| Reverse(flips.count));
        all
    }

    fn sampled(&self, target: &Target, confidence: Confidence) -> Option<Paired> {
        let (metric, step_rates) = (target.metric, [self.record.step_rate, self.sim.step_rate()]);
        if let Some([ours, theirs]) = target.sides() {
            let (ours, theirs) = self.sampled(&ours, confidence).zip(self.sampled(&theirs, confidence))?;
            Some(Paired { before: ours.before - theirs.before, change: ours.change.minus(&theirs.change) })
        } else if let Some(percent) = target.percentile {
            let units = self.units(target, self.episodes, |_, log| log.episodes(metric).iter().map(Vec::as_slice));
            Paired::percentile(&units, percent, step_rates.map(|rate| metric.counts_per_unit(rate)), confidence)
        } else if metric.is_rate() {
            let total = |hit: bool| Total { sum: f64::from(hit), count: 1.0 };
            Paired::rate(&self.units(target, self.episodes, |_, log| log.hits(metric).map(total)), confidence)
        } else {
            let count = self.episodes / EpisodeLog::BLOCK;
            let read = |side: usize, log: &EpisodeLog| {
                let mut blocks: Vec<Total> = log.blocks(metric, step_rates[side]).take(count).collect();
                if metric == Metric::Attempts {
                    attempts::linearise(&mut blocks);
                }
                blocks.into_iter()
            };
            Paired::mean(&self.units(target, count, read), confidence)
        }
    }

    /// The first `count` units of each log that a target pools, before and after.
    fn units<'a, T: Copy + Default, Units: Iterator<Item = T>>(
        &'a self,
        target: &Target,
        count: usize,
        read: impl Fn(usize, &'a EpisodeLog) -> Units,
    ) -> Vec<[T; 2]> {
        let mut units = Vec::new();
        for sides in self.sides(|log| log.counts_for(target)) {
            let start = units.len();
            units.resize(start + count, [T::default(); 2]);
            for (side, log) in sides.into_iter().enumerate() {
                let values = log.into_iter().flat_map(|log| read(side, log));
                units[start..].iter_mut().zip(values).for_each(|(unit, value)| unit[side] = value);
            }
        }
        units
    }

    /// The record's log and today's for each level and intruder that either has.
    fn sides(&self, is_wanted: impl Fn(&EpisodeLog) -> bool) -> impl Iterator<Item = [Option<&EpisodeLog>; 2]> {
        let old = &self.record.logs;
        let today = self.logs.iter().map(|new| [old.iter().find(|old| old.is_pair_of(new)), Some(new)]);
        let gone = old.iter().filter(|old| !self.logs.iter().any(|new| new.is_pair_of(old)));
        let all = today.chain(gone.map(|old| [Some(old), None]));
        all.filter(move |sides| sides.iter().flatten().any(|log| is_wanted(log)))
    }
}

/// The shift in a solvable rate, from each level's moments before and after. A level may be on only one side.
fn paired_moments(sides: [&BTreeMap<String, String>; 2], confidence: Confidence) -> Option<Paired> {
    let count = sides.iter().flat_map(|side| side.values()).map(String::len).min()?;
    let levels = sides[1].keys().chain(sides[0].keys().filter(|level| !sides[1].contains_key(*level)));
    let total = |marks: &String, at: usize| Total { sum: f64::from(marks.as_bytes()[at] == b'1'), count: 1.0 };
    let unit = |level: &String, at| sides.map(|side| side.get(level).map(|marks| total(marks, at)).unwrap_or_default());
    Paired::rate(&levels.flat_map(|level| (0..count).map(move |at| unit(level, at))).collect::<Vec<_>>(), confidence)
}

//! What a designer asks of a metric, and whether it was given.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::metric::Metric;
use crate::brain::{Sighting, named_enum};
use crate::tuning::error::{ExperimentError, check_range};
use crate::tuning::stats::Estimate;
use crate::world::Level;

named_enum! {
    /// The way to push a metric once every band holds.
    #[derive(Deserialize)]
    pub enum Goal as "goal" {
        Maximize = "maximize",
        Minimize = "minimize",
    }
}

named_enum! {
    /// How an estimate's interval lies against a target's band.
    #[derive(Deserialize)]
    pub enum Verdict as "verdict" {
        /// Wholly inside.
        Met = "met",
        /// Across an edge.
        Unclear = "unclear",
        /// Wholly outside, or there are too few samples to say.
        Missed = "missed",
    }
}

/// A band or a goal for one metric. It serialises as an entry of an experiment's `targets`.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Target {
    /// Unique in its experiment, which fills it in if it is left empty.
    pub name: String,
    /// What is measured.
    pub metric: Metric,
    /// The only intruder that counts; otherwise all are pooled.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub intruder: Option<String>,
    /// The only level, or section of one, that counts; otherwise all but the holdout levels are pooled.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level: Option<String>,
    /// Another level or section, whose value is subtracted from that of `level`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) against: Option<String>,
    /// Whether its experiment has checkpoints, so that a level's name may stand for its sections.
    #[serde(skip)]
    pub(crate) has_sections: bool,
    /// Takes this percentile (above 0, below 100) instead of the mean.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub percentile: Option<f64>,
    /// For `notice_time`: what the guard sees.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at: Option<Sighting>,
    /// The band's lower edge.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub min: Option<f64>,
    /// The band's upper edge.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max: Option<f64>,
    /// Instead of a band.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) goal: Option<Goal>,
    /// Its share of the loss, against the other targets' (0.000001 to 1,000,000).
    pub weight: f64,
}

impl Target {
    /// An estimate from fewer samples than this misses its target.
    pub(crate) const MIN_SAMPLES: u64 = 30;
    // The limits of `at`, to which files and flags are held as they are read.
    pub(crate) const DISTANCES: RangeInclusive<f64> = 0.0..=100_000.0;
    pub(crate) const BEARINGS: RangeInclusive<f64> = -180.0..=180.0;
    pub(crate) const LIGHTS: RangeInclusive<f64> = 0.0..=1.0;
    pub(crate) const SPEEDS: RangeInclusive<f64> = 0.0..=1000.0;
    /// Far beyond any real bound, and small enough that no loss overflows.
    const MAX_BOUND: f64 = 1e9;

    /// A target that pools everything, and has no band or goal yet.
    pub(crate) fn new(metric: Metric) -> Self {
        Self {
            name: String::new(),
            metric,
            intruder: None,
            level: None,
            against: None,
            has_sections: false,
            percentile: None,
            at: None,
            min: None,
            max: None,
            goal: None,
            weight: 1.0,
        }
    }

    /// Whether an estimate meets the target. A goal has no edges, so it needs only enough samples.
    pub fn verdict(&self, estimate: &Estimate) -> Verdict {
        let (Some(low), Some(high)) = (estimate.low, estimate.high) else { return Verdict::Missed };
        let (min, max) = (self.min.unwrap_or(f64::NEG_INFINITY), self.max.unwrap_or(f64::INFINITY));
        if !self.has_enough(estimate) || high < min || low > max {
            Verdict::Missed
        } else if min <= low && high <= max {
            Verdict::Met
        } else {
            Verdict::Unclear
        }
    }

    /// Whether an estimate rests on enough samples to be judged.
    pub(in crate::tuning) fn has_enough(&self, estimate: &Estimate) -> bool {
        self.metric.is_exact() || estimate.samples >= Self::MIN_SAMPLES
    }

    /// Whether episodes of this intruder on this level count towards it.
    pub(crate) fn counts(&self, level: &str, intruder: &str) -> bool {
        self.metric.has_intruder() && self.covers(level) && self.intruder.as_ref().is_none_or(|only| only == intruder)
    }

    /// Whether this level counts towards it.
    pub(crate) fn covers(&self, level: &str) -> bool {
        let names = |only: &String| only == level || self.has_sections && Level::names_a_section(level, only);
        self.level.as_ref().is_none_or(names) || self.against.as_ref().is_some_and(names)
    }

    /// If it is a difference between two levels, the same measure on each alone. The second is subtracted.
    pub(in crate::tuning) fn sides(&self) -> Option<[Self; 2]> {
        let sides = [self.level.as_ref()?, self.against.as_ref()?];
        Some(sides.map(|level| Self { level: Some(level.clone()), against: None, ..self.clone() }))
    }

    /// The least and the greatest value that it can have.
    pub(in crate::tuning) fn limits(&self) -> [f64; 2] {
        let most = if self.metric.is_share() { 1.0 } else { Self::MAX_BOUND };
        [if self.against.is_some() { -most } else { 0.0 }, most]
    }

    /// The metric, then all that narrows it.
    pub(in crate::tuning) fn default_name(&self) -> String {
        let percentile = self.percentile.map(|percent| format!("p{percent}"));
        let at = self.at.map(|Sighting { distance, bearing, light, speed }| {
            format!("distance={distance},bearing={bearing},light={light},speed={speed}")
        });
        let parts = [Some(self.metric.to_string()), self.intruder.clone(), self.place(), percentile, at];
        parts.into_iter().flatten().collect::<Vec<_>>().join("/")
    }

    /// Its level, or the difference of its two, for a name.
    pub(in crate::tuning) fn place(&self) -> Option<String> {
        let level = self.level.as_ref()?;
        Some(self.against.as_ref().map_or_else(|| level.clone(), |other| format!("{level}-{other}")))
    }

    /// Checks all that needs no knowledge of the experiment.
    pub(in crate::tuning) fn check(&self) -> Result<(), ExperimentError> {
        self.check_narrowing()?;
        self.check_difference()?;
        self.check_band()?;
        if !(1e-6..=1e6).contains(&self.weight) {
            let help = "write a number from 0.000001 to 1000000, or remove the target to ignore it";
            return refuse("weight", format!("a target's `weight` cannot be {}", self.weight), help);
        }
        Ok(())
    }

    fn check_narrowing(&self) -> Result<(), ExperimentError> {
        let metric = self.metric;
        if !metric.has_intruder() && self.intruder.is_some() {
            let help = "it is computed without their episodes; remove the intruder";
            return refuse("intruder", format!("`{metric}` is the same for every intruder"), help);
        }
        let has_percentiles = |metric: &Metric| !metric.is_rate() && !metric.is_exact() && *metric != Metric::Attempts;
        match self.percentile {
            Some(_) if !has_percentiles(&metric) => {
                let mut names: Vec<_> = Metric::ALL.iter().filter(|it| has_percentiles(it)).map(Metric::name).collect();
                let last = names.pop().unwrap_or_default();
                let help = format!("remove `percentile`; it is for {} and {last}", names.join(", "));
                return refuse("percentile", format!("`{metric}` has no percentiles"), &help);
            }
            Some(percent) if !(percent > 0.0 && percent < 100.0) => {
                let help = "write a number above 0 and below 100; 50 is the median";
                return refuse("percentile", format!("`percentile` cannot be {percent}"), help);
            }
            _ => {}
        }
        match (self.at, metric == Metric::NoticeTime) {
            (Some(at), true) => check_sighting(at),
            (Some(_), false) => refuse("at", format!("`{metric}` takes no `at`"), "remove it; it is for notice_time"),
            (None, true) => {
                let help = "add, for example, `at: {distance: 8, bearing: 0, light: 1, speed: 2.2}`";
                refuse("metric", "`notice_time` needs to know what the guard sees", help)
            }
            (None, false) => Ok(()),
        }
    }

    fn check_difference(&self) -> Result<(), ExperimentError> {
        let unfit = |key, what: &str, help| refuse(key, format!("{what} cannot be compared between levels"), help);
        match &self.against {
            None => Ok(()),
            Some(_) if self.level.is_none() => {
                refuse("against", "`against` needs a `level`", "name the level to compare")
            }
            _ if self.percentile.is_some() => unfit("percentile", "a percentile", "remove it, to compare the means"),
            _ if self.goal.is_some() => unfit("goal", "a goal", "give the difference a `min` or a `max`"),
            _ if self.metric == Metric::SolvableRate => unfit("metric", "`solvable_rate`", "give each level a band"),
            _ => Ok(()),
        }
    }

    fn check_band(&self) -> Result<(), ExperimentError> {
        let metric = self.metric;
        let [least, most] = self.limits();
        let help = &match metric.is_share() {
            true => format!("write a share from {least} to 1: 40% is 0.4"),
            false => format!("write a number from {least} to {most}"),
        };
        for (key, bound) in [("min", self.min), ("max", self.max)] {
            if let Some(bound) = bound.filter(|bound| !(least..=most).contains(bound)) {
                return refuse(key, format!("the `{key}` of `{metric}` cannot be {bound}"), help);
            }
        }
        match (self.min, self.max, self.goal) {
            (None, None, None) => {
                refuse("metric", format!("the target on `{metric}` asks for nothing"), "add `min`, `max` or `goal`")
            }
            (Some(_), _, Some(_)) | (_, Some(_), Some(_)) => {
                let help = "write two targets on the metric, one with the bounds and one with the goal";
                refuse("goal", "a target has bounds or a goal, not both", help)
            }
            (Some(min), Some(max), _) if min > max => {
                refuse("min", format!("the `min` of `{metric}` ({min}) is above its `max` ({max})"), "swap them")
            }
            _ => Ok(()),
        }
    }
}

fn check_sighting(at: Sighting) -> Result<(), ExperimentError> {
    let check = |key, value, range| check_range(&["targets", "at", key], value, range);
    check("distance", at.distance, Target::DISTANCES)?;
    check("bearing", at.bearing, Target::BEARINGS)?;
    check("light", at.light, Target::LIGHTS)?;
    check("speed", at.speed, Target::SPEEDS)
}

fn refuse(key: &str, message: impl Into<String>, help: &str) -> Result<(), ExperimentError> {
    Err(ExperimentError::new(&["targets", key], message, help))
}

//! What a designer asks of a metric, and whether it was given.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::metric::Metric;
use crate::brain::{Sighting, named_enum};
use crate::tuning::error::{ExperimentError, check_range};
use crate::tuning::stats::Estimate;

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
    /// The only level that counts; otherwise all but the holdout levels are pooled.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level: Option<String>,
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
    pub(in crate::tuning) fn covers(&self, level: &str) -> bool {
        self.level.as_ref().is_none_or(|only| only == level)
    }

    /// The metric, then all that narrows it.
    pub(in crate::tuning) fn default_name(&self) -> String {
        let percentile = self.percentile.map(|percent| format!("p{percent}"));
        let at = self.at.map(|Sighting { distance, bearing, light, speed }| {
            format!("distance={distance},bearing={bearing},light={light},speed={speed}")
        });
        let parts = [Some(self.metric.to_string()), self.intruder.clone(), self.level.clone(), percentile, at];
        parts.into_iter().flatten().collect::<Vec<_>>().join("/")
    }

    /// Checks all that needs no knowledge of the experiment.
    pub(in crate::tuning) fn check(&self) -> Result<(), ExperimentError> {
        self.check_narrowing()?;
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
        if metric == Metric::NoticeTime && self.level.is_some() {
            return refuse("level", "`notice_time` is the same on every level", "remove the level");
        }
        let has_percentiles = |metric: &Metric| !metric.is_rate() && !metric.is_exact();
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

    fn check_band(&self) -> Result<(), ExperimentError> {
        let metric = self.metric;
        let (most, help) = if metric.is_share() {
            (1.0, "write a share from 0 to 1: 40% is 0.4")
        } else {
            (Self::MAX_BOUND, "write a number from 0 to 1000000000")
        };
        for (key, bound) in [("min", self.min), ("max", self.max)] {
            if let Some(bound) = bound.filter(|bound| !(0.0..=most).contains(bound)) {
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

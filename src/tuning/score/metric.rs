//! What can be measured.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::custom::{CustomMetric, ValueKind};
use crate::brain::NameError;
use crate::world::{Ending, Outcome, Sim};

/// Something that a target can be set on. It serialises as its name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Metric {
    /// The share of episodes in which the intruder is caught.
    CatchRate,
    /// The share in which it finishes and is never chased.
    GhostRate,
    /// The share in which it finishes after a chase.
    GetawayRate,
    /// The share in which it runs out of time.
    TimeoutRate,
    /// Seconds from a first guard starting to chase until none does, or the episode ends.
    ChaseTime,
    /// Seconds for which a guard was visibly wary before an episode's first chase.
    WarningTime,
    /// Seconds that an episode lasts.
    EpisodeTime,
    /// Chases in an episode.
    Chases,
    /// The share of the floor that undisturbed patrols see within the time limit.
    Coverage,
    /// Seconds until a guard stops being calm, with a target held in one place.
    NoticeTime,
    /// The share of the guards' starting moments from which the [solver](crate::world::Solver) gets through unnoticed.
    SolvableRate,
    /// One that a [`Registry`](crate::tuning::Registry) supplies.
    Custom(CustomMetric),
}

impl Metric {
    /// Every built-in metric.
    pub const ALL: &[Self] = &[
        Self::CatchRate,
        Self::GhostRate,
        Self::GetawayRate,
        Self::TimeoutRate,
        Self::ChaseTime,
        Self::WarningTime,
        Self::EpisodeTime,
        Self::Chases,
        Self::Coverage,
        Self::NoticeTime,
        Self::SolvableRate,
    ];

    /// The name used in files.
    pub fn name(&self) -> &str {
        match self {
            Self::CatchRate => "catch_rate",
            Self::GhostRate => "ghost_rate",
            Self::GetawayRate => "getaway_rate",
            Self::TimeoutRate => "timeout_rate",
            Self::ChaseTime => "chase_time",
            Self::WarningTime => "warning_time",
            Self::EpisodeTime => "episode_time",
            Self::Chases => "chases",
            Self::Coverage => "coverage",
            Self::NoticeTime => "notice_time",
            Self::SolvableRate => "solvable_rate",
            Self::Custom(custom) => custom.name(),
        }
    }

    /// Whether it is a share of episodes or moments. The four that count endings sum to 1.
    pub fn is_rate(self) -> bool {
        self.ending().is_some() || self == Self::SolvableRate || self.custom_kind() == Some(ValueKind::Rate)
    }

    /// Whether it runs from 0 to 1.
    pub fn is_share(self) -> bool {
        self.is_rate() || self == Self::Coverage || self.custom_kind() == Some(ValueKind::Share)
    }

    /// Whether it is read from intruders' episodes.
    pub fn has_intruder(self) -> bool {
        !self.is_exact() && self != Self::SolvableRate
    }

    /// Whether it is computed, and not sampled.
    pub fn is_exact(self) -> bool {
        matches!(self, Self::Coverage | Self::NoticeTime)
    }

    /// Whether it is in seconds.
    pub fn is_duration(self) -> bool {
        matches!(self, Self::ChaseTime | Self::WarningTime | Self::EpisodeTime | Self::NoticeTime)
            || self.custom_kind() == Some(ValueKind::Time)
    }

    /// As printed after a value; empty for a plain number.
    pub fn unit(self) -> &'static str {
        if self.is_duration() { "s" } else { "" }
    }

    /// Whether a user's program supplies it.
    pub(crate) fn is_custom(self) -> bool {
        matches!(self, Self::Custom(_))
    }

    /// The sum of an episode's values, in the metric's unit; `None` if it gave none.
    pub(crate) fn total(self, outcome: &Outcome, sim: &Sim) -> Option<f64> {
        let mut sum = None;
        self.read(outcome, sim, |values| sum = values.iter().copied().map(f64::from).reduce(|sum, value| sum + value));
        Some(sum? / self.counts_per_unit(sim.step_rate()))
    }

    /// The ending that a built-in rate counts.
    pub(crate) fn ending(self) -> Option<Ending> {
        match self {
            Self::CatchRate => Some(Ending::Caught),
            Self::GhostRate => Some(Ending::Ghost),
            Self::GetawayRate => Some(Ending::Getaway),
            Self::TimeoutRate => Some(Ending::Timeout),
            _ => None,
        }
    }

    /// Hands the values that an episode gives it to `take`, which one with no intruder never calls. Durations are in steps.
    pub(in crate::tuning) fn read(self, outcome: &Outcome, sim: &Sim, take: impl FnOnce(&[u32])) {
        let steps = |ticks: f64| sim.steps(ticks);
        match self {
            Self::CatchRate | Self::GhostRate | Self::GetawayRate | Self::TimeoutRate => {
                take(&[u32::from(self.ending() == Some(outcome.ending))]);
            }
            Self::ChaseTime => take(&outcome.chase_ticks.iter().copied().map(steps).collect::<Vec<_>>()),
            Self::WarningTime => take(outcome.warning_ticks.map(steps).as_slice()),
            Self::EpisodeTime => take(&[steps(outcome.length_ticks)]),
            Self::Chases => take(&[outcome.chase_ticks.len() as u32]),
            Self::Coverage | Self::NoticeTime | Self::SolvableRate => {}
            Self::Custom(custom) => {
                take(outcome.custom.iter().find(|(name, _)| name == custom.name()).map_or(&[], |(_, values)| values));
            }
        }
    }

    /// Whether it may be that only some episodes give it a value.
    pub(in crate::tuning) fn is_occasional(self) -> bool {
        matches!(self, Self::ChaseTime | Self::WarningTime) || self.is_custom() && !self.is_rate()
    }

    /// How many of the whole numbers that are tallied make one unit.
    pub(in crate::tuning) fn counts_per_unit(self, step_rate: u32) -> f64 {
        match self {
            Self::Custom(custom) => custom.counts_per_unit(step_rate),
            _ if self.is_duration() => f64::from(step_rate),
            _ => 1.0,
        }
    }

    fn custom_kind(self) -> Option<ValueKind> {
        if let Self::Custom(custom) = self { Some(custom.kind()) } else { None }
    }

    /// The metric that a stored result means by a name. One that is not built in was custom.
    pub(in crate::tuning) fn stored(name: &str) -> Result<Self, NameError> {
        let built_in = Self::ALL.iter().find(|metric| metric.name() == name);
        built_in.map_or_else(|| CustomMetric::new(name).map(Self::Custom), |&metric| Ok(metric))
    }
}

impl fmt::Display for Metric {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl Serialize for Metric {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl<'de> Deserialize<'de> for Metric {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::stored(&String::deserialize(deserializer)?).map_err(serde::de::Error::custom)
    }
}

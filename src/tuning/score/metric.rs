//! What can be measured.

use crate::brain::named_enum;
use crate::world::{Ending, Outcome};

named_enum! {
    /// Something that a target can be set on.
    #[derive(PartialOrd, Ord, serde::Deserialize)]
    #[non_exhaustive]
    pub enum Metric as "metric" {
        /// The share of episodes in which the intruder is caught.
        CatchRate = "catch_rate",
        /// The share in which it finishes and is never chased.
        GhostRate = "ghost_rate",
        /// The share in which it finishes after a chase.
        GetawayRate = "getaway_rate",
        /// The share in which it runs out of time.
        TimeoutRate = "timeout_rate",
        /// Seconds from a first guard starting to chase until none does, or the episode ends.
        ChaseTime = "chase_time",
        /// Seconds for which a guard was visibly wary before an episode's first chase.
        WarningTime = "warning_time",
        /// Seconds that an episode lasts.
        EpisodeTime = "episode_time",
        /// Chases in an episode.
        Chases = "chases",
        /// The share of the floor that undisturbed patrols see within the time limit.
        Coverage = "coverage",
        /// Seconds until a guard stops being calm, with a target held in one place.
        NoticeTime = "notice_time",
    }
}

impl Metric {
    /// Whether it is one of the four shares of episodes, which sum to 1.
    pub fn is_rate(self) -> bool {
        self.ending().is_some()
    }

    /// Whether it runs from 0 to 1.
    pub fn is_share(self) -> bool {
        self.is_rate() || self == Self::Coverage
    }

    /// Whether it is computed without playing an episode.
    pub fn is_exact(self) -> bool {
        matches!(self, Self::Coverage | Self::NoticeTime)
    }

    /// Whether it is in seconds.
    pub fn is_duration(self) -> bool {
        matches!(self, Self::ChaseTime | Self::WarningTime | Self::EpisodeTime | Self::NoticeTime)
    }

    /// As printed after a value; empty for a plain number.
    pub fn unit(self) -> &'static str {
        if self.is_duration() { "s" } else { "" }
    }

    /// The ending that a rate counts.
    pub(crate) fn ending(self) -> Option<Ending> {
        match self {
            Self::CatchRate => Some(Ending::Caught),
            Self::GhostRate => Some(Ending::Ghost),
            Self::GetawayRate => Some(Ending::Getaway),
            Self::TimeoutRate => Some(Ending::Timeout),
            _ => None,
        }
    }

    /// Hands the values that an episode gives it to `take`, which an exact metric never calls. Durations are in ticks.
    pub(in crate::tuning) fn read(self, outcome: &Outcome, take: impl FnOnce(&[u32])) {
        match self {
            Self::CatchRate | Self::GhostRate | Self::GetawayRate | Self::TimeoutRate => {
                take(&[u32::from(self.ending() == Some(outcome.ending))]);
            }
            Self::ChaseTime => take(&outcome.chase_ticks),
            Self::WarningTime => take(outcome.warning_ticks.as_slice()),
            Self::EpisodeTime => take(&[outcome.ticks]),
            Self::Chases => take(&[outcome.chase_ticks.len() as u32]),
            Self::Coverage | Self::NoticeTime => {}
        }
    }

    /// Whether only some episodes give it a value.
    pub(in crate::tuning) fn is_occasional(self) -> bool {
        matches!(self, Self::ChaseTime | Self::WarningTime)
    }

    /// How many of the whole numbers that are tallied make one unit.
    pub(in crate::tuning) fn counts_per_unit(self, tick_rate: u32) -> f64 {
        if self.is_duration() { f64::from(tick_rate) } else { 1.0 }
    }
}

//! What can be measured.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::custom::{CustomMetric, ValueKind};
use crate::brain::NameError;
use crate::world::{Ending, Outcome, Sim};

/// Where a metric's values come from.
#[derive(Clone, Copy, PartialEq)]
enum MetricSource {
    /// Each episode gives a 1 if it ends this way, and a 0 if not.
    Ending(Ending),
    /// Each episode gives one value.
    EveryEpisode,
    /// An episode gives any number of values, and often none.
    SomeEpisodes,
    /// No episode is played: `evaluate::exact` computes the value.
    Exact,
    /// The solver tries some starting moments.
    Solver,
}

macro_rules! built_in_metrics {
    ($($(#[$doc:meta])* $variant:ident = $name:literal, $kind:ident, $source:expr;)+) => {
        /// Something that a target can be set on. It serialises as its name.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
        #[non_exhaustive]
        pub enum Metric {
            $($(#[$doc])* $variant,)+
            /// One that a [`Registry`](crate::tuning::Registry) supplies.
            Custom(CustomMetric),
        }

        impl Metric {
            /// Every built-in metric.
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            /// The name used in files.
            pub fn name(&self) -> &str {
                match self {
                    $(Self::$variant => $name,)+
                    Self::Custom(custom) => custom.name(),
                }
            }

            fn kind(self) -> ValueKind {
                match self {
                    $(Self::$variant => ValueKind::$kind,)+
                    Self::Custom(custom) => custom.kind(),
                }
            }

            fn source(self) -> MetricSource {
                match self {
                    $(Self::$variant => $source,)+
                    Self::Custom(_) if self.is_rate() => MetricSource::EveryEpisode,
                    Self::Custom(_) => MetricSource::SomeEpisodes,
                }
            }
        }
    };
}

// To add a metric, add a row with its name, `ValueKind` and source. The compiler then asks for its arm in `read`.
built_in_metrics! {
    /// The share of episodes in which the intruder is caught.
    CatchRate = "catch_rate", Rate, MetricSource::Ending(Ending::Caught);
    /// The share in which it finishes and is never chased.
    GhostRate = "ghost_rate", Rate, MetricSource::Ending(Ending::Ghost);
    /// The share in which it finishes after a chase.
    GetawayRate = "getaway_rate", Rate, MetricSource::Ending(Ending::Getaway);
    /// The share in which it runs out of time.
    TimeoutRate = "timeout_rate", Rate, MetricSource::Ending(Ending::Timeout);
    /// Seconds from a first guard starting to chase until none does, or the episode ends.
    ChaseTime = "chase_time", Time, MetricSource::SomeEpisodes;
    /// Seconds for which a guard was visibly wary before an episode's first chase.
    WarningTime = "warning_time", Time, MetricSource::SomeEpisodes;
    /// Seconds that an episode lasts.
    EpisodeTime = "episode_time", Time, MetricSource::EveryEpisode;
    /// Chases in an episode.
    Chases = "chases", Count, MetricSource::EveryEpisode;
    /// The tries that it takes to get through a section, or a level with no checkpoints. Each episode gives a 1 if it
    /// has to be tried again.
    Attempts = "attempts", Count, MetricSource::EveryEpisode;
    /// The share of the floor that undisturbed patrols see within the time limit.
    Coverage = "coverage", Share, MetricSource::Exact;
    /// The levels, or sections, that have a route which no undisturbed guard ever senses.
    FreeRoutes = "free_routes", Count, MetricSource::Exact;
    /// Seconds until a guard stops being calm, with a target held in one place.
    NoticeTime = "notice_time", Time, MetricSource::Exact;
    /// The share of the guards' starting moments from which the solver gets through unnoticed.
    SolvableRate = "solvable_rate", Rate, MetricSource::Solver;
}

impl Metric {
    /// Passes the values that one episode gives this metric to `take`, as whole numbers on the scale of its
    /// `ValueKind`. A metric that episodes do not measure never calls `take`.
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
            Self::Attempts => take(&[matches!(outcome.ending, Ending::Caught | Ending::Timeout).into()]),
            Self::Coverage | Self::FreeRoutes | Self::NoticeTime | Self::SolvableRate => {}
            Self::Custom(custom) => {
                take(outcome.custom.iter().find(|(name, _)| name == custom.name()).map_or(&[], |(_, values)| values));
            }
        }
    }

    /// Whether it is a share of episodes or moments. The four that count endings sum to 1.
    pub fn is_rate(self) -> bool {
        self.kind() == ValueKind::Rate
    }

    /// Whether it runs from 0 to 1.
    pub fn is_share(self) -> bool {
        matches!(self.kind(), ValueKind::Rate | ValueKind::Share)
    }

    /// Whether it is read from intruders' episodes.
    pub fn has_intruder(self) -> bool {
        !matches!(self.source(), MetricSource::Exact | MetricSource::Solver)
    }

    /// Whether it is computed, and not sampled.
    pub fn is_exact(self) -> bool {
        self.source() == MetricSource::Exact
    }

    /// Whether it is in seconds.
    pub fn is_duration(self) -> bool {
        self.kind() == ValueKind::Time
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
        if let MetricSource::Ending(ending) = self.source() { Some(ending) } else { None }
    }

    /// 1 if more of it makes a level harder, -1 if easier, and 0 if that depends on the game.
    pub(in crate::tuning) fn hardness(self) -> f64 {
        match self {
            Self::CatchRate | Self::Chases | Self::Attempts | Self::Coverage => 1.0,
            Self::GhostRate | Self::WarningTime | Self::NoticeTime | Self::SolvableRate | Self::FreeRoutes => -1.0,
            _ => 0.0,
        }
    }

    /// About how much two levels differ in it if they play quite differently.
    pub(in crate::tuning) fn large_difference(self) -> f64 {
        match self {
            _ if self.is_share() => 0.25,
            Self::EpisodeTime | Self::ChaseTime => 5.0,
            _ => 1.0,
        }
    }

    /// Whether some episodes may give it no value.
    pub(in crate::tuning) fn is_occasional(self) -> bool {
        self.source() == MetricSource::SomeEpisodes
    }

    /// How many of the whole numbers that [`Self::read`] gives make one unit of the metric.
    pub(in crate::tuning) fn counts_per_unit(self, step_rate: u32) -> f64 {
        self.kind().counts_per_unit(step_rate)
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

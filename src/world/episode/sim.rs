//! The clock and the losing condition.

use serde::Serialize;

use crate::brain::named_enum;

/// Rises whenever the same inputs and seed would play differently.
pub const SIM_VERSION: u32 = 3;
/// Events within a tick are placed to at least this many steps a second.
const STEP_RATE: u32 = 60;

named_enum! {
    /// What loses the game.
    #[non_exhaustive]
    pub enum CaughtWhen as "losing condition" {
        /// A guard lands its attack.
        Touched = "touched",
        /// A guard starts to chase.
        Chased = "chased",
    }
}

/// How episodes are played.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Sim {
    /// Ticks a second (1 to 240).
    pub tick_rate: u32,
    /// Seconds after which an episode is a timeout (above 0, up to 36,000).
    pub time_limit: f64,
    /// What loses the game.
    pub caught_when: CaughtWhen,
}

impl Default for Sim {
    fn default() -> Self {
        Self { tick_rate: 10, time_limit: 120.0, caught_when: CaughtWhen::Touched }
    }
}

impl Sim {
    /// A duration in ticks as seconds, to the nearest step. Dividing whole numbers makes 48 steps at 60 a second
    /// exactly 0.8.
    pub fn seconds(&self, ticks: impl Into<f64>) -> f64 {
        (ticks.into() * f64::from(self.steps_per_tick())).round() / f64::from(self.step_rate())
    }

    /// The equal steps that a tick is played in when something happens during it. Durations are measured in these.
    pub fn steps_per_tick(&self) -> u32 {
        STEP_RATE.div_ceil(self.tick_rate)
    }

    /// Steps a second.
    pub(crate) fn step_rate(&self) -> u32 {
        self.tick_rate * self.steps_per_tick()
    }

    /// A duration in ticks as the nearest whole number of steps.
    pub(crate) fn steps(&self, ticks: f64) -> u32 {
        (ticks * f64::from(self.steps_per_tick())).round() as u32
    }

    /// A count of steps in ticks.
    pub(crate) fn ticks(&self, steps: u32) -> f64 {
        f64::from(steps) / f64::from(self.steps_per_tick())
    }

    /// The time limit in whole ticks, at least one.
    pub fn tick_limit(&self) -> u32 {
        ((self.time_limit * f64::from(self.tick_rate)).round() as u32).max(1)
    }
}

//! The tests that a learned rule can be made of.

use super::log::Step;
use crate::brain::MoveStatus;

/// As a brain names them. Of two that fit a log equally well, the earlier is preferred.
pub const FLAGS: [&str; 11] = [
    "in_range",
    "arrived",
    "waited",
    "sees",
    "senses",
    "failed",
    "hears",
    "called",
    "found_body",
    "bumped",
    "target_dead",
];
pub const QUANTITIES: [&str; 6] = ["awareness", "distance", "time", "bearing", "light", "speed"];
/// The highest threshold that a brain allows for each.
pub const HIGHEST: [f64; 6] = [1.0, 100_000.0, 3600.0, 180.0, 1.0, 1000.0];
/// A brain meets a threshold this close.
pub const TOLERANCE: f64 = 1e-6;

/// A step as tests see it.
#[derive(Debug, Clone, Copy)]
pub struct Example {
    /// A bit for each of [`FLAGS`].
    pub flags: u16,
    /// For each of [`QUANTITIES`]. What is unknown is not a number, and so passes no comparison.
    pub values: [f64; 6],
    pub to: usize,
}

impl Example {
    /// `wait` is the profile's, in seconds.
    pub fn new(Step { percept, time, awareness, to, .. }: &Step, wait: f64) -> Self {
        let flags = [
            percept.in_range,
            percept.movement == MoveStatus::Arrived,
            *time >= percept.wait.unwrap_or(wait) - TOLERANCE,
            percept.seen.is_some(),
            percept.seen.is_some() || percept.heard || percept.called || percept.found_body,
            percept.movement == MoveStatus::Failed,
            percept.heard,
            percept.called,
            percept.found_body,
            percept.bumped,
            percept.target_dead,
        ];
        let [distance, bearing, light, speed] =
            percept.seen.map_or([f64::NAN; 4], |seen| [seen.distance, seen.bearing.abs(), seen.light, seen.speed]);
        Self {
            flags: flags.iter().rev().fold(0, |bits, &holds| bits << 1 | u16::from(holds)),
            values: [awareness.unwrap_or(f64::NAN), distance, *time, bearing, light, speed],
            to: *to,
        }
    }
}

/// Flags and quantities go by their indices.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Test {
    Flag { flag: usize, holds: bool },
    Compare { quantity: usize, at_least: bool, threshold: f64 },
}

impl Test {
    /// Whether it means the same in any state, as a test of the guard's own progress does not.
    pub fn is_of_the_target(self) -> bool {
        match self {
            Self::Flag { flag, .. } => !["arrived", "waited", "failed"].contains(&FLAGS[flag]),
            Self::Compare { quantity, .. } => QUANTITIES[quantity] != "time",
        }
    }

    pub fn passes(self, example: &Example) -> bool {
        match self {
            Self::Flag { flag, holds } => (example.flags >> flag & 1 == 1) == holds,
            Self::Compare { quantity, at_least: true, threshold } => example.values[quantity] >= threshold - TOLERANCE,
            Self::Compare { quantity, threshold, .. } => example.values[quantity] <= threshold + TOLERANCE,
        }
    }
}

/// The number from `low` to `high` that has the fewest digits, and of those the nearest to the middle.
pub fn roundest(low: f64, high: f64) -> f64 {
    let middle = low.midpoint(high);
    let scales = [0.1, 1.0, 2.0, 10.0, 20.0, 100.0, 1e3, 1e4, 1e5, 1e6];
    let mut rounded = scales.into_iter().map(|scale| (middle * scale).round() / scale);
    rounded.find(|number| (low..=high).contains(number)).unwrap_or(middle) + 0.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_threshold_is_as_round_as_its_evidence_allows() {
        let ranges = [(6.93, 7.02), (0.296, 0.3001), (1.42, 1.57), (0.231, 0.237), (8.1, 23.0)];
        assert_eq!(ranges.map(|(low, high)| roundest(low, high)), [7.0, 0.3, 1.5, 0.234, 20.0]);
    }
}

//! The questions that a transition can ask.

use crate::brain::percept::{MoveStatus, Percept};

/// Thresholds are met this close, so that eight ticks of 0.1 s count as 0.8 s.
const TOLERANCE: f64 = 1e-6;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Test {
    Sees,
    Senses,
    InRange,
    Arrived,
    Failed,
    /// The time in this state has reached the stop's own wait, or else this one.
    Waited(f64),
    SeenWithin(f64),
    AwarenessAtLeast(f64),
    AwarenessAtMost(f64),
    TimeAtLeast(f64),
}

impl Test {
    pub fn holds(self, percept: &Percept, awareness: f64, time_in_state: f64) -> bool {
        match self {
            Self::Sees => percept.seen.is_some(),
            Self::Senses => percept.seen.is_some() || percept.heard || percept.has_lead(),
            Self::InRange => percept.in_range,
            Self::Arrived => percept.movement == MoveStatus::Arrived,
            Self::Failed => percept.movement == MoveStatus::Failed,
            Self::Waited(wait) => time_in_state >= percept.wait.unwrap_or(wait) - TOLERANCE,
            Self::SeenWithin(radius) => percept.seen.is_some_and(|seen| seen.distance <= radius + TOLERANCE),
            Self::AwarenessAtLeast(level) => awareness >= level - TOLERANCE,
            Self::AwarenessAtMost(level) => awareness <= level + TOLERANCE,
            Self::TimeAtLeast(seconds) => time_in_state >= seconds - TOLERANCE,
        }
    }
}

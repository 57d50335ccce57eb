//! The decisions of the guards' brains, as a frame of a trace lists them.

use std::ops::Not;

use serde::{Deserialize, Serialize};

use crate::brain::{Action, MoveStatus, Percept, Role, Sighting, State};
use crate::tuning::LoggedStep;
use crate::world::BrainStep;

/// Seconds that stand for the wait at a post, since JSON has no infinity.
const ENDLESS: f64 = 1e6;

/// What does not hold is left out.
#[derive(Debug, Serialize, Deserialize)]
pub struct StoredStep {
    /// An index into the frame's guards.
    pub guard: usize,
    dt: f64,
    time_in_state: f64,
    state: String,
    action: Action,
    role: Role,
    awareness: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    seen: Option<Sighting>,
    #[serde(default, skip_serializing_if = "Not::not")]
    hears: bool,
    #[serde(default, skip_serializing_if = "Not::not")]
    called: bool,
    #[serde(default, skip_serializing_if = "Not::not")]
    found_body: bool,
    #[serde(default, skip_serializing_if = "Not::not")]
    bumped: bool,
    #[serde(default, skip_serializing_if = "Not::not")]
    in_range: bool,
    #[serde(default, skip_serializing_if = "Not::not")]
    arrived: bool,
    #[serde(default, skip_serializing_if = "Not::not")]
    failed: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    wait: Option<f64>,
}

impl StoredStep {
    pub fn new(&BrainStep { guard, dt, time, percept, awareness, state }: &BrainStep) -> Self {
        // A tenth of the tolerance with which a brain meets its thresholds.
        let rounded = |number: f64| (number * 1e7).round() / 1e7;
        let seen = |Sighting { distance, bearing, light, speed }| {
            let [distance, bearing, light, speed] = [distance, bearing, light, speed].map(rounded);
            Sighting { distance, bearing, light, speed }
        };
        Self {
            guard,
            dt: rounded(dt),
            time_in_state: rounded(time),
            state: state.name.clone(),
            action: state.action,
            role: state.role,
            awareness: rounded(awareness),
            seen: percept.seen.map(seen),
            hears: percept.heard,
            called: percept.called,
            found_body: percept.found_body,
            bumped: percept.bumped,
            in_range: percept.in_range,
            arrived: percept.movement == MoveStatus::Arrived,
            failed: percept.movement == MoveStatus::Failed,
            wait: percept.wait.map(|seconds| rounded(seconds.min(ENDLESS))),
        }
    }

    pub fn logged(&self) -> LoggedStep {
        let Self { seen, hears, called, found_body, bumped, in_range, wait, action, role, .. } = *self;
        let movement = MoveStatus::of(self.arrived, self.failed);
        LoggedStep {
            dt: self.dt,
            time: Some(self.time_in_state),
            percept: Percept {
                seen,
                heard: hears,
                called,
                found_body,
                target_dead: false,
                bumped,
                in_range,
                movement,
                wait,
            },
            awareness: Some(self.awareness),
            state: State { name: self.state.clone(), action, role },
        }
    }
}

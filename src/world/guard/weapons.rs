//! The two things that a guard does to others, each with its own clock: striking and calling out.

use super::body::Guard;
use crate::brain::{Action, CallOutEffect, Role};

/// Seconds after one call-out has got through before the next can begin.
const CALL_PAUSE: f64 = 1.0;

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Arm {
    /// Ticks of the present wind-up.
    wound: u32,
    /// Ticks of cooldown left.
    resting: u32,
}

impl Arm {
    /// The damage that a guard deals in the tick that it has just played.
    pub fn swing(&mut self, guard: &Guard) -> f64 {
        self.resting = self.resting.saturating_sub(1);
        let attacking = guard.state.intent.action == Action::Attack && guard.percept.in_range;
        if !attacking || self.resting > 0 || guard.body.is_crossing() {
            self.wound = 0;
        } else if self.wound < guard.model.wind_up {
            self.wound += 1;
        } else {
            *self = Self { wound: 0, resting: guard.model.cooldown };
            return guard.model.damage;
        }
        0.0
    }
}

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Voice {
    /// Ticks until the call that is under way gets through.
    calling: Option<u32>,
    /// Ticks until it can call again.
    resting: u32,
}

impl Voice {
    /// Whether calling out does anything for this guard.
    pub fn is_used_by(guard: &Guard) -> bool {
        guard.model.call_out.effect == CallOutEffect::Catch || guard.model.call_out.radius > 0.0
    }

    /// Whether a call of this guard's gets through in the tick that it has just played.
    pub fn call(&mut self, guard: &Guard) -> bool {
        self.resting = self.resting.saturating_sub(1);
        let alarmed = guard.role() == Role::Chasing || guard.state.intent.action == Action::CallOut;
        // Passing on another's call would let two guards keep each other alarmed for ever.
        let first_hand = guard.percept.seen.is_some() || guard.percept.heard || guard.percept.found_body;
        self.calling = match self.calling {
            Some(ticks) => Some(ticks - 1),
            None if alarmed && first_hand && self.resting == 0 => {
                Some((guard.model.call_out.delay / guard.model.dt).round() as u32)
            }
            None => None,
        };
        let through = self.calling.take_if(|ticks| *ticks == 0).is_some();
        if through {
            self.resting = guard.model.ticks(CALL_PAUSE);
        }
        through
    }
}

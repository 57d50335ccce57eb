//! The timers for a guard's attack and its call-out.

use super::body::Guard;
use crate::brain::{Action, CallOutEffect, Role};

/// Seconds after one call-out has got through before the next can begin.
const CALL_PAUSE: f64 = 1.0;

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct AttackTimer {
    /// Steps of the present wind-up.
    wound: u32,
    /// Steps of cooldown left.
    resting: u32,
}

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct CallOutTimer {
    /// Steps until the call that is under way gets through.
    calling: Option<u32>,
    /// Steps until it can call again.
    resting: u32,
}

impl CallOutTimer {
    pub(super) fn is_under_way(&self) -> bool {
        self.calling.is_some()
    }
}

impl Guard<'_> {
    /// Whether it lands a blow in the span that it has just played.
    pub(super) fn strikes(&mut self) -> bool {
        let timer = &mut self.attack;
        timer.resting = timer.resting.saturating_sub(self.span.steps);
        let attacking = self.state.intent.action == Action::Attack && self.percept.in_range;
        if !attacking || timer.resting > 0 || self.body.is_crossing() {
            timer.wound = 0;
        } else if timer.wound < self.model.wind_up {
            timer.wound += self.span.steps;
        } else {
            *timer = AttackTimer { wound: 0, resting: self.model.cooldown };
            return true;
        }
        false
    }

    /// Whether a call of its own gets through in the span that it has just played.
    pub(super) fn calls_out(&mut self) -> bool {
        let (model, timer) = (self.model, &mut self.call_out);
        if model.call_out.effect != CallOutEffect::Catch && model.call_out.radius <= 0.0 {
            return false;
        }
        timer.resting = timer.resting.saturating_sub(self.span.steps);
        let alarmed = self.state.intent.role == Role::Chasing || self.state.intent.action == Action::CallOut;
        // Passing on another's call would let two guards keep each other alarmed for ever.
        let first_hand = self.percept.seen.is_some() || self.percept.heard || self.percept.found_body;
        timer.calling = match timer.calling {
            Some(steps) => Some(steps.saturating_sub(self.span.steps)),
            None if alarmed && first_hand && timer.resting == 0 => Some(model.steps(model.call_out.delay)),
            None => None,
        };
        let through = timer.calling.take_if(|steps| *steps == 0).is_some();
        if through {
            timer.resting = model.steps(CALL_PAUSE);
        }
        through
    }
}

//! Takedowns, added to any style of play.

use super::beat::Timer;
use super::controls::{Bot, Controls, Observation, Pace};
use crate::brain::Role;

/// It creeps up on a guard from this many metres away.
const STALKING_RANGE: f32 = 6.0;
/// After stalking for this many seconds in vain, it leaves guards alone for as long.
const PERSISTENCE: f32 = 8.0;

pub(super) struct Stalker<'a> {
    style: Box<dyn Bot + Send + 'a>,
    /// Whether it leaves its way for a victim. A rusher strikes only in passing.
    stalks: bool,
    beat: Timer,
    /// When the present or the last stalk began.
    began: Option<f32>,
    is_stalking: bool,
}

impl Bot for Stalker<'_> {
    fn act(&mut self, controls: &mut Controls) {
        if self.beat.rings(controls.time(), 1) {
            if (0..controls.observations().len()).any(|guard| controls.take_down(guard)) {
                (self.began, self.is_stalking) = (None, false);
                return controls.set_pace(Pace::Crouch);
            }
            self.stalk(controls);
        }
        if !self.is_stalking {
            self.style.act(controls);
        }
    }
}

impl<'a> Stalker<'a> {
    pub fn new(style: Box<dyn Bot + Send + 'a>, stalks: bool) -> Self {
        Self { style, stalks, beat: Timer::default(), began: None, is_stalking: false }
    }

    fn stalk(&mut self, controls: &mut Controls) {
        let now = controls.time();
        self.began.take_if(|began| now - *began > 2.0 * PERSISTENCE);
        let is_keen = self.stalks && self.began.is_none_or(|began| now - began <= PERSISTENCE);
        let victim = is_keen.then(|| victim(controls)).flatten();
        if let Some(victim) = victim {
            self.began.get_or_insert(now);
            controls.set_pace(if victim.velocity == glam::Vec2::ZERO { Pace::Crouch } else { Pace::Walk });
            controls.follow_bends(&[victim.at.into()]);
        } else if self.is_stalking {
            controls.stop();
        }
        self.is_stalking = victim.is_some();
    }
}

/// A guard that is on the way to the goal, has its back turned, and is the only one near enough to see.
fn victim(controls: &mut Controls) -> Option<Observation> {
    let (ground, here) = (controls.ground(), controls.position());
    let mut about = controls.observations().enumerate().filter(|(_, guard)| {
        let near = guard.at.distance(here) <= guard.sight_radius.max(STALKING_RANGE) && ground.has_line(here, guard.at);
        !guard.down && (near || guard.role == Role::Chasing)
    });
    let (index, guard) = about.next().filter(|_| about.next().is_none())?;
    let senses = controls.senses(index);
    // A guard on the move can be caught only at a walk, and may turn round at any moment.
    let audible = senses.hearing_radius * controls.avatar.player.walk.noise as f32 >= senses.takedown_range;
    let range = match guard.velocity == glam::Vec2::ZERO {
        true => STALKING_RANGE,
        false if audible => 0.0,
        false => STALKING_RANGE / 2.0,
    };
    let in_reach = guard.role == Role::Calm && guard.at.distance(here) <= range && ground.is_free(here, guard.at);
    let is_open = in_reach && !controls.body().is_crossing() && controls.is_behind(index);
    (is_open && controls.effort(guard.at, controls.goal) < controls.effort(here, controls.goal)).then_some(guard)
}

//! Takedowns, added to any style of play.

use glam::Vec2;

use super::controls::{Bot, Controls, GuardObservation, Pace};
use super::timer::Timer;
use crate::brain::Role;
use crate::world::guard::Timetable;

/// It creeps up on a guard from this many metres away.
const STALKING_RANGE: f32 = 6.0;
/// After stalking for this many seconds in vain, it leaves guards alone for as long.
const PERSISTENCE: f32 = 8.0;

pub(super) struct TakedownBot<'a> {
    style: Box<dyn Bot + Send + 'a>,
    /// Whether it leaves its way for a victim. A rusher strikes only in passing.
    stalks: bool,
    /// Whether it knows the patrols well enough to tell that a victim is about to turn round.
    foresees: bool,
    decision: Timer,
    /// When the present or the last stalk began.
    began: Option<f32>,
    is_stalking: bool,
}

impl Bot for TakedownBot<'_> {
    fn act(&mut self, controls: &mut Controls) {
        if self.decision.fires(controls.time(), 1) {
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

impl<'a> TakedownBot<'a> {
    pub fn new(style: Box<dyn Bot + Send + 'a>, stalks: bool, foresees: bool) -> Self {
        Self { style, stalks, foresees, decision: Timer::default(), began: None, is_stalking: false }
    }

    fn stalk(&mut self, controls: &mut Controls) {
        let now = controls.time();
        self.began.take_if(|began| now - *began > 2.0 * PERSISTENCE);
        let is_keen = self.stalks && self.began.is_none_or(|began| now - began <= PERSISTENCE);
        let victim = is_keen.then(|| victim(controls, self.foresees)).flatten();
        if let Some(victim) = victim {
            self.began.get_or_insert(now);
            controls.set_pace(stalking_pace(&victim));
            controls.follow_path(&[victim.at.into()]);
        } else if self.is_stalking {
            controls.stop();
        }
        self.is_stalking = victim.is_some();
    }
}

/// A guard that is on the way to the goal, has its back turned, and is the only one near enough to see.
fn victim(controls: &mut Controls, foresees: bool) -> Option<GuardObservation> {
    let (ground, here) = (controls.ground(), controls.position());
    let mut about = controls.observations().enumerate().filter(|(_, guard)| {
        let near = guard.at.distance(here) <= guard.sight_radius.max(STALKING_RANGE) && controls.has_line_to(guard.at);
        !guard.down && (near || guard.role == Role::Chasing)
    });
    let (index, guard) = about.next().filter(|_| about.next().is_none())?;
    let senses = controls.senses(index);
    // A guard on the move can be caught only at a walk, and may turn round at any moment.
    let audible = senses.hearing_radius * controls.avatar.player.walk.noise as f32 >= senses.takedown_range;
    let range = match guard.velocity == Vec2::ZERO {
        true => STALKING_RANGE,
        false if audible => 0.0,
        false => STALKING_RANGE / 2.0,
    };
    let in_reach = guard.role == Role::Calm && guard.at.distance(here) <= range && ground.is_free(here, guard.at);
    let is_open = in_reach && !controls.is_on_link() && controls.is_behind(index);
    let is_open = is_open && (!foresees || keeps_its_back_turned(controls, index, &guard));
    let mut to_goal = |from| controls.walk_cost(from, controls.next_place(), controls.player().walk.speed as f32);
    (is_open && to_goal(guard.at) < to_goal(here)).then_some(guard)
}

/// Whether a guard's timetable, if it has one, has it looking away until the intruder can get to it.
fn keeps_its_back_turned(controls: &Controls, index: usize, guard: &GuardObservation) -> bool {
    let Some(Timetable { lap, time }) = controls.timetable(index) else { return true };
    let (offset, player) = (guard.at - controls.position(), controls.player());
    let closing = player.gait(stalking_pace(guard)).speed as f32 - guard.velocity.length();
    let seconds = (offset.length() - controls.senses(index).takedown_range) / closing.max(0.1);
    [0.25, 0.5, 0.75, 1.0]
        .iter()
        .all(|share| lap.pose(time + share * seconds).facing.dot(offset) > 0.5 * offset.length())
}

fn stalking_pace(victim: &GuardObservation) -> Pace {
    if victim.velocity == Vec2::ZERO { Pace::Crouch } else { Pace::Walk }
}

//! Takedowns, added to any style of play.

use super::controls::{Bot, Controls, Pace};
use super::course::Course;
use crate::brain::Role;

/// It creeps up on a guard from this many metres away.
const STALKING_RANGE: f32 = 6.0;
/// After stalking for this many seconds in vain, it leaves guards alone for as long.
const PERSISTENCE: f32 = 8.0;

pub(super) struct Stalker<'a> {
    style: Box<dyn Bot + Send + 'a>,
    /// The way that it is going, if it leaves that way for a victim; a rusher strikes only in passing.
    course: Option<Course<'a>>,
    /// When the present or the last stalk began.
    began: Option<f32>,
}

impl Bot for Stalker<'_> {
    fn act(&mut self, controls: &mut Controls) {
        if (0..controls.guards.len()).any(|guard| controls.take_down(guard)) {
            self.began = None;
            return controls.set_pace(Pace::Crouch);
        }
        self.began.take_if(|began| controls.now - *began > 2.0 * PERSISTENCE);
        let keen = self.began.is_none_or(|began| controls.now - began <= PERSISTENCE);
        let Some(victim) = self.victim(controls).filter(|_| keen) else { return self.style.act(controls) };
        self.began.get_or_insert(controls.now);
        let body = &controls.guards[victim].body;
        controls.set_pace(if body.at == body.was_at { Pace::Crouch } else { Pace::Walk });
        controls.head_for(body.at);
    }
}

impl<'a> Stalker<'a> {
    pub fn new(style: Box<dyn Bot + Send + 'a>, course: Option<Course<'a>>) -> Self {
        Self { style, course, began: None }
    }

    /// A guard that is on its way to the goal, has its back turned, and is the only one near enough to see.
    fn victim(&self, controls: &Controls) -> Option<usize> {
        let (ground, here) = (&controls.navigator.map.ground, controls.position());
        let field = self.course.as_ref()?.field(controls);
        let remaining = |place| controls.navigator.spot(place).map(|spot| field.remaining(spot));
        let mut about = controls.guards.iter().enumerate().filter(|(_, guard)| {
            let range = guard.model.detection_radius.max(STALKING_RANGE);
            let near = guard.body.at.distance(here) <= range && ground.has_line(here, guard.body.at);
            !guard.down && (near || guard.role() == Role::Chasing)
        });
        let (index, guard) = about.next().filter(|_| about.next().is_none())?;
        // A guard on the move can be caught only at a walk, and may turn round at any moment.
        let audible =
            guard.model.hearing_radius * controls.avatar.player.walk.noise as f32 >= guard.model.takedown_range;
        let range = match guard.body.at == guard.body.was_at {
            true => STALKING_RANGE,
            false if audible => 0.0,
            false => STALKING_RANGE / 2.0,
        };
        let in_reach =
            guard.role() == Role::Calm && guard.body.at.distance(here) <= range && ground.is_free(here, guard.body.at);
        (in_reach && guard.has_its_back_to(here) && remaining(guard.body.at) < remaining(here)).then_some(index)
    }
}

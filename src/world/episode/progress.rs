//! Picking keys up and reaching goals.

use glam::Vec2;

use crate::world::intruder::{Avatar, Objectives};
use crate::world::level::ObjectiveKind;
use crate::world::nav::Ground;

/// A goal or a key is reached within this many metres.
pub(in crate::world) const GOAL_RADIUS: f32 = 0.5;

/// The intruder's move in one tick.
pub(super) struct TickMove<'a> {
    pub ground: &'a Ground,
    pub objectives: &'a Objectives,
    pub avatar: &'a mut Avatar,
    /// Seconds a tick, and the steps in one.
    pub dt: f32,
    pub steps: u32,
}

impl TickMove<'_> {
    /// Counts the objectives that the move has passed, and gives the step at which it reached the last.
    #[inline(always)]
    pub fn reach_objectives(&mut self) -> Option<u32> {
        let (mut step, objectives) = (0, self.objectives);
        while let Some(&place) = objectives.places.get(self.avatar.objective) {
            step = match self.step_at(place) {
                Some(reached) => reached.max(step),
                None if objectives.keys.is_empty() && objectives.places.len() == 1 => return None,
                None => self.skip_objective()?.max(step),
            };
            self.avatar.objective += 1;
        }
        Some(step)
    }

    /// Picks up any keys that the move has passed, and says whether it did.
    pub fn take_keys(&mut self) -> bool {
        let before = self.avatar.doors.locked;
        for &(place, doors) in &self.objectives.keys {
            if self.avatar.doors.locked & doors != 0 && self.step_at(place).is_some() {
                self.avatar.doors.locked &= !doors;
            }
        }
        self.avatar.doors.locked != before
    }

    /// Nothing need be reached twice. A goal counts even on the way to a key or a checkpoint, and the last ends the episode.
    fn skip_objective(&mut self) -> Option<u32> {
        let (Objectives { itinerary, places, .. }, Avatar { objective, past_goal, .. }) =
            (self.objectives, &*self.avatar);
        match itinerary[*objective].kind {
            ObjectiveKind::Goal => (objective < past_goal).then_some(0),
            ObjectiveKind::Key(doors) if self.avatar.doors.locked & doors == 0 => Some(0),
            _ => {
                let goal = (self.avatar.furthest_objective()..places.len())
                    .find(|&at| itinerary[at].kind == ObjectiveKind::Goal)?;
                let step = self.step_at(places[goal])?;
                self.avatar.past_goal = goal + 1;
                (goal + 1 == places.len()).then(|| self.avatar.objective = goal).map(|()| step)
            }
        }
    }

    /// The first step of this tick at which the intruder was at a place.
    #[inline(always)]
    fn step_at(&self, place: Vec2) -> Option<u32> {
        let (body, near) = (&self.avatar.body, GOAL_RADIUS + self.avatar.gait().speed as f32 * self.dt);
        if body.at.distance_squared(place) > near * near || body.is_crossing() { None } else { self.first_step(place) }
    }

    #[cold]
    fn first_step(&self, place: Vec2) -> Option<u32> {
        let (ground, steps, Avatar { body, doors, .. }) = (self.ground, self.steps, &*self.avatar);
        let is_there = |at: Vec2| {
            at.distance_squared(place) <= GOAL_RADIUS * GOAL_RADIUS
                && ground.is_open(at, place)
                && !ground.doors.hide(doors.opened, at, place)
        };
        let on_the_line = (1..=steps).find(|&step| is_there(body.was_at.lerp(body.at, step as f32 / steps as f32)));
        on_the_line.or_else(|| body.passed().iter().any(|point| is_there(point.at)).then_some(steps))
    }
}

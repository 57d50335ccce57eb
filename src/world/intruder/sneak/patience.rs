//! How caution wears off while the player gets nowhere, and as its time runs out.

use crate::world::intruder::controls::Controls;
use crate::world::intruder::objectives::Objectives;
use crate::world::intruder::timer::Timer;

/// Each second of progress makes up for this many of waiting.
const RELIEF: f32 = 2.0;
/// It begins to hurry when it has only so many seconds to spare.
const HURRY_TIME: f32 = 15.0;
/// Decision periods between two measurements of the distance that is left.
const REMEASURE: u32 = 10;

#[derive(Debug)]
pub(super) struct Patience {
    /// Seconds of being held up in which its caution falls by a factor of e.
    span: f32,
    /// Seconds for which it has been held up.
    stalled: f32,
    /// The least cost to go that it has had, and when that was last updated.
    best: f32,
    updated: f32,
}

impl Patience {
    pub fn new(span: f32) -> Self {
        Self { span, stalled: 0.0, best: f32::INFINITY, updated: 0.0 }
    }

    /// Forgets how far it had got, because the cost to go is now reckoned another way.
    pub fn reset(&mut self, to_go: f32) {
        self.best = to_go;
    }

    /// The share of its caution that is left. `to_go` is the field's cost from where it is, in seconds.
    pub fn left(&mut self, now: f32, to_go: f32) -> f32 {
        self.stalled = (self.stalled + now - self.updated - RELIEF * (self.best - to_go).max(0.0)).max(0.0);
        (self.best, self.updated) = (self.best.min(to_go), now);
        libm::expf(-self.stalled / self.span)
    }
}

#[derive(Debug)]
pub(super) struct Deadline<'a> {
    objectives: &'a Objectives,
    /// In seconds.
    limit: f32,
    /// The quickest way through the goals that are left, in metres of plain floor.
    metres: f32,
    remeasure: Timer,
}

impl<'a> Deadline<'a> {
    pub fn new(objectives: &'a Objectives, limit: f32) -> Self {
        Self { objectives, limit, metres: 0.0, remeasure: Timer::default() }
    }

    /// The slack at a slow pace and at the quickest, both in seconds a metre. It is 1 while there is ample time to
    /// finish at that pace, and falls to 0 when there is none.
    pub fn slack(&mut self, controls: &mut Controls, paces: [f32; 2]) -> [f32; 2] {
        let now = controls.time();
        let to_spare = |metres: f32, pace: f32| self.limit - now - metres * pace;
        // An old measurement is good enough while there would be time even for twice that distance.
        let is_pressing = self.metres == 0.0 || to_spare(2.0 * self.metres, paces[0]) < HURRY_TIME;
        if is_pressing && self.remeasure.fires(now, REMEASURE) {
            let (mut from, goals) = (controls.position(), &self.objectives.places[controls.objective()..]);
            let leg = |&goal: &_| controls.walk_cost(std::mem::replace(&mut from, goal), goal, 1.0 / paces[1]);
            self.metres = goals.iter().map(leg).sum();
        }
        paces.map(|pace| (to_spare(self.metres, pace) / HURRY_TIME).clamp(0.0, 1.0))
    }
}

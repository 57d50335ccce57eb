//! What an intruder knows of the guards from having seen or heard them.

use super::controls::{Controls, GuardObservation};
use crate::brain::Role;

/// A guard is spotted from this many metres beyond the end of its own cone, and from this far in any case.
const HEAD_START: f32 = 6.0;
const LEAST_RANGE: f32 = 15.0;

/// A guard as it was last seen.
#[derive(Debug, Clone, Copy)]
pub(super) struct TrackedGuard {
    /// Its role lags behind the real one by the intruder's reaction time.
    pub guard: GuardObservation,
    /// When it was last seen or heard, in seconds.
    pub last_seen: f32,
    first_seen: f32,
    /// When its real role first differed from that one, in seconds.
    changed: Option<f32>,
}

#[derive(Debug)]
pub(super) struct GuardTracker {
    /// In the level's order.
    tracked: Vec<Option<TrackedGuard>>,
    /// Seconds that it takes to act on something new.
    pub reaction: f32,
    /// Seconds for which a guard that is out of sight is kept in mind.
    pub memory: f32,
    /// A guard within this many metres is known of even behind a wall, by its footsteps.
    earshot: f32,
    /// When it last looked, in seconds.
    pub looked: f32,
}

impl GuardTracker {
    pub fn new(guards: usize, reaction: f32, memory: f32, earshot: f32) -> Self {
        Self { tracked: vec![None; guards], reaction, memory, earshot, looked: 0.0 }
    }

    /// Looks all ways, like a player with a camera overhead. A guard that `is_expected` takes no time to react to.
    #[inline(never)]
    pub fn look_round(&mut self, controls: &Controls, is_expected: impl Fn(usize) -> bool) {
        let (now, here) = (controls.time(), controls.position());
        self.looked = now;
        for ((index, tracked), guard) in self.tracked.iter_mut().enumerate().zip(controls.observations()) {
            let range =
                if is_expected(index) { guard.sight_radius } else { LEAST_RANGE.max(guard.sight_radius + HEAD_START) };
            let squared = guard.at.distance_squared(here);
            // A chasing guard is always noticed.
            let is_noticed = guard.role == Role::Chasing
                || squared <= self.earshot * self.earshot
                || squared <= range * range && controls.has_line_to(guard.at);
            tracked.take_if(|tracked| guard.down || now - tracked.last_seen > self.memory);
            if !is_noticed || guard.down {
                continue;
            }
            let first_seen = if is_expected(index) { now - self.reaction } else { now };
            let tracked = tracked.get_or_insert(TrackedGuard { guard, last_seen: now, first_seen, changed: None });
            let mut role = tracked.guard.role;
            if guard.role == role || now - *tracked.changed.get_or_insert(now) >= self.reaction {
                (role, tracked.changed) = (guard.role, None);
            }
            (tracked.guard, tracked.last_seen) = (GuardObservation { role, ..guard }, now);
        }
    }

    /// A guard that it remembers and has had time to react to.
    #[inline]
    pub fn known(&self, index: usize) -> Option<&TrackedGuard> {
        self.tracked[index].as_ref().filter(|tracked| self.looked - tracked.first_seen >= self.reaction - 0.001)
    }

    /// The same, if it saw or heard the guard when it last looked.
    #[inline]
    pub fn in_sight_of(&self, index: usize) -> Option<&GuardObservation> {
        self.known(index).filter(|tracked| tracked.last_seen == self.looked).map(|tracked| &tracked.guard)
    }

    pub fn in_sight(&self) -> impl Iterator<Item = &GuardObservation> {
        (0..self.tracked.len()).filter_map(|index| self.in_sight_of(index))
    }
}

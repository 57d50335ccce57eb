//! What an intruder knows of the guards from having seen or heard them.

use super::controls::{Controls, GuardObservation};
use crate::brain::Role;

/// A guard is spotted from this many metres beyond the end of its own cone, and from this far in any case.
const HEAD_START: f32 = 6.0;
const LEAST_RANGE: f32 = 15.0;

/// A guard as it was last seen.
#[derive(Debug, Clone, Copy)]
pub(super) struct Sighted {
    /// Its role is the one that the intruder has had time to take in.
    pub guard: GuardObservation,
    /// In seconds.
    pub last_seen: f32,
    first_seen: f32,
    /// When its role first differed from the one taken in.
    changed: Option<f32>,
}

#[derive(Debug)]
pub(super) struct Lookout {
    /// In the level's order.
    sighted: Vec<Option<Sighted>>,
    /// Seconds that it takes to act on something new.
    reaction: f32,
    /// Seconds for which a guard that is out of sight is kept in mind.
    memory: f32,
    /// A guard within this many metres is known of even behind a wall, by its footsteps.
    earshot: f32,
    /// When it last looked.
    looked: f32,
}

impl Lookout {
    pub fn new(guards: usize, reaction: f32, memory: f32, earshot: f32) -> Self {
        Self { sighted: vec![None; guards], reaction, memory, earshot, looked: 0.0 }
    }

    /// Looks all ways, like a player with a camera overhead. A guard that `is_expected` takes no time to react to.
    #[inline(never)]
    pub fn look_round(&mut self, controls: &Controls, is_expected: impl Fn(usize) -> bool) {
        let (now, here) = (controls.time(), controls.position());
        self.looked = now;
        for ((index, sighted), guard) in self.sighted.iter_mut().enumerate().zip(controls.observations()) {
            let range =
                if is_expected(index) { guard.sight_radius } else { LEAST_RANGE.max(guard.sight_radius + HEAD_START) };
            let squared = guard.at.distance_squared(here);
            // A chasing guard makes no secret of it.
            let is_noticed = guard.role == Role::Chasing
                || squared <= self.earshot * self.earshot
                || squared <= range * range && controls.ground().has_line(here, guard.at);
            sighted.take_if(|sighted| guard.down || now - sighted.last_seen > self.memory);
            if !is_noticed || guard.down {
                continue;
            }
            let first_seen = if is_expected(index) { now - self.reaction } else { now };
            let sighted = sighted.get_or_insert(Sighted { guard, last_seen: now, first_seen, changed: None });
            let mut role = sighted.guard.role;
            if guard.role == role || now - *sighted.changed.get_or_insert(now) >= self.reaction {
                (role, sighted.changed) = (guard.role, None);
            }
            (sighted.guard, sighted.last_seen) = (GuardObservation { role, ..guard }, now);
        }
    }

    /// A guard that it remembers and has had time to react to.
    #[inline]
    pub fn known(&self, index: usize) -> Option<&Sighted> {
        self.sighted[index].as_ref().filter(|sighted| self.looked - sighted.first_seen >= self.reaction - 0.001)
    }

    /// The same, if it saw or heard the guard when it last looked.
    #[inline]
    pub fn in_sight_of(&self, index: usize) -> Option<&GuardObservation> {
        self.known(index).filter(|sighted| sighted.last_seen == self.looked).map(|sighted| &sighted.guard)
    }

    pub fn in_sight(&self) -> impl Iterator<Item = &GuardObservation> {
        (0..self.sighted.len()).filter_map(|index| self.in_sight_of(index))
    }

    /// When it last looked, in seconds.
    pub fn looked(&self) -> f32 {
        self.looked
    }

    pub fn reaction(&self) -> f32 {
        self.reaction
    }

    pub fn memory(&self) -> f32 {
        self.memory
    }
}

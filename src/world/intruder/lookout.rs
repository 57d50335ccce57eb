//! What an intruder knows of the guards from having seen them.

use glam::Vec2;

use super::controls::Controls;
use crate::brain::Role;
use crate::world::guard::Guard;

/// Seconds between looks round.
const GLANCE: f32 = 0.2;
/// Seconds for which a guard that is out of sight is kept in mind.
pub(super) const MEMORY: f32 = 3.0;
/// A guard is spotted from this many metres beyond the end of its own cone.
const HEAD_START: f32 = 6.0;
/// A guard within this many metres is known of even behind a wall, by its footsteps.
const EARSHOT: f32 = 5.5;

/// A guard that stands for this many seconds is taken to be staying.
const STAYING: f32 = 3.0;
/// It runs from a wary guard that comes within this many metres.
const TOO_CLOSE: f32 = 4.0;

/// A guard as it was last seen.
#[derive(Debug, Clone, Copy)]
pub(super) struct Known {
    /// Its place in the level's order.
    pub index: usize,
    pub at: Vec2,
    pub facing: Vec2,
    /// In metres a second.
    pub velocity: Vec2,
    /// The role that the intruder has had time to take in.
    pub role: Role,
    pub last_seen: f32,
    /// Seconds for which it has been seen to stand still, and the sum of its facings in that time.
    stood: (f32, Vec2),
    first_seen: f32,
    /// When its role first differed from `role`.
    changed: Option<f32>,
}

impl Known {
    /// The middle of its sweep, once it has stood for so long that it seems to be staying.
    pub fn settled_gaze(&self) -> Option<Vec2> {
        (self.stood.0 >= STAYING && self.role == Role::Calm).then(|| self.stood.1.normalize_or(self.facing))
    }
}

/// What a guard that comes into sight means to an intruder.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Interest {
    None,
    /// It knew that the guard would be there, and needs no time to react.
    Expected,
    New,
}

#[derive(Debug)]
pub(super) struct Lookout {
    /// In the level's order. Most guards are out of mind most of the time, and cost a glance only a distance.
    known: Vec<Known>,
    guards: usize,
    /// In seconds.
    reaction: f32,
    /// When it last looked.
    looked: f32,
}

impl Lookout {
    pub fn new(guards: usize, reaction: f32) -> Self {
        Self { known: Vec::with_capacity(guards), guards, reaction, looked: -GLANCE }
    }

    /// Looks round if it is time to, and says whether it did. Like a player with a camera overhead, it looks all ways.
    #[inline]
    pub fn glance(&mut self, controls: &Controls, interest: impl Fn(usize) -> Interest) -> bool {
        let due = is_due(controls.now, self.looked + GLANCE);
        if due {
            self.look_round(controls, interest);
        }
        due
    }

    #[inline(never)]
    fn look_round(&mut self, controls: &Controls, interest: impl Fn(usize) -> Interest) {
        let (now, map, position) = (controls.now, controls.navigator.map, controls.position());
        self.looked = now;
        for (index, guard) in controls.guards.iter().enumerate() {
            // A chasing guard makes no secret of it.
            let (range, chasing) = (guard.model.detection_radius + HEAD_START, guard.role() == Role::Chasing);
            let squared = guard.body.at.distance_squared(position);
            if !chasing && squared > range * range {
                continue;
            }
            let (interest, ends) = (interest(index), || map.spot(position).zip(map.spot(guard.body.at)));
            if interest != Interest::None
                && (chasing || squared <= EARSHOT * EARSHOT || ends().is_some_and(|(here, it)| map.has_line(here, it)))
            {
                self.note(index, guard, if interest == Interest::New { now } else { now - self.reaction });
            }
        }
        self.known.retain(|known| now - known.last_seen <= MEMORY && !controls.guards[known.index].down);
    }

    /// `first_seen` counts only for a guard that it did not have in mind.
    fn note(&mut self, index: usize, guard: &Guard, first_seen: f32) {
        let now = self.looked;
        let (at, facing, role) = (guard.body.at, guard.state.facing, guard.role());
        let velocity = (at - guard.body.was_at) / guard.model.dt as f32;
        let place = self.known.iter().position(|known| known.index >= index).unwrap_or(self.known.len());
        let Some(known) = self.known.get_mut(place).filter(|known| known.index == index) else {
            let (stood, changed) = ((0.0, facing), None);
            let known = Known { index, at, facing, velocity, role, last_seen: now, stood, first_seen, changed };
            return self.known.insert(place, known);
        };
        if role == known.role || is_due(now, *known.changed.get_or_insert(now) + self.reaction) {
            (known.role, known.changed) = (role, None);
        }
        let longer = (known.stood.0 + now - known.last_seen, known.stood.1 + facing);
        known.stood = if known.at == at { longer } else { (0.0, facing) };
        (known.at, known.facing, known.velocity, known.last_seen) = (at, facing, velocity, now);
    }

    /// How many guards there are.
    pub fn guards(&self) -> usize {
        self.guards
    }

    /// The guards that it remembers and has had time to react to.
    pub fn known(&self) -> impl Iterator<Item = &Known> {
        self.known.iter().filter(|known| is_due(self.looked, known.first_seen + self.reaction))
    }

    /// Where those of them are that are in sight now.
    pub fn in_sight(&self) -> impl Iterator<Item = Vec2> {
        self.known().filter(|known| known.last_seen == self.looked).map(|known| known.at)
    }

    /// Whether a guard is chasing it, or is wary, close and looking its way.
    pub fn is_hunted(&self, position: Vec2) -> bool {
        self.known().filter(|known| known.last_seen == self.looked).any(|known| {
            let offset = position - known.at;
            let closing_in = || offset.length() < TOO_CLOSE && known.facing.dot(offset) > 0.7 * offset.length();
            known.role == Role::Chasing || (known.role == Role::Wary && closing_in())
        })
    }
}

/// Whether a time has come, allowing for rounding in sums of seconds.
pub(super) fn is_due(now: f32, time: f32) -> bool {
    now >= time - 0.002
}

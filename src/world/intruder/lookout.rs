//! What an intruder knows of the guards from having seen them.

use glam::Vec2;

use super::controls::Controls;
use crate::brain::Role;
use crate::world::guard::Model;

/// Seconds between looks round.
const GLANCE: f32 = 0.2;
/// Seconds for which a guard that is out of sight is kept in mind.
pub(super) const MEMORY: f32 = 3.0;
/// A guard is spotted from this many metres beyond the end of its own cone.
const HEAD_START: f32 = 6.0;

/// A guard that stands for this many seconds is taken to be staying.
const STAYING: f32 = 3.0;
/// It runs from a wary guard that comes within this many metres.
const TOO_CLOSE: f32 = 4.0;

/// A guard as it was last seen.
#[derive(Debug, Clone, Copy)]
pub(super) struct Known<'a> {
    /// Its place in the level's order.
    pub index: usize,
    pub model: &'a Model,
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

impl Known<'_> {
    /// The middle of its sweep, once it has stood for so long that it seems to be staying.
    pub fn settled_gaze(&self) -> Option<Vec2> {
        (self.stood.0 >= STAYING && self.role == Role::Calm).then(|| self.stood.1.normalize_or(self.facing))
    }
}

#[derive(Debug)]
pub(super) struct Lookout<'a> {
    models: Vec<&'a Model>,
    known: Vec<Option<Known<'a>>>,
    /// In seconds.
    reaction: f32,
    /// When it last looked.
    looked: f32,
}

impl<'a> Lookout<'a> {
    pub fn new(models: Vec<&'a Model>, reaction: f32) -> Self {
        Self { known: vec![None; models.len()], models, reaction, looked: -GLANCE }
    }

    /// Looks round if it is time to, and says whether it did. Like a player with a camera overhead, it looks all ways.
    pub fn glance(&mut self, controls: &Controls) -> bool {
        let now = controls.now;
        if !is_due(now, self.looked + GLANCE) {
            return false;
        }
        self.looked = now;
        for (index, guard) in controls.guards.iter().enumerate() {
            let (model, at) = (self.models[index], guard.body.at);
            let range = model.detection_radius + HEAD_START;
            // A chasing guard makes no secret of it.
            let noticed = guard.role() == Role::Chasing
                || (at.distance_squared(controls.position()) <= range * range
                    && controls.navigator.map.ground.has_line(controls.position(), at));
            let slot = &mut self.known[index];
            if !noticed || guard.down {
                slot.take_if(|known| guard.down || now - known.last_seen > MEMORY);
                continue;
            }
            let (first_seen, mut role, mut changed) =
                slot.map_or((now, guard.role(), None), |known| (known.first_seen, known.role, known.changed));
            if guard.role() == role || is_due(now, *changed.get_or_insert(now) + self.reaction) {
                (role, changed) = (guard.role(), None);
            }
            let (facing, velocity) = (guard.state.facing, (at - guard.body.was_at) / model.dt as f32);
            let stood = match *slot {
                Some(known) if known.at == at => (known.stood.0 + now - known.last_seen, known.stood.1 + facing),
                _ => (0.0, facing),
            };
            *slot =
                Some(Known { index, model, at, facing, velocity, role, last_seen: now, stood, first_seen, changed });
        }
        true
    }

    /// How many guards there are.
    pub fn guards(&self) -> usize {
        self.models.len()
    }

    /// The guards that it remembers and has had time to react to.
    pub fn known(&self) -> impl Iterator<Item = &Known<'a>> {
        self.known.iter().flatten().filter(|known| is_due(self.looked, known.first_seen + self.reaction))
    }

    /// Where those of them are that are in sight now.
    pub fn in_sight(&self) -> impl Iterator<Item = Vec2> {
        self.known().filter(|known| known.last_seen == self.looked).map(|known| known.at)
    }

    /// Whether a guard is chasing it, or is wary, close and looking its way.
    pub fn is_hunted(&self, position: Vec2) -> bool {
        self.known().filter(|known| known.last_seen == self.looked).any(|known| {
            let offset = position - known.at;
            let closing_in = offset.length() < TOO_CLOSE && known.facing.dot(offset) > 0.7 * offset.length();
            known.role == Role::Chasing || (known.role == Role::Wary && closing_in)
        })
    }
}

/// Whether a time has come, allowing for rounding in sums of seconds.
pub(super) fn is_due(now: f32, time: f32) -> bool {
    now >= time - 0.002
}

//! How dangerous a place looks, judging by where guards were seen and the way they were going.

use std::f32::consts::PI;

use glam::Vec2;

use super::controls::Controls;
use super::lookout::{Known, MEMORY};
use crate::brain::Role;
use crate::world::guard::{Model, is_in_cone};
use crate::world::level::Terrain;
use crate::world::nav::{Map, Place};

/// A cone is taken to be this much wider on each side than it is, in radians, and this many metres longer.
const CONE_MARGIN: (f32, f32) = (0.2, 0.5);
/// Metres to keep between oneself and the reach of a guard's touch or all-round sight.
const ELBOW_ROOM: f32 = 1.3;
/// The danger of walking into a guard, where the middle of its cone is 1.
const COLLISION: f32 = 4.0;

/// The guards that an intruder has in mind.
#[derive(Debug)]
pub(super) struct Threats<'a> {
    map: &'a Map,
    watchers: Vec<Watcher>,
    chasers: Vec<Chaser>,
}

/// A guard that is taken to keep going straight.
#[derive(Debug)]
struct Watcher {
    at: Vec2,
    facing: Vec2,
    velocity: Vec2,
    /// Seconds since it was seen.
    age: f32,
    /// Seconds for which it can keep going before a wall stops it.
    free_for: f32,
    cos_half_fov: f32,
    radius: f32,
    keep_off: f32,
}

#[derive(Debug)]
struct Chaser {
    at: Vec2,
    speed: f32,
    keep_off: f32,
}

impl<'a> Threats<'a> {
    pub fn new(map: &'a Map, guards: usize) -> Self {
        Self { map, watchers: Vec::with_capacity(guards), chasers: Vec::with_capacity(guards) }
    }

    #[inline]
    pub fn list<'k>(&mut self, guards: impl Iterator<Item = &'k Known>, controls: &Controls) {
        self.watchers.clear();
        self.chasers.clear();
        guards.for_each(|known| self.add(known, controls.guards[known.index].model, controls.now));
    }

    fn add(&mut self, known: &Known, model: &Model, now: f32) {
        let Known { at, velocity, .. } = *known;
        let keep_off = model.near_radius.max(model.attack_range) + ELBOW_ROOM;
        if known.role == Role::Chasing {
            return self.chasers.push(Chaser { at, speed: model.chase_stride / model.dt as f32, keep_off });
        }
        let is_still = velocity == Vec2::ZERO;
        let half_fov = model.half_fov + CONE_MARGIN.0 + if is_still { model.half_sweep } else { 0.0 };
        let mut spans = [2.0, 1.0, 0.5, 0.25].into_iter().map(|share| share * MEMORY);
        self.watchers.push(Watcher {
            at,
            facing: known.settled_gaze().unwrap_or(known.facing),
            velocity,
            age: now - known.last_seen,
            free_for: spans.find(|&span| is_still || self.map.ground.is_open(at, at + velocity * span)).unwrap_or(0.0),
            cos_half_fov: libm::cosf(half_fov.min(PI)),
            radius: model.detection_radius + CONE_MARGIN.1,
            keep_off,
        });
    }

    pub fn is_empty(&self) -> bool {
        self.watchers.is_empty() && self.chasers.is_empty()
    }

    /// The danger of being at a place so many seconds from now: 0 when safe, and about 1 in one guard's plain view.
    #[inline]
    pub fn danger(&self, place: Place, delay: f32) -> f32 {
        let mut danger = 0.0;
        for Chaser { at, speed, keep_off } in &self.chasers {
            // A chaser steers at its target, so what counts is whether it could get there first.
            let lead = at.distance(place.at) - speed * delay * 0.7;
            danger += COLLISION * (1.0 - lead / keep_off).clamp(0.0, 1.0);
        }
        self.watchers.iter().fold(danger, |danger, watcher| danger + watcher.danger(self.map, place, delay))
    }
}

impl Watcher {
    #[inline(always)]
    fn danger(&self, map: &Map, place: Place, delay: f32) -> f32 {
        let time = self.age + delay;
        let eye = self.at + self.velocity * if time < self.free_for { time } else { self.free_for };
        let offset = place.at - eye;
        let squared = offset.length_squared();
        let in_cone = is_in_cone(self.facing.dot(offset), squared, self.cos_half_fov);
        let (in_view, too_close) =
            (in_cone & (squared <= self.radius * self.radius), squared < self.keep_off * self.keep_off);
        if !(in_view | too_close) || !map.spot(eye).is_some_and(|eye| map.has_line(eye, place.spot)) {
            return 0.0;
        }
        let distance = squared.sqrt();
        let crowding = if too_close { COLLISION * (1.0 - distance / self.keep_off) } else { 0.0 };
        let exposure = (1.25 - distance / self.radius) * place.terrain.light();
        crowding + if in_view && place.terrain != Terrain::Cover { exposure } else { 0.0 }
    }
}

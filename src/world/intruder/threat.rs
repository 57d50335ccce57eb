//! How dangerous a place looks, judging by where a guard was seen and the way it was going.

use std::f32::consts::PI;

use glam::Vec2;

use super::lookout::{Known, MEMORY};
use crate::brain::Role;
use crate::world::level::Terrain;
use crate::world::nav::Ground;

/// A cone is taken to be this much wider on each side than it is, in radians, and this many metres longer.
const CONE_MARGIN: (f32, f32) = (0.2, 0.5);
/// Metres to keep between oneself and the reach of a guard's touch or all-round sight.
const ELBOW_ROOM: f32 = 1.0;
/// The danger of walking into a guard, where the middle of its cone is 1.
const COLLISION: f32 = 4.0;

#[derive(Debug, Clone, Copy)]
pub(super) struct Threat {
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
    /// Its speed, if it is chasing.
    chase_speed: Option<f32>,
}

impl Threat {
    pub fn new(ground: &Ground, known: &Known, now: f32) -> Self {
        let model = known.model;
        let is_still = known.velocity == Vec2::ZERO;
        let half_fov = model.half_fov + CONE_MARGIN.0 + if is_still { model.half_sweep } else { 0.0 };
        let mut spans = [2.0, 1.0, 0.5, 0.25].into_iter().map(|share| share * MEMORY);
        Self {
            at: known.at,
            facing: known.settled_gaze().unwrap_or(known.facing),
            velocity: known.velocity,
            age: now - known.last_seen,
            free_for: spans.find(|&span| ground.is_open(known.at, known.at + known.velocity * span)).unwrap_or(0.0),
            cos_half_fov: libm::cosf(half_fov.min(PI)),
            radius: model.detection_radius + CONE_MARGIN.1,
            keep_off: model.near_radius.max(model.attack_range) + ELBOW_ROOM,
            chase_speed: (known.role == Role::Chasing).then(|| model.chase_stride / model.dt as f32),
        }
    }

    /// The danger of being at a place so many seconds from now: 0 when safe, and about 1 in plain view.
    pub fn danger(&self, ground: &Ground, place: Vec2, terrain: Terrain, delay: f32) -> f32 {
        if let Some(speed) = self.chase_speed {
            // A chaser steers at its target, so what counts is whether it could get there first.
            let lead = self.at.distance(place) - speed * delay * 0.7;
            return COLLISION * (1.0 - lead / self.keep_off).clamp(0.0, 1.0);
        }
        let eye = self.at + self.velocity * (self.age + delay).min(self.free_for);
        let offset = place - eye;
        let squared = offset.length_squared();
        if squared > (self.radius * self.radius).max(self.keep_off * self.keep_off) {
            return 0.0;
        }
        let ahead = self.facing.dot(offset);
        let in_cone = ahead * ahead.abs() >= self.cos_half_fov * self.cos_half_fov.abs() * squared;
        if !in_cone && squared >= self.keep_off * self.keep_off {
            return 0.0;
        }
        let distance = squared.sqrt();
        let mut danger = COLLISION * (1.0 - distance / self.keep_off).max(0.0);
        if in_cone && terrain != Terrain::Cover {
            danger += (1.25 - distance / self.radius).max(0.0) * terrain.light();
        }
        if danger > 0.0 && ground.has_line(eye, place) { danger } else { 0.0 }
    }
}

//! Sight, hearing and touch.

use glam::Vec2;

use super::model::Model;
use crate::brain::{Percept, Sighting};
use crate::world::level::Terrain;
use crate::world::nav::{BODY_RADIUS, Ground, Navigator};

/// Two bodies touch within this many metres.
pub(in crate::world) const TOUCH: f32 = 2.0 * BODY_RADIUS;

/// The intruder during one tick, as guards can sense it.
#[derive(Debug, Clone, Copy)]
pub(in crate::world) struct Target {
    pub was_at: Vec2,
    pub at: Vec2,
    /// Where a guard that senses it should go: where it is, or the far end of a link that it is crossing.
    pub lead: Vec2,
    /// Metres moved in the tick.
    pub stride: f32,
    /// In metres a second.
    pub speed: f32,
    /// From 0 to 1.
    pub light: f32,
    /// Scales the hearing radius.
    pub noise: f32,
}

/// A guard's view at one moment.
#[derive(Debug, Clone, Copy)]
pub(in crate::world) struct Eye {
    pub at: Vec2,
    pub facing: Vec2,
    /// Length of the cone.
    pub radius: f32,
}

impl Eye {
    #[inline]
    pub fn sees(&self, model: &Model, ground: &Ground, position: Vec2) -> bool {
        let offset = position - self.at;
        let squared = offset.length_squared();
        let in_view = squared <= model.near_radius * model.near_radius
            || (squared <= self.radius * self.radius
                && self.facing.dot(offset) >= model.cos_half_fov * squared.sqrt()
                && ground.terrain(position) != Terrain::Cover);
        in_view && ground.has_line(self.at, position)
    }
}

/// Whether [`sense`] would report anything.
#[inline]
pub(super) fn senses_anything(
    model: &Model,
    navigator: &mut Navigator,
    was_at: Vec2,
    eye: Eye,
    target: &Target,
) -> bool {
    let touch = model.attack_range.max(TOUCH) + model.patrol_stride.max(model.chase_stride) + target.stride;
    let reach = eye.radius.max(model.near_radius).max(model.hearing_radius * target.noise).max(touch);
    eye.at.distance_squared(target.at) <= reach * reach
        && sense(model, navigator, was_at, eye, target) != Percept::default()
}

/// What a guard senses at the end of a tick in which it came from `was_at`, and the target moved too.
pub(super) fn sense(model: &Model, navigator: &mut Navigator, was_at: Vec2, eye: Eye, target: &Target) -> Percept {
    let ground = &navigator.map.ground;
    let offset = target.at - eye.at;
    let mut percept = Percept::default();

    // Two runners close a metre in a tick, so testing only its end would let them pass through each other.
    let (guard_at, target_at) = closest_approach((was_at, eye.at), target);
    let gap = guard_at.distance_squared(target_at);
    if gap <= (model.attack_range * model.attack_range).max(TOUCH * TOUCH) && ground.has_line(guard_at, target_at) {
        percept.in_range = gap <= model.attack_range * model.attack_range;
        percept.bumped = gap <= TOUCH * TOUCH && ground.is_open(guard_at, target_at);
    }

    if percept.bumped || eye.sees(model, ground, target.at) {
        percept.seen = Some(Sighting {
            distance: offset.length().into(),
            bearing: libm::atan2f(eye.facing.perp_dot(offset).abs(), eye.facing.dot(offset)).to_degrees().into(),
            light: target.light.into(),
            speed: target.speed.into(),
        });
    }
    let earshot = model.hearing_radius * target.noise;
    percept.heard = earshot > 0.0 && navigator.is_within(eye.at, target.at, earshot);
    percept
}

/// Where the two were at the moment of the tick when they were nearest.
fn closest_approach((was_at, at): (Vec2, Vec2), target: &Target) -> (Vec2, Vec2) {
    let before = target.was_at - was_at;
    let change = (target.at - at) - before;
    let closing = -before.dot(change);
    let share = if closing <= 0.0 { 0.0 } else { (closing / change.length_squared()).min(1.0) };
    (was_at.lerp(at, share), target.was_at.lerp(target.at, share))
}

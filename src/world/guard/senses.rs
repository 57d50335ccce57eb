//! Sight, hearing and touch.

use std::ops::Range;

use glam::Vec2;

use super::model::{GuardModel, TOUCH};
use super::vision::Eye;
use crate::brain::{Percept, Sighting};
use crate::world::level::DoorSet;
use crate::world::nav::{Ground, Navigator};

/// The intruder during one tick or a part of it, as guards can sense it.
#[derive(Debug, Clone, Copy)]
pub(in crate::world) struct SensedIntruder {
    pub was_at: Vec2,
    pub at: Vec2,
    /// Where a guard that senses it should go: where it is, or the far end of a link that it is crossing.
    pub lead: Vec2,
    /// It moved no further than this in the tick, in metres.
    pub stride: f32,
    /// In metres a second.
    pub speed: f32,
    /// Scales the light on it.
    pub visibility: f32,
    /// Scales the hearing radius.
    pub noise: f32,
    /// The doors that it has opened.
    pub opened: DoorSet,
}

impl SensedIntruder {
    /// Its motion during some of a tick's `steps`, which is taken to be straight and even.
    #[inline]
    pub(super) fn part(&self, ground: &Ground, part: Range<u32>, steps: u32) -> Self {
        if part.len() == steps as usize {
            return *self;
        }
        let after = |step| if step == steps { self.at } else { self.between(step as f32 / steps as f32) };
        let at = after(part.end);
        // A straight line can cut a corner that the target went round.
        let lead = if self.lead == self.at && ground.fits(at) { at } else { self.lead };
        Self { was_at: after(part.start), at, lead, ..*self }
    }

    #[inline]
    fn between(&self, share: f32) -> Vec2 {
        self.was_at + (self.at - self.was_at) * share
    }
}

/// The furthest that any of a team's guards can sense while it is not chasing, in metres.
#[derive(Debug, Clone, Copy)]
pub(super) struct SenseRange {
    sight: f32,
    hearing: f32,
    stride: f32,
}

impl SenseRange {
    pub fn new<'a>(models: impl Iterator<Item = &'a GuardModel>) -> Self {
        models.fold(Self { sight: 0.0, hearing: 0.0, stride: 0.0 }, |Self { sight, hearing, stride }, model| Self {
            sight: sight.max(model.vision.reach).max(model.blind_reach - model.longest_stride),
            hearing: hearing.max(model.senses.hearing_radius),
            stride: stride.max(model.longest_stride),
        })
    }

    /// The square of the distance, at the end of a tick, beyond which none of them sensed a target during it.
    #[inline]
    pub fn of(self, target: &SensedIntruder) -> f32 {
        let by_ear = self.hearing * target.noise;
        let reach = self.stride + target.stride + if self.sight > by_ear { self.sight } else { by_ear };
        reach * reach
    }
}

/// Whether [`sense`] would report anything at the end of a tick, or [`passes_through_view`] holds for it.
#[inline]
pub(super) fn senses_anything(
    model: &GuardModel,
    navigator: &mut Navigator,
    was: Eye,
    eye: Eye,
    target: &SensedIntruder,
) -> bool {
    let ground = &navigator.map.ground;
    let (squared, blind_reach) = (eye.at.distance_squared(target.at), model.blind_reach + target.stride);
    let at_the_end = if squared <= blind_reach * blind_reach {
        sense(model, navigator, was.at, eye, target) != Percept::default()
    } else {
        model.vision.sees(eye, ground, target.opened, target.at) || hears(model, navigator, eye.at, target, false)
    };
    at_the_end || model.tick.steps > 1 && passes_through_view(model, ground, was, eye, target)
}

/// Whether a target is beyond touch and earshot for a whole tick, with no line to the guard at either end of it.
#[inline]
pub(super) fn is_walled_off(
    model: &GuardModel,
    ground: &Ground,
    [was_at, at]: [Vec2; 2],
    target: &SensedIntruder,
) -> bool {
    let reach =
        model.blind_reach.max(model.senses.hearing_radius * target.noise + model.longest_stride) + target.stride;
    at.distance_squared(target.at) > reach * reach
        && !ground.has_line_past(target.opened, at, target.at)
        && !ground.has_line_past(target.opened, was_at, target.was_at)
}

/// Whether a target that is seen at neither end of a tick seems to have been in view at some step between them.
#[inline]
pub(super) fn passes_through_view(
    model: &GuardModel,
    ground: &Ground,
    was: Eye,
    eye: Eye,
    target: &SensedIntruder,
) -> bool {
    // Positions relative to the guard: metres ahead, and metres to its right.
    let relative = |eye: Eye, at: Vec2| Vec2::new(eye.facing.dot(at - eye.at), eye.facing.perp_dot(at - eye.at));
    let (from, to) = (relative(was, target.was_at), relative(eye, target.at));
    let vision = &model.vision;
    let near_reach = vision.near_radius + model.longest_stride + target.stride;
    if vision.cones_miss(from, to, eye.radius) & (to.length_squared() > near_reach * near_reach) {
        return false;
    }
    let is_in_view = |at: Vec2| vision.holds_relative(at, eye.radius);
    // If the view holds both ends then a wall or cover hides the target, and it seldom shows between them.
    !(is_in_view(from) && is_in_view(to))
        && (1..model.tick.steps).map(|step| step as f32 / model.tick.steps as f32).any(|share| {
            is_in_view(from.lerp(to, share))
                && ground.has_line_past(target.opened, was.at.lerp(eye.at, share), target.between(share))
        })
}

/// Whether a guard hears the target. With a line of sight and no barriers, no route has to be searched for.
#[inline]
fn hears(model: &GuardModel, navigator: &mut Navigator, at: Vec2, target: &SensedIntruder, has_line: bool) -> bool {
    let earshot = model.senses.hearing_radius * target.noise;
    earshot > 0.0
        && at.distance_squared(target.at) <= earshot * earshot
        && ((has_line && !navigator.map.ground.has_barriers) || navigator.is_within(at, target.at, earshot))
}

/// What a guard senses at the end of a span in which it came from `was_at`, and the target moved too.
pub(super) fn sense(
    model: &GuardModel,
    navigator: &mut Navigator,
    was_at: Vec2,
    eye: Eye,
    target: &SensedIntruder,
) -> Percept {
    let ground = &navigator.map.ground;
    let offset = target.at - eye.at;
    let mut percept = Percept::default();

    // Two runners close a metre in a tick, so testing only its end would let them pass through each other.
    let blind_reach = model.blind_reach + target.stride;
    if offset.length_squared() <= blind_reach * blind_reach {
        let share = closest_approach(target.was_at - was_at, target.at - eye.at);
        let (guard_at, target_at) = (was_at.lerp(eye.at, share), target.was_at.lerp(target.at, share));
        let gap = guard_at.distance_squared(target_at);
        percept.in_range = gap <= model.senses.attack_range * model.senses.attack_range
            && ground.has_line_past(target.opened, guard_at, target_at);
        percept.bumped = gap <= TOUCH * TOUCH
            && ground.is_open(guard_at, target_at)
            && ground.has_line_past(target.opened, guard_at, target_at);
    }

    let sees = model.vision.sees(eye, ground, target.opened, target.at);
    if percept.bumped || sees {
        percept.seen = Some(Sighting {
            distance: offset.length().into(),
            bearing: bearing(eye.facing, offset).into(),
            light: (ground.light(target.at) * target.visibility).min(1.0).into(),
            speed: target.speed.into(),
        });
    }
    percept.heard = hears(model, navigator, eye.at, target, sees);
    percept
}

/// Degrees from a facing to an offset, positive to the right, to within a thousandth, at a fraction of the cost of `atan2`.
pub(in crate::world) fn bearing(facing: Vec2, offset: Vec2) -> f32 {
    let (ahead, rightwards) = (facing.dot(offset), facing.perp_dot(offset));
    let aside = rightwards.abs();
    let (lesser, greater) = if aside > ahead.abs() { (ahead.abs(), aside) } else { (aside, ahead.abs()) };
    let ratio = lesser / (greater + f32::MIN_POSITIVE);
    // The arctangent on 0 to 1, from Abramowitz and Stegun, 4.4.47.
    let series = [0.020_835_1, -0.085_133, 0.180_141, -0.330_299_5, 0.999_866];
    let angle = (series.iter().fold(0.0, |sum, term| sum * ratio * ratio + term) * ratio).to_degrees();
    let angle = if aside > ahead.abs() { 90.0 - angle } else { angle };
    (if ahead < 0.0 { 180.0 - angle } else { angle }).copysign(rightwards)
}

/// The share of the way at which an offset that changes evenly from `before` to `after` is shortest.
#[inline]
pub(in crate::world) fn closest_approach(before: Vec2, after: Vec2) -> f32 {
    let change = after - before;
    let closing = -before.dot(change);
    if closing <= 0.0 { 0.0 } else { (closing / change.length_squared()).min(1.0) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bearings_agree_with_the_exact_angle() {
        for tenths in -1799_i16..=1799 {
            let degrees = f32::from(tenths) / 10.0;
            let offset = Vec2::from_angle((degrees + 90.0).to_radians()) * 7.0;
            assert!((bearing(Vec2::Y, offset) - degrees).abs() < 0.001, "{degrees}");
        }
    }
}

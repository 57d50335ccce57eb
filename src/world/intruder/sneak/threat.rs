//! The threat from guards during four intervals of a plan, computed together with SIMD.
//!
//! Every threat fades in over a margin, so that a small change to a guard makes only a small change to a plan's cost.

use std::array::from_fn;

use glam::Vec2;
use wide::f32x4;

use super::alarm::AlarmTable;
use super::forecast::{ExpectedGuard, Pursuer};
use super::plan::Motion;
use super::sweep::Sweep;
use crate::world::guard::TOUCH;
use crate::world::level::DoorSet;
use crate::world::nav::Ground;

/// Intervals that are tested side by side.
pub(super) const LANES: usize = 4;
/// The margin round a cone widens by this share of itself with each metre from the guard.
const MARGIN_GROWTH: f32 = 0.12;
/// Metres beyond touching at which nearness to a guard begins to count, and beyond a pursuer's reach.
const CLEARANCE: f32 = 0.5;
const PURSUIT_CLEARANCE: f32 = 2.5;
/// Harm a second at the edge of a pursuer's reach, with a clear line to it and without.
const PURSUIT_HARM: f32 = 4.0;
const BLIND_PURSUIT_HARM: f32 = 1.4;
/// A pursuer with no clear line gains ground at this share of its speed.
const BLIND_PURSUIT: f32 = 0.6;
/// The alarm that is counted for being in the sight of a guard that is chasing already.
const CHASE_ALARM: f32 = 0.15;
/// A threat that would cost fewer seconds than this is not worth testing a line of sight for.
const NEGLIGIBLE: f32 = 0.2;
/// One that would cost fewer than this is faint.
const FAINT: f32 = 2.0;
/// A line of sight is tested again once its ends have moved this many metres, or for a faint threat this many.
const DRIFT: f32 = 0.3;
const FAINT_DRIFT: f32 = 1.4;

/// Four points.
#[derive(Debug, Clone, Copy, Default)]
struct Points {
    x: f32x4,
    y: f32x4,
}

impl Points {
    #[inline(always)]
    fn new(point: impl Fn(usize) -> Vec2) -> Self {
        Self { x: f32x4::new(from_fn(|lane| point(lane).x)), y: f32x4::new(from_fn(|lane| point(lane).y)) }
    }

    #[inline(always)]
    fn get(&self, lane: usize) -> Vec2 {
        Vec2::new(self.x.as_array()[lane], self.y.as_array()[lane])
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }

    #[inline(always)]
    fn plus(self, other: Self, times: f32x4) -> Self {
        Self { x: self.x + other.x * times, y: self.y + other.y * times }
    }

    #[inline(always)]
    fn dot(self, other: Self) -> f32x4 {
        self.x * other.x + self.y * other.y
    }

    #[inline(always)]
    fn perp_dot(self, other: Self) -> f32x4 {
        self.x * other.y - self.y * other.x
    }
}

/// Four of a guard's [`Sweep`]s.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Sweeps {
    was_at: Points,
    at: Points,
    facing: Points,
    half_cone: Points,
    share: f32x4,
    /// The chance that it looks any other way after all.
    turn_chance: f32x4,
    /// Metres by which it may be somewhere else.
    position_error: f32x4,
}

impl Sweeps {
    #[inline]
    pub fn new(sweeps: [Sweep; LANES], turn_chance: f32x4, position_error: f32x4) -> Self {
        Self {
            was_at: Points::new(|lane| sweeps[lane].was_at),
            at: Points::new(|lane| sweeps[lane].at),
            facing: Points::new(|lane| sweeps[lane].facing),
            half_cone: Points::new(|lane| sweeps[lane].half_cone),
            share: f32x4::new(from_fn(|lane| sweeps[lane].share)),
            turn_chance,
            position_error,
        }
    }

    /// As [`Sweep::outside`].
    #[inline(always)]
    fn outside(&self, offset: Points) -> f32x4 {
        let relative = Points { x: self.facing.dot(offset), y: self.facing.perp_dot(offset).abs() };
        let (across, along) = (self.half_cone.perp_dot(relative), self.half_cone.dot(relative));
        across.fast_max(-along & across.simd_gt(f32x4::ZERO))
    }
}

/// The player's moves in four intervals, with its safety margin and the price of harm.
pub(super) struct Moves {
    /// Where it is at first, and after each.
    pub places: [Vec2; LANES + 1],
    pub motions: [Motion; LANES],
    /// How many of them come before the plan ends.
    pub count: usize,
    was_at: Points,
    at: Points,
    /// In seconds.
    interval: f32,
    /// In metres.
    margin: f32,
    /// Seconds that a unit of harm is worth in each.
    worth: f32x4,
}

impl Moves {
    /// `jumps` has a bit for each interval in which the player may cross a link, and so not pass what lies between.
    #[inline(always)]
    pub fn new(
        places: [Vec2; LANES + 1],
        motions: [Motion; LANES],
        count: usize,
        jumps: usize,
        interval: f32,
        margin: f32,
        worth: f32x4,
    ) -> Self {
        let (was_at, at) =
            (Points::new(|lane| places[lane + (jumps >> lane & 1)]), Points::new(|lane| places[lane + 1]));
        Self { places, motions, count, was_at, at, interval, margin, worth }
    }
}

#[derive(Default)]
pub(super) struct Threat {
    /// Shares of the meter a second.
    pub alarm: [f32; LANES],
    /// Harm from being near guards.
    pub contact: [f32; LANES],
    /// The keenest rate so far among the cones of the guard that is being added.
    keenest: f32x4,
}

impl Threat {
    #[inline]
    pub fn is_none(&self) -> bool {
        (f32x4::new(self.alarm) + f32x4::new(self.contact)).simd_gt(f32x4::ZERO).none()
    }

    #[inline(always)]
    pub fn add_guard(
        &mut self,
        ground: &Ground,
        opened: DoorSet,
        guard: &ExpectedGuard,
        sweeps: &Sweeps,
        moves: &Moves,
    ) {
        let (alarm, senses, per_margin) = (guard.alarm, &guard.alarm.senses, 1.0 / moves.margin);
        let (before, offset) = (moves.was_at.minus(sweeps.was_at), moves.at.minus(sweeps.at));
        let change = offset.minus(before);
        // Testing half way too keeps a runner from stepping over a narrow cone.
        let outside = sweeps.outside(offset).fast_min(sweeps.outside(before.plus(change, f32x4::HALF)));
        let distance = offset.dot(offset).sqrt();
        let in_cone = fading(outside * per_margin / (distance * MARGIN_GROWTH + 1.0));
        let seen =
            (in_cone * sweeps.share).fast_max(sweeps.turn_chance) * fading((distance - alarm.radius) * per_margin);
        // Walls are not trusted to muffle a sound.
        let earshot = f32x4::new(moves.motions.map(|motion| alarm.earshot(motion)));
        let heard = fading((distance - earshot) * per_margin) & earshot.simd_gt(f32x4::ZERO);

        let (moved, body) = (change.dot(change).sqrt(), senses.near_radius.max(TOUCH));
        let mut contact = f32x4::ZERO;
        if alarm.is_main && distance.simd_lt(moved + sweeps.position_error + (body + CLEARANCE)).any() {
            let nearest = f32x4::ONE - fading(-before.dot(change) / (moved * moved + 1e-6));
            let gap = before.plus(change, nearest);
            let gap = gap.dot(gap).sqrt();
            let nearness = fading((gap - 0.75 * TOUCH) / (sweeps.position_error + (CLEARANCE + 0.25 * TOUCH))) * 1.2;
            let exposure = (moved * 0.5 + 2.0 * moves.interval).fast_min(f32x4::ONE);
            contact = (nearness * nearness + fading((gap - body) * 4.0) * 0.5) * exposure;
        }

        let mut rate = (heard * alarm.hearing_rate).to_array();
        let stake = (seen * moves.interval + contact * 2.0) * moves.worth;
        let mut lanes = stake.simd_gt(f32x4::splat(NEGLIGIBLE)).to_bitmask() & ((1 << moves.count) - 1);
        let (mut tested, mut has_line) = (None, false);
        while lanes != 0 {
            let lane = lanes.trailing_zeros() as usize % LANES;
            lanes &= lanes - 1;
            let (at, eye, was_at) = (moves.places[lane + 1], sweeps.at.get(lane), sweeps.was_at.get(lane));
            let drift = if stake.as_array()[lane] < FAINT { FAINT_DRIFT } else { DRIFT };
            let is_stale =
                |(from, to): (Vec2, Vec2)| from.distance_squared(eye) + to.distance_squared(at) > drift * drift;
            if tested.is_none_or(is_stale) {
                has_line = ground.has_line_past(opened, eye, at)
                    || was_at.distance_squared(eye) > 1.0 && ground.has_line_past(opened, was_at, at);
                tested = Some((eye, at));
            }
            if has_line {
                let sight = alarm.sight_rate(ground, at, moves.motions[lane], distance.as_array()[lane]);
                rate[lane] = rate[lane].max(sight * seen.as_array()[lane]);
                self.contact[lane] += guard.weight * contact.as_array()[lane];
            }
        }
        let counted = if alarm.is_main { f32x4::ZERO } else { self.keenest };
        self.keenest = f32x4::new(rate).fast_max(counted);
        self.alarm = (f32x4::new(self.alarm) + (self.keenest - counted) * guard.weight).to_array();
    }

    /// Moves a pursuer, who is at `at`, straight at the player.
    #[inline(never)]
    pub fn add_pursuer(&mut self, ground: &Ground, opened: DoorSet, pursuer: &Pursuer, at: &mut Vec2, moves: &Moves) {
        let AlarmTable { senses, longest_cone, .. } = &pursuer.cones[0].alarm;
        let (speed, range) = match pursuer.is_chasing {
            true => (senses.chase_speed, senses.chase_sight_radius.max(*longest_cone)),
            false => (senses.patrol_speed, *longest_cone),
        };
        for lane in 0..moves.count {
            let (before, player) = (moves.was_at.get(lane) - *at, moves.places[lane + 1]);
            let distance = player.distance(*at);
            let has_line = distance < range && ground.has_line_past(opened, *at, player);
            let stride = speed * moves.interval * if has_line { 1.0 } else { BLIND_PURSUIT };
            *at += (player - *at) * (stride / (distance + 1e-6)).min(1.0);
            let beyond_reach = least_length(before, player - *at) - senses.attack_range.max(TOUCH);
            let nearness = (1.0 - beyond_reach / PURSUIT_CLEARANCE).clamp(0.0, 1.3);
            let harm = if has_line { PURSUIT_HARM } else { BLIND_PURSUIT_HARM };
            self.contact[lane] += nearness * nearness * moves.interval * harm;
            if has_line && !ground.is_cover(player) {
                // It looks straight at the player, so only the cones that span its facing count.
                let alarms = pursuer.cones.iter().map(|cone| &cone.alarm);
                let ahead = alarms.filter(|alarm| alarm.turn.x >= alarm.half_cone.x && distance < alarm.radius);
                let rates = ahead.map(|alarm| alarm.sight_rate(ground, player, moves.motions[lane], distance));
                let sight = || rates.fold(0.0, f32::max);
                self.alarm[lane] += if pursuer.is_chasing { CHASE_ALARM } else { sight() };
            }
        }
    }
}

/// From 1 at 0 or less, down to 0 at 1 or more.
#[inline(always)]
fn fading(beyond: f32x4) -> f32x4 {
    (f32x4::ONE - beyond).fast_max(f32x4::ZERO).fast_min(f32x4::ONE)
}

/// The least length of an offset that changes evenly from one value to another.
#[inline]
fn least_length(before: Vec2, after: Vec2) -> f32 {
    let change = after - before;
    (before + change * (-before.dot(change) / (change.length_squared() + 1e-6)).clamp(0.0, 1.0)).length()
}

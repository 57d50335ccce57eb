//! The cost of a plan, found by playing it out against the forecast.
//!
//! It is in seconds: the time taken, the field's cost from where the look ahead ends, a price on haste, and the harm met
//! on the way times the player's caution. Harm is awareness gained and nearness to a guard's body. It fades in over a
//! margin round each cone, so that a small change to a guard makes only a small change to the cost.

use glam::Vec2;

use super::forecast::{Forecast, MOST_PURSUERS, Watcher};
use super::plan::{Motion, Plan};
use super::sweep::Sweep;
use crate::world::guard::TOUCH;
use crate::world::level::Terrain;
use crate::world::nav::Ground;

/// Harm counts for less by a factor of e for each so many seconds ahead.
const DISCOUNT_TIME: f32 = 5.0;
/// The margin round a cone widens by this share of itself with each metre from the guard.
const MARGIN_GROWTH: f32 = 0.12;
/// Metres beyond touching at which nearness to a guard begins to count, and to a pursuer's reach.
const BERTH: f32 = 0.85;
const PURSUIT_BERTH: f32 = 2.5;
/// Harm a second at the edge of a pursuer's reach, with a clear line to it and without.
const PURSUIT_HARM: (f32, f32) = (4.0, 1.4);
/// Harm a second in the sight of a guard that is chasing already.
const CHASE_SIGHT_HARM: f32 = 0.15;
/// A pursuer with no clear line gains ground at this share of its speed.
const BLIND_PURSUIT: f32 = 0.6;
/// Behind a wall, a sound is expected to travel this many times as far.
const MUFFLING: f32 = 1.3;
/// Awareness that is still short of the threshold of suspicion counts for this share.
const GRACE: f32 = 0.3;
/// The harm of making a guard suspicious.
const SUSPICION_HARM: f32 = 0.3;
/// A threat that would cost fewer seconds than this is not worth a line of sight.
const NEGLIGIBLE: f32 = 0.1;

/// A plan as played out so far.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Progress {
    pub harm: f32,
    /// Seconds charged for haste.
    pub haste: f32,
    pub at: Vec2,
    /// The index of the waypoint that it is making for.
    pub leg: usize,
    awareness: f32,
    pursuers: [Vec2; MOST_PURSUERS],
}

/// One playing out of a plan.
#[derive(Debug)]
pub(super) struct Rollout {
    /// At the start, and after each interval.
    pub progress: Vec<Progress>,
    pub cost: f32,
}

impl Rollout {
    pub fn new(intervals: usize) -> Self {
        Self { progress: Vec::with_capacity(intervals + 1), cost: 0.0 }
    }

    pub fn begin(&mut self, here: Vec2, forecast: &Forecast) {
        let mut start = Progress { at: here, awareness: forecast.awareness, ..Progress::default() };
        start.pursuers.iter_mut().zip(&forecast.pursuers).for_each(|(at, pursuer)| *at = pursuer.at);
        self.progress.clear();
        self.progress.push(start);
    }

    pub fn harm(&self) -> f32 {
        self.progress.last().map_or(0.0, |end| end.harm)
    }
}

/// How one player weighs plans.
#[derive(Debug)]
pub(super) struct Judge<'a> {
    pub ground: &'a Ground,
    /// Seconds between the moments that are tested, and how many of them there are.
    pub interval: f32,
    pub intervals: usize,
    /// Seconds that a unit of harm is worth at present.
    pub caution: f32,
    /// In metres.
    pub margin: f32,
    /// Seconds charged for each second of running while nobody pursues it.
    pub haste: f32,
    /// The player's greatest speed, in metres a second.
    pub speed: f32,
    /// Where the meter makes a guard suspicious, and how much of it drains in an interval.
    pub suspicious: f32,
    pub decay: f32,
    /// The weight of each interval.
    pub discounts: Vec<f32>,
    /// For each watcher, the first interval at which it could be near enough to matter.
    pub skipped_until: Vec<usize>,
}

/// What guards do to the player in one interval.
#[derive(Default)]
struct Threat {
    /// Shares of the meter a second.
    alarm: f32,
    /// Harm from being near them.
    contact: f32,
}

/// The player's move in one interval.
struct Move {
    was_at: Vec2,
    at: Vec2,
    motion: Motion,
    /// Seconds that a unit of harm is worth then.
    worth: f32,
}

impl Judge<'_> {
    pub fn discounts(interval: f32, intervals: usize) -> Vec<f32> {
        let factor = libm::expf(-interval / DISCOUNT_TIME);
        std::iter::successors(Some(1.0), |discount| Some(discount * factor)).take(intervals).collect()
    }

    /// Seconds that it looks ahead.
    pub fn horizon(&self) -> f32 {
        self.interval * self.intervals as f32
    }

    /// The time at which the look ahead at a plan ends plus the field's cost from there, and that place.
    pub fn prospect(&self, plan: &Plan) -> (f32, Vec2) {
        let (waypoints, start) = (&plan.waypoints, plan.waypoints[0].time);
        let time = start + self.horizon();
        let end = match waypoints.iter().position(|waypoint| waypoint.time >= time) {
            Some(leg) => waypoints[leg].on_leg(&waypoints[leg - 1], time),
            None => *plan.last(),
        };
        (end.time - start + end.to_go, end.at)
    }

    /// Plays out the intervals that `rollout` has yet to, and gives the cost of harm and haste, unless that passes `limit`.
    #[inline(never)]
    pub fn play_out(&mut self, forecast: &Forecast, plan: &Plan, rollout: &mut Rollout, limit: f32) -> Option<f32> {
        let (waypoints, first) = (&plan.waypoints[..], rollout.progress.len() - 1);
        let mut progress = rollout.progress[first];
        let haste = if forecast.pursuers.is_empty() { self.haste * self.interval } else { 0.0 };
        self.skipped_until.clear();
        self.skipped_until.resize(forecast.watchers.len(), 0);
        let (mut next_watched, last) = (0, waypoints.len() - 1);
        for index in first..self.intervals {
            let seconds = (index + 1) as f32 * self.interval;
            let time = waypoints[0].time + seconds;
            let (before, mut has_jumped) = (waypoints[progress.leg].motion, false);
            while waypoints[progress.leg].time < time && progress.leg < last {
                has_jumped |= matches!(waypoints[progress.leg].motion, Motion::Link(_));
                progress.leg += 1;
            }
            let (from, to) = (&waypoints[progress.leg.max(1) - 1], &waypoints[progress.leg]);
            let is_over = to.time < time;
            let share = if is_over { 1.0 } else { (time - from.time) / (to.time - from.time) };
            let is_link = matches!(to.motion, Motion::Link(_));
            let at = from.at + (to.at - from.at) * if is_link { f32::from(share >= 0.5) } else { share };
            if is_link || has_jumped {
                (progress.at, next_watched) = (at, 0);
                self.skipped_until.fill(0);
            }
            // An interval that was mostly spent on a louder leg counts as loud.
            let was_louder = before.row() > to.motion.row() && time - from.time < 0.7 * self.interval;
            let motion = if was_louder { before } else { to.motion };
            let step = Move { was_at: progress.at, at, motion, worth: self.caution * self.discounts[index] };

            let mut threat = Threat::default();
            if index >= next_watched {
                next_watched = self.watch(forecast, index, &step, &mut threat);
            }
            if !forecast.pursuers.is_empty() {
                self.pursue(forecast, &mut progress.pursuers, &step, &mut threat);
            }
            if threat.alarm > 0.0 || threat.contact > 0.0 {
                let awareness = progress.awareness + threat.alarm * self.interval;
                let harm = threat.contact + self.harm_of(awareness) - self.harm_of(progress.awareness);
                (progress.harm, progress.awareness) = (progress.harm + harm * self.discounts[index], awareness);
            } else {
                progress.awareness = (progress.awareness - self.decay).max(0.0);
            }
            progress.haste += if motion == Motion::Run { haste } else { 0.0 };
            progress.at = at;
            if self.caution * progress.harm + progress.haste > limit {
                return None;
            }
            rollout.progress.push(progress);
            if is_over {
                break;
            }
        }
        Some(self.caution * progress.harm + progress.haste)
    }

    /// The harm of having filled a meter so far, which may be more than full.
    #[inline]
    fn harm_of(&self, awareness: f32) -> f32 {
        let nearly = (awareness / self.suspicious - 0.5).clamp(0.0, 1.0);
        let beyond_grace = (awareness - 0.5 * self.suspicious).max(0.0);
        GRACE * awareness + (1.0 - GRACE) * beyond_grace + SUSPICION_HARM * nearly * nearly * (3.0 - 2.0 * nearly)
    }

    /// Adds the threat from each watcher, and gives the next interval at which any of them could matter.
    #[inline(always)]
    fn watch(&mut self, forecast: &Forecast, index: usize, step: &Move, threat: &mut Threat) -> usize {
        let mut next = usize::MAX;
        for (number, watcher) in forecast.watchers.iter().enumerate() {
            if self.skipped_until[number] <= index {
                let sweep = watcher.sweep((index + 1) as f32 * self.interval, self.interval);
                let (distance, closing) = (sweep.at.distance(step.at), (self.speed + watcher.speed) * self.interval);
                if distance < watcher.reach.max(closing + TOUCH + BERTH) {
                    self.expose(watcher, &sweep, distance, step, threat);
                } else {
                    self.skipped_until[number] = index + 1 + ((distance - watcher.reach) / closing) as i32 as usize;
                }
            }
            next = next.min(self.skipped_until[number]);
        }
        next
    }

    #[inline(always)]
    fn expose(&self, watcher: &Watcher, sweep: &Sweep, distance: f32, step: &Move, threat: &mut Threat) {
        let (alarm, senses, offset) = (watcher.alarm, &watcher.alarm.senses, step.at - sweep.at);
        let within = |beyond: f32, margin: f32| (1.0 - beyond / margin).clamp(0.0, 1.0);
        // Metres outside the cone's edge, and along it.
        let (ahead, aside) = (sweep.facing.dot(offset), sweep.facing.perp_dot(offset).abs());
        let (outside, along) = (
            aside * sweep.half_cone.x - ahead * sweep.half_cone.y,
            ahead * sweep.half_cone.x + aside * sweep.half_cone.y,
        );
        let outside = if outside > 0.0 && along < 0.0 { distance } else { outside };
        let in_cone = within(outside, self.margin * (1.0 + MARGIN_GROWTH * distance)) * sweep.share;
        let seen = in_cone * within(distance - senses.sight_radius, self.margin);
        let earshot = alarm.earshot(step.motion);
        let heard = if earshot > 0.0 { within(distance - earshot, self.margin) } else { 0.0 };
        let body = senses.near_radius.max(TOUCH);
        let before = step.was_at - sweep.was_at;
        let moved = offset.distance(before);
        let contact = if distance < body + BERTH + moved {
            let gap = least_gap(before, offset);
            let nearness = (1.0 - (gap - TOUCH) / BERTH).clamp(0.0, 1.2);
            (nearness * nearness + 0.5 * within(gap - body, 0.25)) * (2.0 * self.interval + 0.5 * moved).min(1.0)
        } else {
            0.0
        };
        if ((seen + heard) * self.interval + 2.0 * contact) * step.worth < NEGLIGIBLE {
            return;
        }
        let is_quick = sweep.was_at.distance_squared(sweep.at) > 1.0;
        if self.ground.has_line(sweep.at, step.at) || is_quick && self.ground.has_line(sweep.was_at, step.at) {
            let terrain = self.ground.terrain(step.at);
            let sight = if terrain == Terrain::Cover { 0.0 } else { alarm.sight_rate(terrain, step.motion, distance) };
            threat.alarm += watcher.weight * (seen * sight).max(heard * alarm.hearing_rate);
            threat.contact += watcher.weight * contact;
        } else if heard > 0.0 {
            threat.alarm += watcher.weight * within(distance * MUFFLING - earshot, self.margin) * alarm.hearing_rate;
        }
    }

    /// Moves each pursuer straight at the player, and adds its threat.
    #[inline(never)]
    fn pursue(&self, forecast: &Forecast, places: &mut [Vec2], step: &Move, threat: &mut Threat) {
        for (pursuer, at) in forecast.pursuers.iter().zip(places) {
            let senses = &pursuer.alarm.senses;
            let (speed, range) = match pursuer.is_chasing {
                true => (senses.chase_speed, senses.chase_sight_radius),
                false => (senses.patrol_speed, senses.sight_radius),
            };
            let (before, (way, distance)) = (step.was_at - *at, (step.at - *at).normalize_and_length());
            let has_line = distance < range && self.ground.has_line(*at, step.at);
            if distance > 0.0 {
                *at += way * (speed * self.interval * if has_line { 1.0 } else { BLIND_PURSUIT }).min(distance);
            }
            let beyond_reach = least_gap(before, step.at - *at) - senses.attack_range.max(TOUCH);
            let nearness = (1.0 - beyond_reach / PURSUIT_BERTH).clamp(0.0, 1.3);
            threat.contact +=
                nearness * nearness * self.interval * if has_line { PURSUIT_HARM.0 } else { PURSUIT_HARM.1 };
            let terrain = self.ground.terrain(step.at);
            if has_line && terrain != Terrain::Cover {
                let sight = || pursuer.alarm.sight_rate(terrain, step.motion, distance);
                threat.alarm += if pursuer.is_chasing { CHASE_SIGHT_HARM } else { sight() };
            }
        }
    }
}

/// The least length of an offset that changes evenly from one value to another.
#[inline]
fn least_gap(before: Vec2, after: Vec2) -> f32 {
    let change = after - before;
    (before + change * (-before.dot(change) / (change.length_squared() + 1e-6)).clamp(0.0, 1.0)).length()
}

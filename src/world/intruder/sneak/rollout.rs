//! The cost of a plan, found by a rollout against the forecast of the guards.
//!
//! It is in seconds: the time taken, the field's cost from where the look ahead ends, a price on effort, and the harm
//! met on the way times the player's caution. Harm is awareness gained and nearness to a guard's body. A plan is played
//! out in stretches of four intervals, which are tested side by side.

use std::array::from_fn;

use glam::Vec2;
use wide::f32x4;

use super::forecast::{Forecast, MOST_PURSUERS, MOST_STRETCHES};
use super::knowledge::LevelKnowledge;
use super::plan::{Motion, Plan, Waypoint};
use super::temperament::Temperament;
use super::threat::{LANES, Moves, Threat};
use crate::world::level::DoorSet;
use crate::world::nav::{Ground, Lattice, NavMap};

/// Harm counts for less by a factor of e for each so many seconds ahead.
const DISCOUNT_TIME: f32 = 2.3;
/// Awareness that is still short of the threshold of suspicion counts for this share.
const GRACE: f32 = 0.3;
/// The harm of making a guard suspicious.
const SUSPICION_HARM: f32 = 0.6;
/// A threshold of suspicion is taken to be at least this, so that the fringe of a cone is not as bad as its middle.
const LEAST_SUSPICIOUS: f32 = 0.02;
/// A margin of more metres than this reaches beyond what the danger map says that each guard senses.
const WIDE_MARGIN: f32 = 0.8;
/// Seconds charged for each second on the move, so that it keeps still while it waits.
pub(super) const EXERTION: f32 = 0.25;

/// A plan as played out so far.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct RolloutState {
    pub harm: f32,
    /// Seconds charged for moving, and for running.
    effort: f32,
    at: Vec2,
    /// The index of a waypoint that it has not passed.
    leg: usize,
    awareness: f32,
    pursuers: [Vec2; MOST_PURSUERS],
}

/// One playing out of a plan.
#[derive(Debug)]
pub(super) struct Rollout {
    /// At the start, and after each stretch.
    pub states: Vec<RolloutState>,
    pub cost: f32,
}

impl Rollout {
    pub fn new(stretches: usize) -> Self {
        Self { states: Vec::with_capacity(stretches + 1), cost: 0.0 }
    }

    pub fn begin(&mut self, here: Vec2, forecast: &Forecast) {
        let mut start = RolloutState { at: here, awareness: forecast.awareness, ..RolloutState::default() };
        start.pursuers.iter_mut().zip(&forecast.pursuers).for_each(|(at, pursuer)| *at = pursuer.at);
        self.states.clear();
        self.states.push(start);
    }

    pub fn harm(&self) -> f32 {
        self.states.last().map_or(0.0, |end| end.harm)
    }
}

/// How one player weighs plans.
#[derive(Debug)]
pub(super) struct CostModel<'a> {
    ground: &'a Ground,
    lattice: &'a Lattice,
    /// The doors that the player has opened.
    pub opened: DoorSet,
    /// The guards that can sense each node, from the danger map.
    sensed_by: &'a [[u32; 2]],
    /// Seconds between the moments that are tested.
    interval: f32,
    /// Seconds that a unit of harm is worth at present.
    pub caution: f32,
    /// In metres.
    margin: f32,
    /// Seconds charged for each second of running at present.
    pub restraint: f32,
    /// Where the meter makes a guard suspicious, and the share of it that drains in a second.
    suspicious: f32,
    decay: f32,
    /// The weight of each interval, for each stretch of the look ahead.
    pub discounts: Vec<f32x4>,
}

impl<'a> CostModel<'a> {
    /// `dither`, from 0 to 1, rounds the look ahead to whole stretches.
    pub fn new(map: &'a NavMap, knowledge: &'a LevelKnowledge, temperament: &Temperament, dither: f32) -> Self {
        let interval = knowledge.interval;
        let stretches = (temperament.look_ahead / (interval * LANES as f32) + dither) as usize;
        let (factor, mut latest) = (libm::expf(-interval / DISCOUNT_TIME), 1.0);
        let mut discount = move |_| {
            latest *= factor;
            latest
        };
        let senses = || knowledge.guards.iter().map(|guard| &guard.main().alarm.senses);
        Self {
            ground: &map.ground,
            lattice: map.lattice(),
            opened: 0,
            sensed_by: &knowledge.map.sensed_by,
            interval,
            caution: temperament.caution,
            margin: temperament.margin,
            restraint: temperament.restraint,
            suspicious: senses().map(|senses| senses.suspicious).fold(1.0, f32::min).max(LEAST_SUSPICIOUS),
            decay: senses().map(|senses| senses.decay).fold(1.0, f32::min),
            discounts: (0..stretches.clamp(1, MOST_STRETCHES)).map(|_| f32x4::new(from_fn(&mut discount))).collect(),
        }
    }

    /// Seconds in a stretch.
    pub fn stretch(&self) -> f32 {
        self.interval * LANES as f32
    }

    /// Seconds that it looks ahead.
    pub fn horizon(&self) -> f32 {
        self.stretch() * self.discounts.len() as f32
    }

    /// The seconds until the look ahead at a plan ends, plus the field's cost from there.
    pub fn terminal_cost(&self, plan: &Plan) -> f32 {
        let start = plan.waypoints[0].time;
        let end = plan.at_time(start + self.horizon()).map_or(*plan.last(), |(_, end)| end);
        end.time - start + end.to_go
    }

    /// The cost of the harm and effort so far.
    #[inline]
    pub fn cost(&self, state: &RolloutState) -> f32 {
        self.caution * state.harm + state.effort
    }

    /// Plays out the stretches that `rollout` has yet to, and gives the cost of harm and effort unless it passes
    /// `limit`.
    #[inline(never)]
    pub fn play_out(&self, forecast: &mut Forecast, plan: &Plan, rollout: &mut Rollout, limit: f32) -> Option<f32> {
        let first = rollout.states.len() - 1;
        let mut state = rollout.states[first];
        let prices = [0.0, EXERTION, EXERTION, EXERTION + self.restraint].map(|price| price * self.interval);
        for (stretch, &discounts) in self.discounts.iter().enumerate().skip(first) {
            let moves = self.moves(&plan.waypoints, stretch, &mut state, discounts * self.caution);
            // The top bit stands in for the guards that keep to no patrol, and so can be anywhere.
            let mut sensed_by = if self.margin > WIDE_MARGIN { u64::MAX } else { 1 << 32 };
            for lane in 0..moves.count {
                let motion = moves.motions[lane];
                let node = self.lattice.under(moves.places[lane + 1]);
                sensed_by |= u64::from(self.sensed_by[node as usize][usize::from(motion == Motion::Run)]);
                state.effort += prices[motion.row()];
            }
            let mut threat = Threat::default();
            for index in 0..forecast.expected.len() {
                if forecast.expected[index].mask & sensed_by != 0 {
                    let (guard, sweeps) = forecast.sweeps(index, stretch, self.interval);
                    threat.add_guard(self.ground, self.opened, guard, sweeps, &moves);
                }
            }
            for (pursuer, at) in forecast.pursuers.iter().zip(&mut state.pursuers) {
                threat.add_pursuer(self.ground, self.opened, pursuer, at, &moves);
            }
            self.add_harm(&threat, moves.count, discounts.to_array(), &mut state);
            if self.cost(&state) > limit {
                return None;
            }
            rollout.states.push(state);
            if moves.count < LANES {
                break;
            }
        }
        Some(self.cost(&state))
    }

    /// Where a plan takes the player in one stretch.
    #[inline(always)]
    fn moves(&self, waypoints: &[Waypoint], stretch: usize, state: &mut RolloutState, worth: f32x4) -> Moves {
        let (start, last) = (waypoints[0].time + stretch as f32 * self.stretch(), waypoints.len() - 1);
        let (mut places, mut motions) = ([state.at; LANES + 1], [Motion::Wait; LANES]);
        let (mut leg, mut count, mut jumps) = (state.leg, 0, 0);
        for lane in 0..LANES {
            let time = start + (lane + 1) as f32 * self.interval;
            let before = waypoints[leg].motion;
            while waypoints[leg].time < time && leg < last {
                leg += 1;
            }
            let (from, to) = (&waypoints[leg.max(1) - 1], &waypoints[leg]);
            let mut share = ((time - from.time) / (to.time - from.time)).min(1.0);
            if matches!(to.motion, Motion::Link(_)) | matches!(from.motion, Motion::Link(_)) {
                share = if matches!(to.motion, Motion::Link(_)) { f32::from(share >= 0.5) } else { share };
                jumps |= 1 << lane;
            }
            // An interval that was mostly spent on a louder leg counts as loud.
            let was_louder = (before.row() > to.motion.row()) & (time - from.time < 0.7 * self.interval);
            motions[lane] = if was_louder { before } else { to.motion };
            places[lane + 1] = from.at + (to.at - from.at) * share;
            count += usize::from(time - self.interval < to.time);
        }
        (state.leg, state.at) = (leg, places[LANES]);
        Moves::new(places, motions, count, jumps, self.interval, self.margin, worth)
    }

    /// Adds the harm of a threat in its first `count` intervals.
    #[inline(always)]
    fn add_harm(&self, threat: &Threat, count: usize, discounts: [f32; LANES], state: &mut RolloutState) {
        if threat.is_none() {
            return state.awareness = (state.awareness - self.decay * self.stretch()).max(0.0);
        }
        for ((alarm, contact), discount) in threat.alarm.into_iter().zip(threat.contact).zip(discounts).take(count) {
            let raised = state.awareness + alarm * self.interval;
            state.harm += (contact + self.harm_of(raised) - self.harm_of(state.awareness)) * discount;
            state.awareness = if alarm > 0.0 { raised } else { (raised - self.decay * self.interval).max(0.0) };
        }
    }

    /// The harm of having filled a meter so far, which may be more than full.
    #[inline]
    fn harm_of(&self, awareness: f32) -> f32 {
        let nearly = (awareness / self.suspicious - 0.5).clamp(0.0, 1.0);
        let beyond_grace = (awareness - 0.5 * self.suspicious).max(0.0);
        GRACE * awareness + (1.0 - GRACE) * beyond_grace + SUSPICION_HARM * nearly * nearly * (3.0 - 2.0 * nearly)
    }
}

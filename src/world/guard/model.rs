//! A profile in the units that the simulator works in.

use std::f32::consts::{PI, TAU};

use glam::Vec2;

use super::vision::Vision;
use crate::brain::{Brain, CallOut, Cone, Memory, Percept, Profile, SearchMethod, Sighting, Squad};
use crate::world::nav::BODY_RADIUS;

/// Two bodies touch within this many metres.
pub(in crate::world) const TOUCH: f32 = 2.0 * BODY_RADIUS;
/// A direction within this angle of straight behind, in radians, is as near by either side.
const ABOUT_TURN: f32 = 0.02;

/// What a player can learn of one kind of guard.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Senses {
    /// Whole angle of its cone, in degrees.
    pub fov: f32,
    /// Length of its cone, in metres.
    pub sight_radius: f32,
    /// The same while it chases.
    pub chase_sight_radius: f32,
    /// The cones that it has besides that one.
    pub cones: Vec<Cone>,
    /// Metres within which it sees all round.
    pub near_radius: f32,
    /// Metres within which it hears a noise of 1.
    pub hearing_radius: f32,
    /// The share of its meter that a second of hearing would fill.
    pub hearing_rate: f32,
    /// The share of its meter at which it grows suspicious.
    pub suspicious: f32,
    /// The share of its meter that drains in a second.
    pub decay: f32,
    /// Whole angle through which it sweeps its gaze while it waits, in degrees.
    pub sweep: f32,
    /// In metres a second.
    pub patrol_speed: f32,
    /// In metres a second.
    pub chase_speed: f32,
    /// Metres from its route's points within which it roams, if it wanders.
    pub wander_radius: f32,
    /// Metres within which it strikes.
    pub attack_range: f32,
    /// Metres within which it can be taken down.
    pub takedown_range: f32,
}

/// One kind of guard, compiled for one tick rate. Lengths are in metres, and timers count steps.
#[derive(Debug)]
pub(in crate::world) struct GuardModel {
    pub brain: Brain,
    pub senses: Senses,
    /// A whole tick.
    pub tick: Span,
    /// One of the steps that an eventful tick is played in.
    pub step: Span,
    pub vision: Vision,
    /// It moves no further than this in a tick.
    pub longest_stride: f32,
    /// A still target further off than this at the end of a tick was not touched, in range or within `near_radius`.
    pub blind_reach: f32,
    pub arrive_radius: f32,
    pub search_radius: f32,
    /// The rotation of the gaze at each step of one sweep, for a guard that turns to its right first.
    pub sweep: Vec<Vec2>,
    /// The gap to keep from other guards.
    pub separation: f32,
    /// Steps of walking after which a wanderer picks another place; 0 for never.
    pub wander_interval: u32,
    /// How fast belief spreads, in metres a second, if it searches by an occupancy map.
    pub spread: Option<f32>,
    pub wind_up: u32,
    pub cooldown: u32,
    pub damage: f64,
    pub call_out: CallOut,
    pub squad: Squad,
    /// The cosine of half the angle behind it that is open to a takedown; above 1 if there is none.
    pub cos_half_arc: f32,
    /// In ticks, since it holds the intruder.
    pub takedown_time: u32,
}

/// A stretch of time that a guard plays in one go.
#[derive(Debug, Clone, Copy)]
pub(in crate::world) struct Span {
    pub steps: u32,
    pub seconds: f64,
    /// The greatest rotation in that time.
    turn: Vec2,
}

impl GuardModel {
    pub fn new(profile: &Profile, tick_rate: u32, steps_per_tick: u32) -> Self {
        let radians = |degrees: f64| degrees.to_radians() as f32;
        let span = |steps: u32| {
            let seconds = f64::from(steps) / f64::from(tick_rate * steps_per_tick);
            Span { steps, seconds, turn: Vec2::from_angle(radians(profile.movement.turn_rate * seconds).min(PI)) }
        };
        let (tick, step) = (span(steps_per_tick), span(1));
        let steps = |seconds: f64| (seconds / step.seconds).round() as u32;
        // A follower hurries at up to one and a half times its patrol speed.
        let longest_stride = profile.movement.chase_speed.max(2.0 * profile.movement.patrol_speed) * tick.seconds;
        let half_sweep = radians(profile.patrol.sweep / 2.0);
        let sweep_steps = steps(profile.patrol.sweep_period).max(1);
        let gaze = |step| Vec2::from_angle(half_sweep * libm::sinf(TAU * step as f32 / sweep_steps as f32));
        let (brain, arc) = (Brain::new(profile), profile.takedown.arc);
        Self {
            senses: Senses::new(profile, &brain),
            brain,
            tick,
            step,
            vision: Vision::new(&profile.sight),
            longest_stride: longest_stride as f32,
            blind_reach: (profile.attack.range.max(TOUCH.into()).max(profile.sight.near_radius) + longest_stride)
                as f32,
            arrive_radius: profile.movement.arrive_radius as f32,
            search_radius: profile.search.radius as f32,
            sweep: (0..sweep_steps).map(gaze).collect(),
            separation: profile.movement.separation as f32,
            wander_interval: (profile.patrol.wander_interval / step.seconds - 1e-9).ceil() as u32,
            spread: (profile.search.method == SearchMethod::Occupancy).then_some(profile.search.spread as f32),
            wind_up: steps(profile.attack.wind_up),
            cooldown: steps(profile.attack.cooldown),
            damage: profile.attack.damage,
            call_out: profile.call_out.clone(),
            squad: profile.squad.clone(),
            cos_half_arc: if arc > 0.0 { libm::cosf(radians(arc / 2.0)) } else { 2.0 },
            takedown_time: (profile.takedown.time / tick.seconds).round() as u32,
        }
    }

    /// The share of its meter that a second of a sighting would fill.
    pub fn alarm_rate(&self, sighting: &Sighting) -> f32 {
        filling_rate(&self.brain, &Percept { seen: Some(*sighting), ..Percept::default() })
    }

    /// The same if only one cone counted. `None` is the main one.
    pub fn alarm_rate_in(&self, cone: Option<&Cone>, sighting: &Sighting) -> f32 {
        self.brain.filled_by(cone, sighting, 0.001) as f32 * 1000.0
    }

    /// A whole number of steps that lasts about this long.
    pub fn steps(&self, seconds: f64) -> u32 {
        (seconds / self.step.seconds).round() as u32
    }
}

impl Senses {
    fn new(profile: &Profile, brain: &Brain) -> Self {
        Self {
            fov: profile.sight.fov as f32,
            sight_radius: profile.sight.detection_radius as f32,
            chase_sight_radius: profile.sight.lose_interest_radius as f32,
            cones: profile.sight.open_cones().cloned().collect(),
            near_radius: profile.sight.near_radius as f32,
            hearing_radius: profile.hearing.radius as f32,
            hearing_rate: filling_rate(brain, &Percept { heard: true, ..Percept::default() }),
            suspicious: profile.awareness.suspicious as f32,
            decay: profile.awareness.decay as f32,
            sweep: profile.patrol.sweep as f32,
            patrol_speed: profile.movement.patrol_speed as f32,
            chase_speed: profile.movement.chase_speed as f32,
            wander_radius: profile.patrol.wander_radius as f32,
            attack_range: profile.attack.range as f32,
            takedown_range: profile.takedown.range as f32,
        }
    }
}

/// How fast a percept fills an empty meter, taken over a thousandth of a second.
fn filling_rate(brain: &Brain, percept: &Percept) -> f32 {
    let mut memory = Memory::default();
    brain.think(&mut memory, percept, 0.001);
    memory.awareness as f32 * 1000.0
}

impl Span {
    /// The metres covered in it at a speed.
    pub fn stride(&self, speed: f32) -> f32 {
        speed * self.seconds as f32
    }

    /// The facing after turning towards a direction of any length. An about-turn goes by `side`.
    pub fn turned(&self, facing: Vec2, towards: Vec2, side: f32) -> Vec2 {
        let length = towards.length();
        if length < 1e-4 {
            return facing;
        }
        let (ahead, aside) = (facing.dot(towards), facing.perp_dot(towards));
        if ahead >= self.turn.x * length {
            return towards / length;
        }
        let side = if ahead < 0.0 && aside.abs() < ABOUT_TURN * length { side } else { aside.signum() };
        Vec2::new(self.turn.x, self.turn.y * side).rotate(facing)
    }
}

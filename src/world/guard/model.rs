//! A profile in the units that a tick works in.

use std::f32::consts::{PI, TAU};

use glam::Vec2;

use crate::brain::{Brain, CallOut, Profile, SearchMethod, Squad};

use crate::world::nav::BODY_RADIUS;

/// Two bodies touch within this many metres.
pub(in crate::world) const TOUCH: f32 = 2.0 * BODY_RADIUS;

/// One kind of guard, compiled for one tick rate. Lengths are in metres.
#[derive(Debug)]
pub(in crate::world) struct Model {
    pub brain: Brain,
    /// Seconds a tick.
    pub dt: f64,
    /// In radians.
    pub half_fov: f32,
    pub cos_half_fov: f32,
    pub near_radius: f32,
    pub detection_radius: f32,
    pub lose_interest_radius: f32,
    pub hearing_radius: f32,
    pub attack_range: f32,
    /// A still target further off than this at the end of a tick was not touched, in range or within `near_radius`.
    pub blind_reach: f32,
    pub arrive_radius: f32,
    pub search_radius: f32,
    pub wander_radius: f32,
    /// A tick's walk.
    pub patrol_stride: f32,
    /// A tick's run.
    pub chase_stride: f32,
    /// In radians.
    pub half_sweep: f32,
    /// The rotation of the gaze at each tick of one sweep.
    pub sweep: Vec<Vec2>,
    /// The gap to keep from other guards.
    pub separation: f32,
    /// Ticks of walking after which a wanderer picks another place; 0 for never.
    pub wander_interval: u32,
    /// How fast belief spreads, in metres a second, if it searches by an occupancy map.
    pub spread: Option<f32>,
    /// In ticks.
    pub wind_up: u32,
    /// In ticks.
    pub cooldown: u32,
    pub damage: f64,
    pub call_out: CallOut,
    pub squad: Squad,
    /// The cosine of half the angle behind it that is open to a takedown; above 1 if there is none.
    pub cos_half_arc: f32,
    pub takedown_range: f32,
    /// In ticks.
    pub takedown_time: u32,
    /// The greatest rotation in a tick.
    turn: Vec2,
}

impl Model {
    pub fn new(profile: &Profile, tick_rate: u32) -> Self {
        let dt = 1.0 / f64::from(tick_rate);
        let ticks = |seconds: f64| (seconds / dt).round() as u32;
        // A follower hurries at up to one and a half times its patrol speed.
        let longest_stride = profile.movement.chase_speed.max(2.0 * profile.movement.patrol_speed) * dt;
        let radians = |degrees: f64| degrees.to_radians() as f32;
        let (half_fov, half_sweep) = (radians(profile.sight.fov / 2.0), radians(profile.patrol.sweep / 2.0));
        let sweep_ticks = (profile.patrol.sweep_period / dt).round().max(1.0) as usize;
        let gaze = |tick| Vec2::from_angle(half_sweep * libm::sinf(TAU * tick as f32 / sweep_ticks as f32));
        Self {
            brain: Brain::new(profile),
            dt,
            half_fov,
            // A full circle must pass the test even when rounding puts the target a hair past straight behind.
            cos_half_fov: if profile.sight.fov >= 360.0 { -2.0 } else { libm::cosf(half_fov) },
            near_radius: profile.sight.near_radius as f32,
            detection_radius: profile.sight.detection_radius as f32,
            lose_interest_radius: profile.sight.lose_interest_radius as f32,
            hearing_radius: profile.hearing.radius as f32,
            attack_range: profile.attack.range as f32,
            blind_reach: (profile.attack.range.max(TOUCH.into()) + longest_stride).max(profile.sight.near_radius)
                as f32,
            arrive_radius: profile.movement.arrive_radius as f32,
            search_radius: profile.search.radius as f32,
            wander_radius: profile.patrol.wander_radius as f32,
            patrol_stride: (profile.movement.patrol_speed * dt) as f32,
            chase_stride: (profile.movement.chase_speed * dt) as f32,
            half_sweep,
            sweep: (0..sweep_ticks).map(gaze).collect(),
            separation: profile.movement.separation as f32,
            wander_interval: (profile.patrol.wander_interval / dt - 1e-9).ceil() as u32,
            spread: (profile.search.method == SearchMethod::Occupancy).then_some(profile.search.spread as f32),
            wind_up: ticks(profile.attack.wind_up),
            cooldown: ticks(profile.attack.cooldown),
            damage: profile.attack.damage,
            call_out: profile.call_out.clone(),
            squad: profile.squad.clone(),
            cos_half_arc: if profile.takedown.arc > 0.0 {
                libm::cosf(radians(profile.takedown.arc / 2.0))
            } else {
                2.0
            },
            takedown_range: profile.takedown.range as f32,
            takedown_time: ticks(profile.takedown.time),
            turn: Vec2::from_angle(radians(profile.movement.turn_rate * dt).min(PI)),
        }
    }

    /// The facing after one tick of turning towards a direction of any length.
    pub fn turned(&self, facing: Vec2, towards: Vec2) -> Vec2 {
        let length = towards.length();
        if length < 1e-4 {
            return facing;
        }
        if facing.dot(towards) >= self.turn.x * length {
            return towards / length;
        }
        let side = if facing.perp_dot(towards) < 0.0 { -1.0 } else { 1.0 };
        Vec2::new(self.turn.x, self.turn.y * side).rotate(facing)
    }

    /// A whole number of ticks that lasts about this long, and at least one.
    pub fn ticks(&self, seconds: f64) -> u32 {
        ((seconds / self.dt).round() as u32).max(1)
    }
}

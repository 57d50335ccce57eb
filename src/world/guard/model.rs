//! A profile in the units that a tick works in.

use std::f32::consts::{PI, TAU};

use glam::Vec2;

use crate::brain::{Brain, Profile};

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
    pub arrive_radius: f32,
    pub search_radius: f32,
    pub wander_radius: f32,
    /// A tick's walk.
    pub patrol_stride: f32,
    /// A tick's run.
    pub chase_stride: f32,
    /// `patrol.wait`, in seconds.
    pub wait: f64,
    /// In radians.
    pub half_sweep: f32,
    /// The rotation of the gaze at each tick of one sweep.
    pub sweep: Vec<Vec2>,
    /// The greatest rotation in a tick.
    turn: Vec2,
}

impl Model {
    pub fn new(profile: &Profile, tick_rate: u32) -> Self {
        let dt = 1.0 / f64::from(tick_rate);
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
            arrive_radius: profile.movement.arrive_radius as f32,
            search_radius: profile.search.radius as f32,
            wander_radius: profile.patrol.wander_radius as f32,
            patrol_stride: (profile.movement.patrol_speed * dt) as f32,
            chase_stride: (profile.movement.chase_speed * dt) as f32,
            wait: profile.patrol.wait,
            half_sweep,
            sweep: (0..sweep_ticks).map(gaze).collect(),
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

//! How quickly one kind of guard notices the player, tabulated from its own brain.

use std::array::from_fn;

use glam::Vec2;

use super::plan::Motion;
use crate::brain::{Cone, Sighting};
use crate::world::guard::{GuardModel, Senses, ViewCone};
use crate::world::intruder::settings::Player;
use crate::world::level::Terrain;
use crate::world::nav::Ground;

/// The table has this many intervals of distance, out to the end of the cone.
const INTERVALS: usize = 8;
/// A meter that fills faster than this many times a second is no more to be feared.
const FASTEST: f32 = 6.0;
/// The levels of light that a level with no lighting has.
const PLAIN_LIGHTS: [f32; 2] = [1.0, 0.2];
/// With lighting, the table has this many intervals of light, from full to none.
const LIGHT_INTERVALS: usize = 10;

/// Shares of the meter a second, for each [`Motion::row`], by distance.
type Rates = [[f32; INTERVALS + 2]; Motion::ROWS];

/// For one of a guard's cones. That of its main cone also stands for its ears and its body.
#[derive(Debug, Clone)]
pub(super) struct AlarmTable {
    pub senses: Senses,
    pub is_main: bool,
    /// For each level of light.
    rates: Vec<Rates>,
    intervals_per_metre: f32,
    /// Metres within which each motion is heard.
    earshot: [f32; Motion::ROWS],
    /// Shares of the meter a second while it hears.
    pub hearing_rate: f32,
    /// The cone's length, and that of the guard's longest.
    pub radius: f32,
    pub longest_cone: f32,
    /// Half the cone's angle, and the turn from the guard's facing to its middle, as rotations.
    pub half_cone: Vec2,
    pub turn: Vec2,
    /// The share of a whole circle that it spans.
    pub circle_share: f32,
    pub cos_half_sweep: f32,
}

impl AlarmTable {
    /// A table for the main cone, and then one for each other.
    pub fn of_each_cone(model: &GuardModel, player: &Player, ground: &Ground) -> Vec<Self> {
        let cones = [None].into_iter().chain(model.senses.cones.iter().map(Some));
        cones.zip(model.vision.cones()).map(|(cone, view)| Self::new(model, cone, view, player, ground)).collect()
    }

    fn new(model: &GuardModel, cone: Option<&Cone>, view: &ViewCone, player: &Player, ground: &Ground) -> Self {
        let senses = model.senses.clone();
        let (fov, offset) = cone.map_or((senses.fov, 0.0), |cone| (cone.fov as f32, cone.offset));
        let rate = |light: f32, motion: Motion, interval: usize| {
            let gait = player.gait(motion.pace());
            let sighting = Sighting {
                distance: (view.radius * interval.min(INTERVALS) as f32 / INTERVALS as f32).into(),
                // Half way to the edge of the cone stands for all of it.
                bearing: f64::from(fov / 4.0) + offset,
                light: (f64::from(light) * gait.visibility).min(1.0),
                speed: if motion == Motion::Wait { 0.0 } else { gait.speed },
            };
            model.alarm_rate_in(cone, &sighting).min(FASTEST)
        };
        let in_light = |light| Motion::BY_ROW.map(|motion| from_fn(|interval| rate(light, motion, interval)));
        let graded = (0..=LIGHT_INTERVALS).map(|darker| 1.0 - darker as f32 / LIGHT_INTERVALS as f32);
        let is_heard = |motion: Motion| motion != Motion::Wait && cone.is_none();
        let noise = |motion: Motion| if is_heard(motion) { player.gait(motion.pace()).noise as f32 } else { 0.0 };
        Self {
            is_main: cone.is_none(),
            rates: if ground.has_lighting() {
                graded.map(in_light).collect()
            } else {
                PLAIN_LIGHTS.map(in_light).into()
            },
            intervals_per_metre: INTERVALS as f32 / view.radius.max(1e-6),
            earshot: Motion::BY_ROW.map(|motion| senses.hearing_radius * noise(motion)),
            hearing_rate: senses.hearing_rate.min(FASTEST),
            radius: view.radius,
            longest_cone: model.vision.longest_cone,
            half_cone: Vec2::from_angle((fov / 2.0).to_radians()).max(Vec2::NEG_X),
            turn: view.turn,
            circle_share: fov / 360.0,
            cos_half_sweep: libm::cosf((senses.sweep / 2.0).to_radians()),
            senses,
        }
    }

    /// Shares of the meter a second, for a player at a position in the cone with a clear line to it.
    #[inline]
    pub fn sight_rate(&self, ground: &Ground, at: Vec2, motion: Motion, distance: f32) -> f32 {
        let intervals = (distance * self.intervals_per_metre).min(INTERVALS as f32);
        let whole = (intervals as i32 as usize).min(INTERVALS);
        let in_light = |light: usize| {
            let rates = &self.rates[light][motion.row()];
            rates[whole] + (rates[whole + 1] - rates[whole]) * (intervals - whole as f32)
        };
        match ground.terrain(at) {
            Terrain::Cover => 0.0,
            _ if ground.has_lighting() => {
                let darkness = (1.0 - ground.light(at)) * LIGHT_INTERVALS as f32;
                let lighter = (darkness as usize).min(LIGHT_INTERVALS - 1);
                in_light(lighter) + (in_light(lighter + 1) - in_light(lighter)) * (darkness - lighter as f32)
            }
            terrain => in_light(usize::from(terrain == Terrain::Shadow)),
        }
    }

    /// The greatest rate at which it notices a player who walks.
    pub fn keenest_rate(&self) -> f32 {
        self.rates[0][Motion::Walk.row()].iter().copied().fold(1e-6, f32::max)
    }

    #[inline]
    pub fn earshot(&self, motion: Motion) -> f32 {
        self.earshot[motion.row()]
    }

    /// Metres within which it hears the loudest motion that is no faster than this one.
    pub fn loudest_up_to(&self, motion: Motion) -> f32 {
        self.earshot[..=motion.row()].iter().copied().fold(0.0, f32::max)
    }
}

//! How quickly one kind of guard notices the player, tabulated from its own brain.

use std::array::from_fn;

use glam::Vec2;

use super::plan::Motion;
use crate::brain::Sighting;
use crate::world::guard::{GuardModel, Senses};
use crate::world::intruder::settings::Player;
use crate::world::level::Terrain;

/// The table has this many intervals of distance, out to the end of the cone.
const INTERVALS: usize = 8;
/// A meter that fills faster than this many times a second is no more to be feared.
const FASTEST: f32 = 6.0;

#[derive(Debug, Clone)]
pub(super) struct AlarmTable {
    pub senses: Senses,
    /// Shares of the meter a second: in light and in shadow, for each [`Motion::row`], by distance.
    rates: [[[f32; INTERVALS + 2]; Motion::ROWS]; 2],
    intervals_per_metre: f32,
    /// Metres within which each motion is heard.
    earshot: [f32; Motion::ROWS],
    /// Shares of the meter a second while it hears.
    pub hearing_rate: f32,
    /// Half its cone's angle, as a rotation.
    pub half_cone: Vec2,
    pub cos_half_sweep: f32,
}

impl AlarmTable {
    pub fn new(model: &GuardModel, player: &Player) -> Self {
        let senses = model.senses.clone();
        let rate = |terrain: Terrain, motion: Motion, interval: usize| {
            let gait = player.gait(motion.pace());
            let sighting = Sighting {
                distance: (senses.sight_radius * interval.min(INTERVALS) as f32 / INTERVALS as f32).into(),
                // Half way to the edge of the cone stands for all of it.
                bearing: (senses.fov / 4.0).into(),
                light: (f64::from(terrain.light()) * gait.visibility).min(1.0),
                speed: if motion == Motion::Wait { 0.0 } else { gait.speed },
            };
            model.alarm_rate(&sighting).min(FASTEST)
        };
        let noise = |motion: Motion| if motion == Motion::Wait { 0.0 } else { player.gait(motion.pace()).noise as f32 };
        Self {
            rates: [Terrain::Floor, Terrain::Shadow]
                .map(|terrain| Motion::BY_ROW.map(|motion| from_fn(|interval| rate(terrain, motion, interval)))),
            intervals_per_metre: INTERVALS as f32 / senses.sight_radius.max(1e-6),
            earshot: Motion::BY_ROW.map(|motion| senses.hearing_radius * noise(motion)),
            hearing_rate: senses.hearing_rate.min(FASTEST),
            half_cone: Vec2::from_angle((senses.fov / 2.0).to_radians()).max(Vec2::NEG_X),
            cos_half_sweep: libm::cosf((senses.sweep / 2.0).to_radians()),
            senses,
        }
    }

    /// Shares of the meter a second, for a player in its cone with a clear line to it.
    #[inline]
    pub fn sight_rate(&self, terrain: Terrain, motion: Motion, distance: f32) -> f32 {
        if terrain == Terrain::Cover {
            return 0.0;
        }
        let rates = &self.rates[usize::from(terrain == Terrain::Shadow)][motion.row()];
        let intervals = (distance * self.intervals_per_metre).min(INTERVALS as f32);
        let whole = (intervals as i32 as usize).min(INTERVALS);
        rates[whole] + (rates[whole + 1] - rates[whole]) * (intervals - whole as f32)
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

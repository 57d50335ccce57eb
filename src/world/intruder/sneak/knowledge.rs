//! What a sneaking player knows of a level under one profile, whatever the episode.

use std::sync::OnceLock;

use super::alarm::AlarmTable;
use super::danger::add_danger;
use super::field::CostField;
use super::sweep::SweepTable;
use crate::world::guard::{Lap, Model, Round};
use crate::world::intruder::errand::Errand;
use crate::world::intruder::settings::Player;
use crate::world::nav::Map;

/// Fields are kept for these weights of danger: 0, and from the least upwards by a constant factor.
const LEAST_WEIGHT: f32 = 0.25;
const WEIGHT_FACTOR: f32 = 1.6;
const WEIGHTS: usize = 16;
/// A look ahead tests the player's path about every so many metres of a run, within these limits in seconds.
const STRIDE: f32 = 1.1;
const INTERVAL_LIMITS: (f32, f32) = (0.12, 0.25);

/// A guard before any episode.
pub(in crate::world) struct KnownGuard<'a> {
    pub model: &'a Model,
    pub round: &'a Round,
    /// Its lap if it turns by its right, and if by its left. A follower has its leader's.
    pub laps: Option<&'a [Lap; 2]>,
}

#[derive(Debug)]
pub(in crate::world) struct LevelKnowledge {
    /// Seconds between the moments that a look ahead tests.
    pub(super) interval: f32,
    pub(super) guards: Vec<GuardKnowledge>,
    /// For each node of the lattice.
    pub(super) danger: Vec<f32>,
    walk_speed: f32,
    fields: [OnceLock<CostField>; WEIGHTS],
}

#[derive(Debug)]
pub(super) struct GuardKnowledge {
    pub alarm: AlarmTable,
    /// Metres beyond which it senses nothing.
    pub reach: f32,
    /// For each of its laps.
    pub sweeps: Option<[SweepTable; 2]>,
}

impl LevelKnowledge {
    pub fn new<'a>(map: &Map, guards: impl Iterator<Item = KnownGuard<'a>>, player: &Player) -> Self {
        let interval = (STRIDE / player.run.speed as f32).clamp(INTERVAL_LIMITS.0, INTERVAL_LIMITS.1);
        let mut danger = vec![0.0; map.lattice().count()];
        let know = |guard: KnownGuard| {
            let alarm = AlarmTable::new(guard.model, player);
            add_danger(map, &guard, &alarm, &mut danger);
            let sweeps =
                guard.laps.map(|laps| laps.each_ref().map(|lap| SweepTable::new(lap, alarm.half_cone, interval)));
            GuardKnowledge { reach: alarm.reach(), alarm, sweeps }
        };
        let guards = guards.map(know).collect();
        Self { interval, guards, danger, walk_speed: player.walk.speed as f32, fields: Default::default() }
    }

    /// One of the two fields whose weights of danger lie either side of `weight`. `draw`, from 0 to 1, picks the nearer
    /// one more often, so that play changes smoothly with the weight.
    pub(super) fn field(&self, map: &Map, errand: &Errand, weight: f32, draw: f32) -> &CostField {
        let above_least = libm::logf(weight / LEAST_WEIGHT) / libm::logf(WEIGHT_FACTOR);
        let exact = if weight < LEAST_WEIGHT { weight / LEAST_WEIGHT } else { 1.0 + above_least };
        let index = ((exact + draw) as usize).min(WEIGHTS - 1);
        self.fields[index].get_or_init(|| {
            let weight = if index == 0 { 0.0 } else { LEAST_WEIGHT * libm::powf(WEIGHT_FACTOR, index as f32 - 1.0) };
            CostField::new(map, errand, &self.danger, weight, self.walk_speed)
        })
    }
}

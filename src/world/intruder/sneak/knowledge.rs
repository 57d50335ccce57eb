//! What a sneaking player knows of a level under one profile, whatever the episode.

use std::sync::OnceLock;

use super::alarm::AlarmTable;
use super::cost_field::CostField;
use super::danger::DangerMap;
use super::sweep::SweepTable;
use super::variant::{ROUTE_VARIANTS, RouteVariant};
use crate::world::guard::{GuardModel, Lap, PatrolRoute};
use crate::world::intruder::objectives::Objectives;
use crate::world::intruder::settings::Player;
use crate::world::nav::NavMap;

/// Fields are kept for these weights of danger: 0, and from the least upwards by a constant factor.
const LEAST_WEIGHT: f32 = 0.25;
const WEIGHT_FACTOR: f32 = 1.6;
const WEIGHTS: usize = 16;
/// A level has fewer route variants if their fields would hold more nodes than this in all.
const MOST_FIELD_NODES: usize = 2_000_000;
/// A look ahead tests the player's path about every so many metres of a run, within these limits in seconds.
const STRIDE: f32 = 1.1;
const LEAST_INTERVAL: f32 = 0.12;
const MOST_INTERVAL: f32 = 0.25;

/// A guard before any episode.
pub(in crate::world) struct KnownGuard<'a> {
    pub model: &'a GuardModel,
    pub route: &'a PatrolRoute,
    /// Its lap if it turns by its right, and if by its left. A follower has its leader's.
    pub laps: Option<&'a [Lap; 2]>,
}

#[derive(Debug)]
pub(in crate::world) struct LevelKnowledge {
    /// Seconds between the moments that a look ahead tests.
    pub(super) interval: f32,
    pub(super) guards: Vec<GuardKnowledge>,
    pub(super) map: DangerMap,
    walk_speed: f32,
    /// For each route variant and the two plain ones, by the weight of danger.
    fields: [[OnceLock<Box<CostField>>; WEIGHTS]; ROUTE_VARIANTS as usize + 2],
}

#[derive(Debug)]
pub(super) struct GuardKnowledge {
    /// The main one first.
    pub cones: Vec<ConeKnowledge>,
}

#[derive(Debug)]
pub(super) struct ConeKnowledge {
    pub alarm: AlarmTable,
    /// For each of the guard's laps.
    pub sweeps: Option<[SweepTable; 2]>,
}

impl GuardKnowledge {
    pub fn main(&self) -> &ConeKnowledge {
        &self.cones[0]
    }
}

impl LevelKnowledge {
    pub fn new<'a>(map: &NavMap, guards: impl Iterator<Item = KnownGuard<'a>>, player: &Player) -> Self {
        let interval = (STRIDE / player.run.speed as f32).clamp(LEAST_INTERVAL, MOST_INTERVAL);
        let mut danger = DangerMap::new(map);
        let know = |(index, guard): (usize, KnownGuard)| {
            let alarms = AlarmTable::of_each_cone(guard.model, player, &map.ground);
            danger.add(map, index, &guard, &alarms);
            let cone = |alarm| ConeKnowledge {
                sweeps: guard.laps.map(|laps| laps.each_ref().map(|lap| SweepTable::new(lap, &alarm, interval))),
                alarm,
            };
            GuardKnowledge { cones: alarms.into_iter().map(cone).collect() }
        };
        let guards = guards.enumerate().map(know).collect();
        Self { interval, guards, map: danger, walk_speed: player.walk.speed as f32, fields: Default::default() }
    }

    /// The field of the route variant that a seed picks, or else of a plain one, for a weight of danger.
    pub(super) fn field(
        &self,
        map: &NavMap,
        objectives: &Objectives,
        weight: f32,
        seed: u64,
        is_varied: bool,
    ) -> &CostField {
        let room =
            (MOST_FIELD_NODES / (map.lattice().count() * objectives.places.len())).clamp(2, ROUTE_VARIANTS as usize);
        let count = 1 << room.ilog2();
        let index = if is_varied { seed % count as u64 } else { ROUTE_VARIANTS + seed % 2 } as usize;
        let variant = RouteVariant::new(index, count, objectives);
        // Each variant rounds the weight at another point, so that play changes smoothly with it.
        let weight = weight * variant.caution / LEAST_WEIGHT;
        let exact = if weight < 1.0 { weight } else { 1.0 + libm::logf(weight) / libm::logf(WEIGHT_FACTOR) };
        let rounded = ((exact + variant.dither) as usize).min(WEIGHTS - 1);
        self.fields[index][rounded].get_or_init(|| {
            let weight =
                if rounded == 0 { 0.0 } else { LEAST_WEIGHT * libm::powf(WEIGHT_FACTOR, rounded as f32 - 1.0) };
            Box::new(CostField::new(map, objectives, &self.map.danger, weight, &variant, self.walk_speed))
        })
    }
}

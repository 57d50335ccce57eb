//! What a sneaking player knows of a level under one profile, whatever the episode.

use std::sync::Arc;

use super::alarm::AlarmTable;
use super::danger::DangerMap;
use super::field_set::{FieldSet, RecentFields};
use super::sweep::SweepTable;
use crate::world::guard::{GuardModel, Lap, PatrolRoute};
use crate::world::intruder::objectives::Objectives;
use crate::world::intruder::settings::Player;
use crate::world::nav::NavMap;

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
    pub(super) fields: Arc<FieldSet>,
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
    pub fn new<'a>(
        map: &NavMap,
        objectives: &Objectives,
        recent: &RecentFields,
        guards: impl Iterator<Item = KnownGuard<'a>>,
        player: &Player,
    ) -> Self {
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
        let fields = recent.over(&danger.danger, player.walk.speed as f32, objectives);
        Self { interval, guards, map: danger, fields }
    }
}

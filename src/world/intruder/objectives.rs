//! Where the intruder starts and must go.

use glam::Vec2;

use crate::world::level::{DoorSet, Level, Objective, ObjectiveKind};
use crate::world::nav::NavMap;

#[derive(Debug)]
pub(in crate::world) struct Objectives {
    pub starts: Vec<Vec2>,
    /// The places to make for in turn: the level's goals, with any checkpoints and keys between them.
    pub places: Vec<Vec2>,
    /// What each of those is.
    pub itinerary: Vec<Objective>,
    /// Every key of the level, whether or not it is worth fetching, with the doors that it unlocks.
    pub keys: Vec<(Vec2, DoorSet)>,
}

impl Objectives {
    /// For a settled level.
    pub fn new(map: &NavMap, level: &Level) -> Self {
        let (ground, itinerary) = (&map.ground, level.itinerary().unwrap_or_default());
        Self {
            starts: level.starts.iter().map(|&start| ground.stand_at(start)).collect(),
            places: itinerary.iter().map(|objective| ground.stand_at(objective.at)).collect(),
            keys: level.keys().into_iter().map(|(at, doors)| (ground.stand_at(at), doors)).collect(),
            itinerary,
        }
    }

    /// How many of the level's own goals come before the objective at an index.
    pub fn goals_before(&self, objective: usize) -> usize {
        self.itinerary[..objective].iter().filter(|objective| objective.kind == ObjectiveKind::Goal).count()
    }
}

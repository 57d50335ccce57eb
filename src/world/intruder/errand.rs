//! Where the intruder starts and must go.

use glam::Vec2;

use crate::world::level::{Level, Point};
use crate::world::nav::Map;

#[derive(Debug)]
pub(in crate::world) struct Errand {
    pub starts: Vec<Vec2>,
    pub goals: Vec<Vec2>,
}

impl Errand {
    pub fn new(map: &Map, level: &Level) -> Self {
        let place = |point: &Point| map.ground.standing_room(map.ground.position(*point));
        Self { starts: level.starts.iter().map(place).collect(), goals: level.goals.iter().map(place).collect() }
    }
}

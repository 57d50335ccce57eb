//! Where the intruder starts and must go.

use glam::Vec2;

use crate::world::level::{Level, Point};
use crate::world::nav::NavMap;

#[derive(Debug)]
pub(in crate::world) struct Objectives {
    pub starts: Vec<Vec2>,
    pub goals: Vec<Vec2>,
}

impl Objectives {
    pub fn new(map: &NavMap, level: &Level) -> Self {
        let place = |point: &Point| map.ground.stand_at(*point);
        Self { starts: level.starts.iter().map(place).collect(), goals: level.goals.iter().map(place).collect() }
    }
}

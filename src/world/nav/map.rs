//! Everything that is baked from a grid for finding the way.

use glam::Vec2;

use super::ground::{Ground, NoRoute};
use super::router::{Router, Scratch};
use super::spots::Spots;
use crate::world::level::Grid;

#[derive(Debug)]
pub(in crate::world) struct Map {
    pub ground: Ground,
    pub spots: Spots,
    shortest: Router,
    /// Only where slow ground makes it differ from the shortest.
    quickest: Option<Router>,
}

impl Map {
    pub fn new(grid: &Grid, cell_size: f32) -> Self {
        let ground = Ground::new(grid, cell_size);
        Self {
            spots: Spots::new(&ground),
            shortest: Router::new(&ground, false),
            quickest: ground.has_slow_ground().then(|| Router::new(&ground, true)),
            ground,
        }
    }
}

/// A map with the working space for queries, which each episode has one of.
#[derive(Debug)]
pub(in crate::world) struct Navigator<'a> {
    pub map: &'a Map,
    scratch: Scratch,
    spare_path: Vec<Vec2>,
}

impl<'a> Navigator<'a> {
    pub fn new(map: &'a Map) -> Self {
        Self { map, scratch: Scratch::default(), spare_path: Vec::new() }
    }

    /// Appends the quickest route's bends and then `to` to `path`, and returns its cost in metres of plain floor.
    pub fn route(&mut self, from: Vec2, to: Vec2, path: &mut Vec<Vec2>) -> Result<f32, NoRoute> {
        let router = self.map.quickest.as_ref().unwrap_or(&self.map.shortest);
        router.route(&self.map.ground, (from, to), &mut self.scratch, path)
    }

    /// Whether two positions are within `reach` metres of each other along the floor.
    pub fn is_within(&mut self, from: Vec2, to: Vec2, reach: f32) -> bool {
        let Map { ground, shortest, .. } = self.map;
        if from.distance_squared(to) > reach * reach {
            return false;
        }
        self.spare_path.clear();
        ground.is_open(from, to)
            || shortest.route(ground, (from, to), &mut self.scratch, &mut self.spare_path).is_ok_and(|way| way <= reach)
    }

    /// The spot that stands for a position, if that is on the floor.
    pub fn spot(&self, position: Vec2) -> Option<u32> {
        self.map.spots.under(&self.map.ground, position)
    }
}

//! What is worked out once for a level, whatever the profile.

use crate::world::guard::Round;
use crate::world::intruder::Errand;
use crate::world::level::{Level, Point};
use crate::world::nav::{Map, Navigator, NoRoute};

/// A level made ready for play. Bake it once and share it between threads; its tables fill in as they are used.
#[derive(Debug)]
pub struct BakedLevel {
    level: Level,
    pub(super) map: Map,
    pub(super) rounds: Vec<Round>,
    pub(super) errand: Errand,
}

/// The quickest taut line between two points that keeps a body clear of walls.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Route {
    /// Its start, each bend, and its end.
    pub points: Vec<Point>,
    /// In metres.
    pub length: f32,
    /// Seconds at one metre a second, which is more than the length where it crosses slow ground.
    pub time: f32,
}

impl BakedLevel {
    /// Bakes a level that [`Level::settle`] has accepted.
    ///
    /// # Panics
    /// If a guard has an empty route. Playing a level with no start or no goal panics too.
    pub fn new(level: Level) -> Self {
        let map = Map::new(&level.grid, level.cell_size);
        let rounds = level.guards.iter().map(|placement| Round::new(&map.ground, placement)).collect();
        Self { errand: Errand::new(&map, &level), rounds, map, level }
    }

    /// The level as it was given.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// The route that anyone would take between two points.
    pub fn route(&self, from: Point, to: Point) -> Result<Route, NoRoute> {
        let ground = &self.map.ground;
        let mut path = vec![ground.place(from)?];
        let time = Navigator::new(&self.map).route(path[0], ground.place(to)?, &mut path)?;
        path.dedup();
        let length = path.windows(2).map(|leg| leg[0].distance(leg[1])).sum();
        Ok(Route { points: path.into_iter().map(|position| ground.point(position)).collect(), length, time })
    }

    /// Whether nothing opaque lies between two points on the floor. Cover that either is in does not count.
    pub fn has_line(&self, from: Point, to: Point) -> bool {
        let ground = &self.map.ground;
        let [from, to] = [from, to].map(|point| ground.position(point));
        [from, to].iter().all(|&end| ground.floor_index(end).is_some()) && ground.has_line(from, to)
    }

    /// The line that a guard walks in one lap, for drawing. A post or a wanderer has just its route's points.
    pub fn patrol_line(&self, guard: usize) -> Vec<Point> {
        let Some(round) = self.rounds.get(guard) else { return Vec::new() };
        let stops: Vec<Point> = round.stops.iter().map(|stop| self.map.ground.point(stop.at)).collect();
        if round.wanders || round.is_post() {
            return stops;
        }
        let legs = stops.iter().zip(stops.iter().cycle().skip(1));
        let mut line: Vec<Point> =
            legs.flat_map(|(&from, &to)| self.route(from, to)).flat_map(|leg| leg.points).collect();
        line.dedup();
        line
    }
}

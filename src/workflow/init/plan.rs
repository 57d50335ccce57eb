//! A first draft of a level on any map: an errand across it, and patrols that cross the intruder's way.
//!
//! Cells are taken to be one metre wide.

use super::floor::{Cell, Distances, Floor};
use crate::world::{Grid, Level, Patrol, Placement, Point};

/// On a larger map the level keeps within this walk of the middle, so that episodes stay short enough to tune.
const REACH: f64 = 80.0;
/// The floor area that the default profile suits, in square metres.
const USUAL_AREA: f64 = 2500.0;
/// An errand shorter than this gets a second goal, if there is a good place for one.
const LONG_ERRAND: f64 = 90.0;
/// At the usual scale, the next three in metres: the length of errand that each guard watches.
const GUARD_SPACING: f64 = 32.0;
/// How far a patrol strays from where it crosses the intruder's way.
const PATROL_REACH: f64 = 14.0;
/// How far patrols keep from the start, so that nobody is caught before moving.
const SAFE_DISTANCE: f64 = 14.0;
const MAX_GUARDS: f64 = 6.0;
/// Room for a start, a goal and a guard.
const MIN_AREA: usize = 3;

pub struct Plan {
    pub level: Level,
    /// How large the level is next to one that the default profile suits, as a factor on lengths.
    pub scale: f64,
    /// The shortest walk through all the goals, in metres.
    pub errand: f64,
    /// The cells that the level was planned on.
    pub area: usize,
}

/// The walk from one stop of the errand to the next.
struct Leg {
    ends: [Cell; 2],
    /// From each end.
    distances: [Distances; 2],
    length: f64,
}

/// `None` if the grid has too little floor.
pub fn plan(name: &str, grid: &Grid) -> Option<Plan> {
    let floor = Floor::largest(grid, REACH).filter(|floor| floor.area() >= MIN_AREA)?;
    let scale = ((floor.area() as f64 / USUAL_AREA).sqrt().clamp(0.3, 2.0) * 10.0).round() / 10.0;
    let legs = errand(&floor);
    let length = legs.iter().map(|leg| leg.length).sum::<f64>();

    let mut level = Level::new(name, grid.clone());
    level.starts = vec![point(legs[0].ends[0])];
    level.goals = legs.iter().map(|leg| point(leg.ends[1])).collect();
    let count = (length / (GUARD_SPACING * scale.max(0.6))).round().clamp(1.0, MAX_GUARDS) as u32;
    let along = |guard| length * (f64::from(guard) + 0.7) / (f64::from(count) + 0.2);
    level.guards = (0..count).map(|guard| patrol(&floor, &legs, along(guard), scale)).collect();
    Some(Plan { level, scale, errand: length, area: floor.area() })
}

/// From one far end of the floor to the other, and then to the corner that is furthest from both.
fn errand(floor: &Floor) -> Vec<Leg> {
    let furthest = |from: Cell| {
        let distances = floor.distances(from);
        floor.best(|cell| if cell == from { f64::MIN } else { distances[&cell] })
    };
    let start = furthest(floor.middle);
    let first = Leg::new(floor, start, furthest(start));
    let remoteness = |cell| first.distances[0][&cell].min(first.distances[1][&cell]).min(first.detour(cell));
    let corner = floor.best(remoteness);
    if first.length >= LONG_ERRAND || remoteness(corner) < (first.length / 4.0).max(5.0) {
        return vec![first];
    }
    let second = Leg::new(floor, first.ends[1], corner);
    vec![first, second]
}

/// A patrol that meets the errand `along` metres from its start, and leaves it for long enough to slip past.
fn patrol(floor: &Floor, legs: &[Leg], along: f64, scale: f64) -> Placement {
    let crossing = crossing(floor, legs, along);
    let from_crossing = floor.distances(crossing);
    let from_start = &legs[0].distances[0];
    let safe = (SAFE_DISTANCE * scale).min(from_start[&crossing]);
    let stop = |score: &dyn Fn(Cell) -> f64| {
        let allowed = |cell| from_crossing[&cell] <= PATROL_REACH * scale && from_start[&cell] >= safe;
        floor.best(|cell| if allowed(cell) { score(cell) } else { f64::MIN })
    };

    let off_the_way = |cell| legs.iter().map(|leg| leg.detour(cell)).fold(f64::INFINITY, f64::min);
    let aside = stop(&|cell| from_crossing[&cell] + off_the_way(cell));
    let from_aside = floor.distances(aside);
    let spread = |cell| from_crossing[&cell].min(from_aside[&cell]);
    let third = stop(&|cell| spread(cell) + off_the_way(cell) / 4.0);

    let mut route = vec![crossing, aside];
    route.extend((spread(third) >= 3.0).then_some(third));
    route.dedup();
    let mut guard = Placement::new(route.into_iter().map(point).collect());
    guard.patrol = if guard.route.len() == 2 { Patrol::PingPong } else { Patrol::Loop };
    guard
}

/// The cell that the intruder passes `along` metres into its errand.
fn crossing(floor: &Floor, legs: &[Leg], along: f64) -> Cell {
    let leg = &legs[0];
    if along > leg.length && legs.len() > 1 {
        return crossing(floor, &legs[1..], along - leg.length);
    }
    // Many grid paths tie in the open, and the one nearest the straight line is the one that is walked.
    let [from, to] = leg.ends.map(|cell| glam::Vec2::from(point(cell)));
    let straight = from.lerp(to, (along / leg.length) as f32);
    floor.best(|cell| {
        let off_line = f64::from(straight.distance(point(cell).into()));
        let miss = leg.detour(cell) + (leg.distances[0][&cell] - along).abs() + off_line / 10.0;
        if leg.ends.contains(&cell) { f64::MIN } else { -miss }
    })
}

impl Leg {
    fn new(floor: &Floor, from: Cell, to: Cell) -> Self {
        let distances = [from, to].map(|end| floor.distances(end));
        Self { ends: [from, to], length: distances[0][&to], distances }
    }

    /// How much longer the leg is by way of `cell`.
    fn detour(&self, cell: Cell) -> f64 {
        self.distances[0][&cell] + self.distances[1][&cell] - self.length
    }
}

fn point((column, row): Cell) -> Point {
    [column as f32, row as f32]
}

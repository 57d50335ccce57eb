//! Keeping a draft's start out of its guards' sight.

use std::collections::BTreeSet;

use glam::Vec2;

use super::floor::{Cell, point};
use crate::world::{BakedLevel, Grid, Level, Patrol, Placement, Point, Route};

/// The top of the bounds that a new experiment gives `sight.detection_radius`, as a factor on where it starts.
const MOST_GROWTH: f64 = 18.0 / 11.0;
/// Of more places than this, an even sample is tried.
const MOST_TRIED: usize = 20_000;

/// Guards turn and sweep their gaze, so they are taken to see in every direction.
pub struct GuardSightLines {
    level: BakedLevel,
    /// How far the first profile sees, in metres.
    radius: f64,
}

impl GuardSightLines {
    /// `anywhere` is a cell of floor.
    pub fn new(level: &Level, anywhere: Cell, radius: f64) -> Self {
        let mut level = level.clone();
        (level.starts, level.goals) = (vec![point(anywhere)], vec![point(anywhere)]);
        Self { level: BakedLevel::new(level), radius }
    }

    /// The best of the scored cells that `is_hidden` from as far as tuning may let a guard see, if that costs little.
    /// Otherwise the best that is hidden from as far as it sees to begin with. Scores are in metres, the best first.
    pub fn choose(&self, ranked: &[(f64, Cell)], is_hidden: impl Fn(Cell, f64) -> bool) -> Option<Cell> {
        let (best, far) = (ranked.first()?.0, self.radius * MOST_GROWTH);
        let find = |least: f64, range| {
            let tried = ranked.iter().take_while(|(score, _)| *score >= least).map(|&(_, cell)| cell);
            tried.step_by(ranked.len().div_ceil(MOST_TRIED)).find(|&cell| is_hidden(cell, range))
        };
        find(best - far, far).or_else(|| find(f64::NEG_INFINITY, self.radius))
    }

    /// Whether someone on any of the `lookouts` has a clear line of at most `range` metres to any of the `places`.
    pub fn sees(&self, lookouts: &[Point], places: &[Point], range: f64) -> bool {
        // Half a cell more, since guards also stand between the lookouts.
        let cells = (range / f64::from(self.level.level().cell_size)) as f32 + 0.5;
        let sees =
            |from: Point, to: Point| Vec2::from(from).distance(to.into()) <= cells && self.level.has_line(from, to);
        places.iter().any(|&place| lookouts.iter().any(|&lookout| sees(lookout, place)))
    }

    /// Whether a guard that walks through `stops` sees any of the `places`.
    pub fn sees_on_the_way(&self, stops: &[Point], places: &[Point], range: f64) -> bool {
        let walk = |leg: &[Point]| self.level.route(leg[0], leg[1]).map(|route| along(&route)).unwrap_or_default();
        self.sees(stops, places, range) || stops.windows(2).any(|leg| self.sees(&walk(leg), places, range))
    }

    /// Places all along the patrols of the guards that the level came with.
    pub fn lookouts(&self) -> Vec<Point> {
        let guards = self.level.level().guards.iter().enumerate();
        let patrol = |(index, guard): (usize, &Placement)| {
            self.level.patrol_route(index).map_or_else(|| guard.route.clone(), |route| along(&route))
        };
        let mut seen = BTreeSet::new();
        guards.flat_map(patrol).filter(|at| seen.insert(Grid::cell_of(at.map(|along| 2.0 * along)))).collect()
    }

    /// Whether a start of `level`, which has the same map, is in sight of a guard with the first profile.
    pub fn exposes(&self, level: &Level) -> bool {
        let is_seen = |guard: &Placement| {
            let back = guard.route.first().filter(|_| guard.patrol == Patrol::Loop);
            self.sees_on_the_way(
                &guard.route.iter().chain(back).copied().collect::<Vec<_>>(),
                &level.starts,
                self.radius,
            )
        };
        level.guards.iter().any(is_seen)
    }
}

/// Points at most half a cell apart.
fn along(route: &Route) -> Vec<Point> {
    let between = |ends: &[Point]| {
        let [from, to] = [ends[0], ends[1]].map(Vec2::from);
        let steps = (2.0 * from.distance(to)).ceil().max(1.0);
        (0..=steps as u32).map(move |step| from.lerp(to, step as f32 / steps).into())
    };
    route.walks().flat_map(|walk| walk.windows(2).flat_map(between)).collect()
}

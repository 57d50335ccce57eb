//! What makes a route one that a designer could have drawn.

use glam::Vec2;

use crate::world::{BakedLevel, Grid, Level, Patrol, PlacedGuard, Point, Terrain};

// In metres. The first three shrink on a map whose longer side is under `FULL_SIZE`.
/// A route keeps this far from a start or a checkpoint that it has in view, and this far from a goal.
const FROM_STARTS: f32 = 6.0;
const FROM_GOALS: f32 = 3.0;
const BETWEEN_STOPS: f32 = 4.0;
const FULL_SIZE: f32 = 30.0;
/// Behind a wall, this is enough.
const FROM_HIDDEN: f32 = 2.0;
const FROM_WALLS: f32 = 0.45;
const LONGEST: f32 = 70.0;
/// A guard that is given a facing has at least this much floor before it.
const VIEW: f32 = 3.0;
/// A route is tangled where it passes within `NEAR` of a part of itself that is over `APART` along it. That takes in
/// crossings, spurs, and turns sharper than about 40 degrees.
const NEAR: f32 = 1.0;
const APART: f32 = 3.0;
const SAMPLE: f32 = 0.5;

/// The rules on one whole level.
#[derive(Debug, Clone, Copy)]
pub struct RouteRules<'a> {
    /// Any section of the level.
    baked: &'a BakedLevel,
    pub level: &'a Level,
    scale: f32,
}

/// How far a route breaks each rule.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Faults {
    tangled: usize,
    off_limits: usize,
    /// Metres by which it comes too near a start, and a goal.
    near_ends: [f32; 2],
    crowded_stops: usize,
    facing_walls: usize,
    /// Metres beyond the longest.
    too_long: f32,
}

impl Faults {
    /// A designer may break a rule, and a change to that route must then break it no further.
    pub fn is_within(&self, drawn: &Self) -> bool {
        self.tangled <= drawn.tangled
            && self.off_limits <= drawn.off_limits
            && (0..2).all(|end| self.near_ends[end] <= drawn.near_ends[end])
            && self.crowded_stops <= drawn.crowded_stops
            && self.facing_walls <= drawn.facing_walls
            && self.too_long <= 1.25 * drawn.too_long
    }
}

impl<'a> RouteRules<'a> {
    pub fn new(baked: &'a BakedLevel) -> Self {
        let level = baked.level().whole();
        let side = level.grid.width().max(level.grid.height()) as f32 * level.cell_size;
        Self { baked, level, scale: (side / FULL_SIZE).min(1.0) }
    }

    pub fn metres(&self, one: Point, other: Point) -> f32 {
        Vec2::from(one).distance(other.into()) * self.level.cell_size
    }

    /// Whether a stop may be put on a cell, whatever the rest of the route.
    pub fn is_place(&self, point: Point) -> bool {
        let is_doorway = || self.level.doors.iter().any(|door| door.at.contains(&point));
        !self.is_by_wall(point, FROM_WALLS)
            && !self.terrain(point).is_opaque()
            && !is_doorway()
            && !self.is_off_limits(point)
            && self.nearness(point) == [0.0; 2]
    }

    /// Whether a cell that cannot be walked on comes within some metres of a point, along a row, a column or a diagonal.
    pub fn is_by_wall(&self, [column, row]: Point, metres: f32) -> bool {
        let reach = (metres / self.level.cell_size + 0.5) as i32;
        let ways = (-1..=1).flat_map(|across| (-1..=1).map(move |down| (across as f32, down as f32)));
        let mut cells =
            ways.flat_map(|(x, y)| (0..=reach).map(move |far| [column + x * far as f32, row + y * far as f32]));
        cells.any(|cell| !self.terrain(cell).is_walkable())
    }

    /// Whether the intruder could get to a point, so that a guard there belongs to the level.
    pub fn is_in_play(&self, point: Point) -> bool {
        self.level.starts.iter().any(|&start| self.baked.route(start, point).is_ok())
    }

    pub fn can_walk(&self, from: Point, to: Point) -> bool {
        self.baked.guard_route(&[from, to]).is_some()
    }

    pub fn has_view(&self, from: Point, degrees: f32) -> bool {
        let ahead = Vec2::from_angle(degrees.to_radians()) * VIEW * self.scale / self.level.cell_size;
        self.baked.has_line(from, (Vec2::from(from) + ahead).into())
    }

    /// `None` if the guard cannot walk it.
    pub fn faults(&self, guard: &PlacedGuard) -> Option<Faults> {
        let stops: Vec<Point> = guard.stops.iter().map(|stop| stop.at).collect();
        let is_loop = guard.patrol == Patrol::Loop && stops.len() > 2;
        let there = self.samples(&[&stops[..], &stops[..usize::from(is_loop)]].concat())?;
        let back = if is_loop { Vec::new() } else { self.samples(&stops.iter().rev().copied().collect::<Vec<_>>())? };
        let walked = || there.iter().chain(&back).chain(&stops).copied();
        let crowds = |(index, &one): (usize, &Point)| {
            stops[..index].iter().filter(|&&other| self.metres(one, other) < BETWEEN_STOPS * self.scale).count()
        };
        let facings =
            guard.stops.iter().filter_map(|stop| Some((stop.at, stop.facing.or((stops.len() == 1).then_some(0.0))?)));
        let deeper = |most: [f32; 2], here: [f32; 2]| [0, 1].map(|end| most[end].max(here[end]));
        Some(Faults {
            tangled: if guard.patrol == Patrol::Wander { 0 } else { self.tangles(&there, is_loop) },
            off_limits: walked().filter(|&point| self.is_off_limits(point)).count(),
            near_ends: walked().map(|point| self.nearness(point)).fold([0.0; 2], deeper),
            crowded_stops: stops.iter().enumerate().map(crowds).sum(),
            facing_walls: facings.filter(|&(at, degrees)| !self.has_view(at, degrees)).count(),
            too_long: ((there.len() + back.len()) as f32 * SAMPLE - LONGEST).max(0.0),
        })
    }

    fn terrain(&self, point: Point) -> Terrain {
        let (column, row) = Grid::cell_of(point);
        self.level.grid.at(column, row)
    }

    fn is_off_limits(&self, point: Point) -> bool {
        self.level.off_limits.iter().any(|area| area.holds(point))
    }

    /// The metres by which a point is too near a start or a checkpoint, and a goal.
    fn nearness(&self, point: Point) -> [f32; 2] {
        let Level { starts, checkpoints, goals, .. } = self.level;
        let short_of = |clearance: f32, &end: &Point| {
            let (metres, clearance) = (self.metres(point, end), clearance * self.scale);
            let is_hidden = (FROM_HIDDEN..clearance).contains(&metres) && !self.baked.has_line(point, end);
            if is_hidden { 0.0 } else { clearance - metres }
        };
        [
            starts.iter().chain(checkpoints).map(|end| short_of(FROM_STARTS, end)).fold(0.0, f32::max),
            goals.iter().map(|end| short_of(FROM_GOALS, end)).fold(0.0, f32::max),
        ]
    }

    /// Points `SAMPLE` apart along a guard's way through some stops.
    fn samples(&self, stops: &[Point]) -> Option<Vec<Point>> {
        let (route, mut samples, mut to_go) = (self.baked.guard_route(stops)?, Vec::new(), 0.0);
        for leg in route.walks().flat_map(|walk| walk.windows(2)) {
            let length = self.metres(leg[0], leg[1]);
            while to_go < length {
                samples.push(Vec2::from(leg[0]).lerp(leg[1].into(), to_go / length).into());
                to_go += SAMPLE;
            }
            to_go -= length;
        }
        Some(samples)
    }

    fn tangles(&self, samples: &[Point], is_loop: bool) -> usize {
        let apart = (APART / SAMPLE) as usize + 1;
        let is_tangled = |&(index, &one): &(usize, &Point)| {
            let end = if is_loop { (samples.len() + index + 1).saturating_sub(apart) } else { usize::MAX };
            let mut later = samples.iter().take(end).skip(index + apart);
            later.any(|&other| self.metres(one, other) < NEAR && self.baked.has_line(one, other))
        };
        samples.iter().enumerate().filter(is_tangled).count()
    }
}

//! A first draft of a level on any map: an errand across it, and patrols that cross the intruder's way.

use glam::Vec2;

use super::floor::{Cell, Floor, Surroundings, middle};
use crate::world::{Grid, Level, Patrol, Placement, Point};

/// The start and goals keep within this walk of the middle, so that a large map's episodes are short enough to tune.
const REACH: f64 = 70.0;
/// How far apart the stops of an errand that the map gives are measured to be, at most, and how many of them are.
const GIVEN_REACH: f64 = 400.0;
const MAX_GIVEN_STOPS: usize = 9;
/// Wider cells are planned on as if they were this wide, so that a patrol still spans several.
const MAX_CELL_SIZE: f64 = 4.0;
/// Room for a start, a goal and a guard.
const MIN_AREA: usize = 3;
/// The floor area that the default profile suits, in square metres.
const USUAL_AREA: f64 = 2500.0;
/// An errand shorter than this gets a second goal, if there is a good place for one.
const LONG_ERRAND: f64 = 80.0;
/// The length of errand that each guard watches.
const GUARD_SPACING: f64 = 35.0;
const MAX_GUARDS: f64 = 5.0;
/// How far a patrol strays from where it crosses the intruder's way, at the usual scale.
const PATROL_REACH: f64 = 14.0;
/// How far guards' stops keep from the start at the usual scale, so that nobody is caught before moving.
const START_MARGIN: f64 = 14.0;
/// The same for goals, which a waiting guard would block.
const GOAL_MARGIN: f64 = 6.0;

pub struct Plan {
    pub level: Level,
    /// How large the level is next to one that the default profile suits, as a factor on lengths.
    pub scale: f64,
    /// The shortest walk through all the goals, in metres.
    pub errand: f64,
    /// The number of cells that the level was planned on.
    pub area: usize,
}

/// Adds whichever of a start and goals `level` lacks, and guards if asked. `None` if there is too little floor.
pub fn plan(mut level: Level, add_guards: bool) -> Option<Plan> {
    let grid = level.grid.clone();
    let floor = Floor { grid: &grid, cell_size: f64::from(level.cell_size).min(MAX_CELL_SIZE) };
    let given: Vec<Cell> = level.starts.iter().take(1).chain(&level.goals).map(|&point| Grid::cell_of(point)).collect();
    let first_stop = || level.guards.iter().find_map(|guard| guard.route.first()).map(|&point| Grid::cell_of(point));
    let centre = given.first().copied().or_else(first_stop).or_else(|| middle(&grid))?;
    let field = Some(Surroundings::new(floor, centre, REACH)).filter(|field| field.area() >= MIN_AREA)?;
    let square_metres = field.area() as f64 * floor.cell_size * floor.cell_size;
    let scale = ((square_metres / USUAL_AREA).sqrt().clamp(0.3, 2.0) * 10.0).round() / 10.0;

    let far_end = || field.best(|cell| field.distance(cell));
    let errand = match (level.starts.is_empty(), level.goals.is_empty()) {
        (true, true) => Errand::across(&field, scale),
        (true, false) => Errand::through(floor, [far_end()].into_iter().chain(given), scale),
        (false, true) => Errand::through(floor, [centre, far_end()], scale),
        (false, false) => Errand::through(floor, given, scale),
    };
    let length = errand.legs().map(Leg::length).sum::<f64>();
    let stops: Vec<Point> = errand.stops.iter().map(|stop| point(stop.centre)).collect();
    if level.starts.is_empty() {
        level.starts = stops[..1].to_vec();
    }
    if level.goals.is_empty() {
        level.goals = stops[1..].to_vec();
    }
    if add_guards {
        let count = (length / GUARD_SPACING).round().clamp(1.0, MAX_GUARDS);
        // Evenly spaced, with a longer gap after the start than before the last goal.
        let along = |guard: u32| length * (f64::from(guard) + 0.7) / (count + 0.2);
        level.guards = (0..count as u32).map(|guard| errand.patrol(errand.crossing(along(guard)))).collect();
    }
    let stretch = f64::from(level.cell_size) / floor.cell_size;
    Some(Plan { level, scale, errand: length * stretch, area: field.area() })
}

struct Errand<'a> {
    /// The start, and then the goals.
    stops: Vec<Surroundings<'a>>,
    scale: f64,
}

impl<'a> Errand<'a> {
    /// From one far end of the field to the other, and then perhaps to the corner that is furthest from that way.
    fn across(field: &Surroundings<'a>, scale: f64) -> Self {
        // Wide enough to hold the whole field from anywhere in it, with the patrols that stray beyond.
        let around = |cell| Surroundings::new(field.floor, cell, 2.0 * REACH + 2.0 * PATROL_REACH);
        let start = around(field.best(|cell| field.distance(cell)));
        let goal = around(field.best(|cell| if cell == start.centre { f64::MIN } else { start.distance(cell) }));

        let leg = Leg(&start, &goal);
        let remoteness = |cell| start.distance(cell).min(goal.distance(cell)).min(leg.detour(cell));
        let corner = field.best(remoteness);
        let goes_on = leg.length() < LONG_ERRAND && remoteness(corner) >= (leg.length() / 4.0).max(5.0);
        Self { stops: [start, goal].into_iter().chain(goes_on.then(|| around(corner))).collect(), scale }
    }

    fn through(floor: Floor<'a>, stops: impl IntoIterator<Item = Cell>, scale: f64) -> Self {
        let stops = stops.into_iter().take(MAX_GIVEN_STOPS);
        Self { stops: stops.map(|cell| Surroundings::new(floor, cell, GIVEN_REACH)).collect(), scale }
    }

    fn legs(&self) -> impl Iterator<Item = Leg<'_>> {
        self.stops.windows(2).map(|ends| Leg(&ends[0], &ends[1]))
    }

    /// A place for a guard on the intruder's way, about `along` metres from the start.
    fn crossing(&self, mut along: f64) -> Cell {
        let mut leg = Leg(&self.stops[0], &self.stops[1]);
        for next in self.legs().skip(1) {
            if along > leg.length() {
                (along, leg) = (along - leg.length(), next);
            }
        }
        // Many grid paths tie in the open, and the one nearest the straight line is the one that is walked.
        let [from, to] = [leg.0, leg.1].map(|end| Vec2::from(point(end.centre)));
        let straight = from.lerp(to, (along / leg.length().max(f64::MIN_POSITIVE)) as f32);
        leg.0.best(|cell| {
            let off_line = f64::from(straight.distance(point(cell).into())) * leg.0.floor.cell_size;
            -(leg.detour(cell) + (leg.0.distance(cell) - along).abs() + off_line / 10.0 + self.crowding(cell))
        })
    }

    /// A patrol that stops at `crossing`, and leaves the intruder's way for long enough to slip past.
    fn patrol(&self, crossing: Cell) -> Placement {
        let reach = PATROL_REACH * self.scale.clamp(0.6, 1.2);
        let near = Surroundings::new(self.stops[0].floor, crossing, reach);
        let off_the_way = |cell| self.legs().map(|leg| leg.detour(cell)).fold(reach, f64::min);
        let aside = near.best(|cell| near.distance(cell) + off_the_way(cell) - self.crowding(cell));

        let from_aside = Surroundings::new(near.floor, aside, reach);
        let spread = |cell| near.distance(cell).min(from_aside.distance(cell));
        let third = near.best(|cell| spread(cell) + off_the_way(cell) / 4.0 - self.crowding(cell));

        let makes_a_loop = spread(third) >= reach / 3.0;
        let stops = [crossing, aside].into_iter().chain(makes_a_loop.then_some(third));
        let mut guard = Placement::new(stops.map(point).collect());
        guard.patrol = if makes_a_loop { Patrol::Loop } else { Patrol::PingPong };
        guard
    }

    /// The cost of a guard's stop for being near the start or a goal. It is no ban, which a tiny map could not keep.
    fn crowding(&self, cell: Cell) -> f64 {
        let margins = std::iter::once(START_MARGIN).chain(std::iter::repeat(GOAL_MARGIN));
        self.stops
            .iter()
            .zip(margins)
            .map(|(stop, margin)| 4.0 * (margin * self.scale - stop.distance(cell)).max(0.0))
            .sum()
    }
}

/// The walk from one stop of the errand to the next.
#[derive(Clone, Copy)]
struct Leg<'a>(&'a Surroundings<'a>, &'a Surroundings<'a>);

impl Leg<'_> {
    fn length(self) -> f64 {
        self.0.distance(self.1.centre)
    }

    /// How much longer the walk is by way of `cell`.
    fn detour(self, cell: Cell) -> f64 {
        self.0.distance(cell) + self.1.distance(cell) - self.length()
    }
}

fn point((column, row): Cell) -> Point {
    [column as f32, row as f32]
}

//! A first draft of a level on any map: a route across it, and patrols that cross the intruder's way.

use glam::Vec2;

use super::floor::{Cell, Surroundings, WalkGrid, largest_region, middle, point};
use super::interior::interior;
use super::sight::GuardSightLines;
use crate::brain::Profile;
use crate::input::LevelDraft;
use crate::world::{BakedLevel, Grid, Level, Patrol, Placement, Point};

/// The start and goals keep within this walk of the middle, so that a large map's episodes are short enough to tune.
const REACH: f64 = 70.0;
/// How far apart the stops of a route that the map gives are measured to be, at most, and how many of them are.
const GIVEN_REACH: f64 = 400.0;
const MAX_GIVEN_STOPS: usize = 9;
/// Wider cells are planned on as if they were this wide, so that a patrol still spans several.
const MAX_CELL_SIZE: f64 = 4.0;
/// Room for a start, a goal and a guard.
const MIN_AREA: usize = 3;
/// The floor area that the default profile suits, in square metres.
const USUAL_AREA: f64 = 2500.0;
/// A route shorter than this gets a second goal, if there is a good place for one.
const LONG_ROUTE: f64 = 80.0;
/// The length of route that each guard watches.
const GUARD_SPACING: f64 = 35.0;
const MAX_GUARDS: f64 = 5.0;
/// How far a patrol strays from where it crosses the intruder's way, at the usual scale.
const PATROL_REACH: f64 = 14.0;
/// How far guards' stops keep from the start at the usual scale, so that nobody is caught before moving.
const START_MARGIN: f64 = 14.0;
/// The same for goals, which a waiting guard would block.
const GOAL_MARGIN: f64 = 6.0;

pub struct DraftLayout {
    pub level: Level,
    /// How large the level is next to one that the default profile suits, as a factor on lengths.
    pub scale: f64,
    /// The shortest walk through all the goals, in metres.
    pub route_length: f64,
    /// The number of cells that the level was planned on.
    pub area: usize,
    /// The cells of floor around the walls, which were not used.
    pub outside: usize,
    /// Whether nothing on the map said which of several floors to use, and the largest is under half of them.
    pub is_split: bool,
    /// Whether the start or the guards were made up, and a guard can see a start all the same.
    pub is_exposed: bool,
}

/// Adds whichever of a start and goals the draft lacks, and guards if it says nothing of them. `sight_radius` is how
/// far guards see, in metres, if that is not left to the level's size. `None` if there is too little floor.
pub fn lay_out(draft: &LevelDraft, sight_radius: Option<f64>) -> Option<DraftLayout> {
    let (mut level, add_guards, grid) = (draft.level.clone(), !draft.has_guards(), &draft.level.grid);
    let cell_size = f64::from(level.cell_size).min(MAX_CELL_SIZE);
    // The draft is planned on the grid, and so only as far as the first link.
    let (goals, linked_length) = match way_over_links(&level) {
        Some((entrance, length)) => (vec![entrance], Some(length)),
        None => (level.goals.clone(), None),
    };
    let given: Vec<Cell> = level.starts.iter().take(1).chain(&goals).map(|&point| Grid::cell_of(point)).collect();
    let is_given = !level.starts.is_empty() && !level.goals.is_empty();
    let is_inside = |inside: &Grid| given.iter().any(|&(column, row)| inside.at(column, row).is_walkable());
    let interior =
        interior(grid, cell_size, draft.frame.has_open_edge()).filter(|inside| !is_given || is_inside(inside));
    let first_stop = || {
        let stops = || level.guards.iter().filter_map(|guard| guard.route.first()).map(|&point| Grid::cell_of(point));
        let is_inside = |&(column, row): &Cell| interior.as_ref().unwrap_or(grid).at(column, row).is_walkable();
        stops().find(is_inside).or_else(|| stops().next())
    };
    let anchor = given.first().copied().or_else(first_stop);
    let surroundings_in = |inside| {
        let surroundings =
            Surroundings::new(WalkGrid { grid, inside, cell_size }, anchor.or_else(|| middle(inside))?, REACH);
        (surroundings.area() >= MIN_AREA).then_some(surroundings)
    };
    let surroundings = interior.as_ref().and_then(surroundings_in).or_else(|| surroundings_in(grid))?;
    let (floor, centre) = (surroundings.floor, surroundings.centre);
    let square_metres = surroundings.area() as f64 * cell_size * cell_size;
    let scale = ((square_metres / USUAL_AREA).sqrt().clamp(0.3, 2.0) * 10.0).round() / 10.0;

    let radius = sight_radius.unwrap_or(Profile::default().sight.detection_radius * scale);
    let sight = (add_guards || level.starts.is_empty()).then(|| GuardSightLines::new(&level, centre, radius));
    let far_end = || surroundings.best(|cell| surroundings.distance(cell));
    let start = || sight.as_ref().and_then(|sight| hidden_start(&surroundings, sight, &given)).unwrap_or_else(far_end);
    let objectives = match (level.starts.is_empty(), level.goals.is_empty()) {
        (true, true) => DraftObjectives::across(&surroundings, start(), scale),
        (true, false) => DraftObjectives::through(floor, [start()].into_iter().chain(given.iter().copied()), scale),
        (false, true) => DraftObjectives::through(floor, [centre, far_end()], scale),
        (false, false) => DraftObjectives::through(floor, given.iter().copied(), scale),
    };
    let length = objectives.legs().map(DraftLeg::length).sum::<f64>();
    let stops: Vec<Point> = objectives.stops.iter().map(|stop| point(stop.centre)).collect();
    if level.starts.is_empty() {
        level.starts = stops[..1].to_vec();
    }
    if level.goals.is_empty() {
        level.goals = stops[1..].to_vec();
    }
    if let Some(sight) = sight.as_ref().filter(|_| add_guards) {
        let count = (length / GUARD_SPACING).round().clamp(1.0, MAX_GUARDS);
        // Evenly spaced, with a longer gap after the start than before the last goal.
        let along = |guard: u32| length * (f64::from(guard) + 0.7) / (count + 0.2);
        let patrol =
            |guard| objectives.patrol(objectives.crossing(along(guard), sight, &level.starts), sight, &level.starts);
        level.guards = (0..count as u32).map(patrol).collect();
    }
    let stretch = f64::from(level.cell_size) / floor.cell_size;
    let is_made_up = sight.is_some() || !is_given;
    Some(DraftLayout {
        scale,
        route_length: linked_length.unwrap_or(length * stretch),
        area: surroundings.area(),
        outside: if is_made_up { grid.walkable() - floor.inside.walkable() } else { 0 },
        is_split: anchor.is_none() && 2 * largest_region(floor.inside).len() < floor.inside.walkable(),
        is_exposed: sight.is_some_and(|sight| sight.exposes(&level)),
        level,
    })
}

/// If the quickest way through a level's own start and goals crosses a link: where it first does, and its metres.
fn way_over_links(level: &Level) -> Option<(Point, f64)> {
    let mut level = Some(level).filter(|level| !level.links.is_empty())?.clone();
    level.starts.truncate(1);
    level.settle().ok()?;
    let routes = BakedLevel::new(level).quickest_way();
    let entrance = routes.iter().find_map(|route| Some(route.points[route.link_exits.first()? - 1]))?;
    Some((entrance, routes.iter().map(|route| f64::from(route.length)).sum()))
}

/// A far end of the surroundings that the level's own guards cannot see, and that leaves a walk to its own `goals`.
fn hidden_start(surroundings: &Surroundings, sight: &GuardSightLines, goals: &[Cell]) -> Option<Cell> {
    let (mut ranked, lookouts) = (surroundings.ranked(|cell| surroundings.distance(cell)), sight.lookouts());
    let least = if goals.is_empty() { 0.0 } else { surroundings.distance(surroundings.first_of(&ranked)) / 3.0 };
    ranked.retain(|&(_, cell)| surroundings.distance(cell) >= least && !goals.contains(&cell));
    sight.choose(&ranked, |cell, range| !sight.sees(&lookouts, &[point(cell)], range))
}

struct DraftObjectives<'a> {
    /// The start, and then the goals.
    stops: Vec<Surroundings<'a>>,
    scale: f64,
}

impl<'a> DraftObjectives<'a> {
    /// From the start to the far end of the surroundings, and then perhaps to the corner that is furthest from that way.
    fn across(surroundings: &Surroundings<'a>, start: Cell, scale: f64) -> Self {
        // Wide enough to hold the whole surroundings from anywhere in it, with the patrols that stray beyond.
        let around = |cell| Surroundings::new(surroundings.floor, cell, 2.0 * REACH + 2.0 * PATROL_REACH);
        let start = around(start);
        let goal = around(surroundings.best(|cell| if cell == start.centre { f64::MIN } else { start.distance(cell) }));

        let leg = DraftLeg { from: &start, to: &goal };
        let remoteness = |cell| start.distance(cell).min(goal.distance(cell)).min(leg.detour(cell));
        let corner = surroundings.best(remoteness);
        let goes_on = leg.length() < LONG_ROUTE && remoteness(corner) >= (leg.length() / 4.0).max(5.0);
        Self { stops: [start, goal].into_iter().chain(goes_on.then(|| around(corner))).collect(), scale }
    }

    fn through(floor: WalkGrid<'a>, stops: impl IntoIterator<Item = Cell>, scale: f64) -> Self {
        let stops = stops.into_iter().take(MAX_GIVEN_STOPS);
        Self { stops: stops.map(|cell| Surroundings::new(floor, cell, GIVEN_REACH)).collect(), scale }
    }

    fn legs(&self) -> impl Iterator<Item = DraftLeg<'_>> {
        self.stops.windows(2).map(|ends| DraftLeg { from: &ends[0], to: &ends[1] })
    }

    /// A place for a guard on the intruder's way, about `along` metres from the start and out of sight of it.
    fn crossing(&self, mut along: f64, sight: &GuardSightLines, starts: &[Point]) -> Cell {
        let mut leg = DraftLeg { from: &self.stops[0], to: &self.stops[1] };
        for next in self.legs().skip(1) {
            if along > leg.length() {
                (along, leg) = (along - leg.length(), next);
            }
        }
        // Many grid paths tie in the open, and the one nearest the straight line is the one that is walked.
        let [from, to] = [leg.from, leg.to].map(|end| Vec2::from(point(end.centre)));
        let straight = from.lerp(to, (along / leg.length().max(f64::MIN_POSITIVE)) as f32);
        let mut ranked = leg.from.ranked(|cell| {
            let off_line = f64::from(straight.distance(point(cell).into())) * leg.from.floor.cell_size;
            -(leg.detour(cell) + (leg.from.distance(cell) - along).abs() + off_line / 10.0 + self.crowding(cell))
        });
        let best = leg.from.first_of(&ranked);
        let is_on_the_way = |cell| self.legs().any(|leg| leg.detour(cell) <= self.patrol_reach());
        ranked.retain(|&(_, cell)| is_on_the_way(cell) && self.stops.iter().all(|stop| stop.centre != cell));
        sight.choose(&ranked, |cell, range| !sight.sees(&[point(cell)], starts, range)).unwrap_or(best)
    }

    fn patrol_reach(&self) -> f64 {
        PATROL_REACH * self.scale.clamp(0.6, 1.2)
    }

    /// A patrol that stops at `crossing`, and leaves the intruder's way for long enough to slip past.
    fn patrol(&self, crossing: Cell, sight: &GuardSightLines, starts: &[Point]) -> Placement {
        let reach = self.patrol_reach();
        let near = Surroundings::new(self.stops[0].floor, crossing, reach);
        let off_the_way = |cell| self.legs().map(|leg| leg.detour(cell)).fold(reach, f64::min);
        let is_hidden = |stops: [Cell; 3], range| !sight.sees_on_the_way(&stops.map(point), starts, range);
        let ranked = near.ranked(|cell| near.distance(cell) + off_the_way(cell) - self.crowding(cell));
        let aside = sight.choose(&ranked, |cell, range| is_hidden([crossing, cell, crossing], range));
        let aside = aside.unwrap_or_else(|| near.first_of(&ranked));

        let from_aside = Surroundings::new(near.floor, aside, reach);
        let spread = |cell| near.distance(cell).min(from_aside.distance(cell));
        let ranked = near.ranked(|cell| spread(cell) + off_the_way(cell) / 4.0 - self.crowding(cell));
        let third = sight.choose(&ranked, |cell, range| is_hidden([aside, cell, crossing], range));
        let third = third.filter(|&cell| spread(cell) >= reach / 3.0);

        let stops = [crossing, aside].into_iter().chain(third);
        let mut guard = Placement::new(stops.map(point).collect());
        guard.patrol = if third.is_some() { Patrol::Loop } else { Patrol::PingPong };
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

/// The walk from one stop of the route to the next.
#[derive(Clone, Copy)]
struct DraftLeg<'a> {
    from: &'a Surroundings<'a>,
    to: &'a Surroundings<'a>,
}

impl DraftLeg<'_> {
    fn length(self) -> f64 {
        self.from.distance(self.to.centre)
    }

    /// How much longer the walk is by way of `cell`.
    fn detour(self, cell: Cell) -> f64 {
        self.from.distance(cell) + self.to.distance(cell) - self.length()
    }
}

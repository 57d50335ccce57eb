//! Checks that everyone can get to where a level sends them.

use std::collections::{BTreeMap, BTreeSet};

use super::error::{LevelError, LevelPart, refuse, refuse_at, show};
use super::grid::{Grid, Point};
use super::layout::{Level, Patrol, Placement};
use super::link::Who;

type NamedPoint = (LevelPart, Point);

/// Where guards, or intruders, can get to on foot and by links.
struct Reachability<'a> {
    grid: &'a Grid,
    regions: &'a [u32],
    /// The regions that each link leads from and to.
    crossings: Vec<(usize, usize)>,
}

impl Level {
    /// Every point must already be on the floor.
    pub(super) fn check_routes(&self) -> Result<(), LevelError> {
        let regions = self.grid.regions();
        let [intruders, guards] = [Who::Intruders, Who::Guards].map(|party| Reachability::new(self, &regions, party));

        let goal = |index| (LevelPart::Goal(index), self.goals[index]);
        for (index, &start) in self.starts.iter().enumerate() {
            intruders.check((LevelPart::Start(index), start), goal(0))?;
        }
        (1..self.goals.len()).try_for_each(|index| intruders.check(goal(index - 1), goal(index)))?;
        let starts = (0..).map(LevelPart::Start).zip(self.starts.iter().copied());
        let checkpoints: Vec<NamedPoint> =
            (0..).map(LevelPart::Checkpoint).zip(self.checkpoints.iter().copied()).collect();
        if let (Some(&first), Some(&last)) = (checkpoints.first(), checkpoints.last()) {
            starts.clone().try_for_each(|start| intruders.check(start, first))?;
            checkpoints.windows(2).try_for_each(|pair| intruders.check(pair[0], pair[1]))?;
            intruders.check(last, goal(self.goals.len() - 1))?;
        }
        self.check_doorways(starts.chain(checkpoints).chain((0..self.goals.len()).map(goal)))?;
        self.check_itinerary()?;

        let places: Vec<Point> = self.network.waypoints.iter().map(|&(_, at)| at).collect();
        let waypoint = |index: usize| (LevelPart::Waypoint(index), places[index]);
        let mut steps = Vec::new();
        for (edge, from, to) in self.network.steps() {
            let blame = |error| LevelError { part: LevelPart::Edge(edge), ..error };
            guards.check(waypoint(from), waypoint(to)).map_err(blame)?;
            steps.push((from, to));
        }

        for (index, placement) in self.guards.iter().enumerate() {
            let stop = |stop| (LevelPart::Stop(index, stop), placement.route[stop]);
            // A wanderer can go between any two of its points if it can go round them all.
            let patrol = if placement.patrol == Patrol::Wander { Patrol::Loop } else { placement.patrol };
            for (from, to) in patrol.legs(placement.route.len()) {
                match placement {
                    Placement { algorithm: Some(_), .. } => self.check_on_network(&steps, stop(from), stop(to))?,
                    _ => guards.check(stop(from), stop(to))?,
                }
            }
        }
        Ok(())
    }

    /// Nobody can start, finish or come out of a link inside a shut door.
    fn check_doorways(&self, objectives: impl Iterator<Item = NamedPoint>) -> Result<(), LevelError> {
        let doorways: BTreeMap<(i32, i32), usize> =
            self.doors.iter().zip(0..).flat_map(|(door, index)| door.cells().map(move |cell| (cell, index))).collect();
        let keys = self.doors.iter().zip(0..).filter_map(|(door, index)| Some((LevelPart::Key(index), door.key?)));
        let links = self.links.iter().zip((0..).map(LevelPart::Link));
        for (part, point) in
            objectives.chain(keys).chain(links.flat_map(|(link, part)| [(part, link.from), (part, link.to)]))
        {
            if let Some(&door) = doorways.get(&Grid::cell_of(point)) {
                return refuse_at(part, point, &format!("is inside {}", LevelPart::Door(door)), "move it to one side");
            }
        }
        for (door, index) in self.doors.iter().zip(0..) {
            if let Some(other) = door.cells().map(|cell| doorways[&cell]).find(|&other| other != index) {
                let problem = format_args!("shares a cell with {}", LevelPart::Door(index));
                return refuse(LevelPart::Door(other), problem, "move or remove one of them");
            }
        }
        Ok(())
    }

    fn check_itinerary(&self) -> Result<(), LevelError> {
        let Err([goals, checkpoints]) = self.itinerary() else { return Ok(()) };
        let (part, point) = match self.checkpoints.get(checkpoints) {
            Some(&point) => (LevelPart::Checkpoint(checkpoints), point),
            None => (LevelPart::Goal(goals), self.goals[goals]),
        };
        if self.locked_doors() == 0 {
            return refuse_at(
                part,
                point,
                "cannot be reached in its turn",
                "list the checkpoints in the order of play",
            );
        }
        let help = "move the key to where the intruder can get to it from every start, or open another way";
        refuse_at(part, point, "lies beyond a locked door whose key cannot be fetched first", help)
    }

    fn check_on_network(&self, steps: &[(usize, usize)], from: NamedPoint, to: NamedPoint) -> Result<(), LevelError> {
        let waypoint = |(part, point): NamedPoint| match self.network.at(point) {
            Some(index) => Ok(index),
            None => refuse(part, "is not a waypoint", "a guard on the network stops only at its waypoints; name one"),
        };
        let (start, end) = (waypoint(from)?, waypoint(to)?);
        if leads(steps, start, end) {
            return Ok(());
        }
        let [start, end] = [start, end].map(|index| &self.network.waypoints[index].0);
        let (part, _) = to;
        refuse(part, format_args!("is `{end}`, which no edges lead to from `{start}`"), "add an edge to the network")
    }
}

impl<'a> Reachability<'a> {
    fn new(level: &'a Level, regions: &'a [u32], party: Who) -> Self {
        let mut reach = Self { grid: &level.grid, regions, crossings: Vec::new() };
        let crossings = level.links.iter().flat_map(|link| link.directions(party));
        reach.crossings = crossings.map(|(entry, exit)| (reach.region(entry), reach.region(exit))).collect();
        reach
    }

    fn region(&self, point: Point) -> usize {
        let (column, row) = Grid::cell_of(point);
        self.regions[self.grid.index(column, row)] as usize
    }

    fn check(&self, (from_part, from): NamedPoint, (to_part, to): NamedPoint) -> Result<(), LevelError> {
        if leads(&self.crossings, self.region(from), self.region(to)) {
            return Ok(());
        }
        let problem = format!("cannot be reached from {from_part} at {}", show(from));
        refuse_at(to_part, to, &problem, "move one of them, or open a way between them; a diagonal gap is not one")
    }
}

/// Whether one-way steps lead from one node to another.
fn leads(steps: &[(usize, usize)], from: usize, to: usize) -> bool {
    let (mut reached, mut pending) = (BTreeSet::from([from]), vec![from]);
    while let Some(node) = pending.pop().filter(|_| !reached.contains(&to)) {
        pending.extend(steps.iter().filter_map(|&(start, end)| (start == node && reached.insert(end)).then_some(end)));
    }
    reached.contains(&to)
}

//! A free route, which no patrol ever senses: A* with lazy edge checks, outside the area that the guards sense.

use glam::Vec2;
use serde::Serialize;

use super::gaits::Gaits;
use super::graph::Graph;
use super::sensed_area::SensedArea;
use super::timed_route::{TimedRoute, start_of};
use crate::world::episode::{Ending, Episode, Frame, Setup};
use crate::world::intruder::Intruder;
use crate::world::level::{DoorSet, Point};
use crate::world::nav::{DirectedLink, DoorState, Ground, Queue};

/// A line is tested at points at most this many metres apart.
const SAMPLE: f32 = 0.2;
/// No corner is cut by a line that passes more vertices than this.
const LONGEST_CUT: usize = 48;
/// The episodes in which a route must go unsensed.
const CONFIRMATIONS: usize = 12;
/// Marks a vertex whose gaits are not known yet.
const UNKNOWN: u8 = u8::MAX;

/// A route through all the goals that no undisturbed guard senses, whatever the moment.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct FreeRoute {
    /// Metres walked.
    pub length: f32,
    /// Seconds that it takes, at the fastest gaits that nobody could hear.
    pub time: f32,
    /// Its start, each turning point, and its end.
    pub points: Vec<Point>,
    /// The indices of the points that are reached across a link, and not on foot.
    pub link_exits: Vec<usize>,
    /// The index of its start among the level's.
    #[serde(skip)]
    start: usize,
    #[serde(skip)]
    intruder: Intruder,
}

impl FreeRoute {
    /// An intruder that plays it.
    pub fn intruder(&self) -> &Intruder {
        &self.intruder
    }

    /// Whether the episode of a seed begins where it does.
    pub fn suits(&self, setup: &Setup, seed: u64) -> bool {
        start_of(setup, seed) == self.start
    }

    fn is_confirmed(&self, setup: &Setup) -> bool {
        // These are other episodes than those that the sensed area was drawn from.
        (1 << 32..).filter(|&seed| self.suits(setup, seed)).take(CONFIRMATIONS).all(|seed| {
            let mut is_sensed = false;
            let mut watch =
                |frame: &Frame| is_sensed |= frame.guards.iter().any(|guard| guard.sees || guard.awareness > 0.0);
            let outcome = Episode::new(setup, &self.intruder, seed).run(&mut watch);
            outcome.ending == Ending::Ghost && outcome.noticed_at.is_none() && !is_sensed
        })
    }
}

/// A vertex of a route, and how it is reached from the one before.
#[derive(Debug, Clone, Copy)]
struct RouteVertex {
    vertex: u32,
    by: By,
}

#[derive(Debug, Clone, Copy)]
enum By {
    Gait(usize),
    Link(DirectedLink),
}

/// An entry of the open list: a vertex, and one way to reach it.
#[derive(Clone, Copy)]
struct OpenEntry {
    vertex: u32,
    from: u32,
    /// Time steps from the start.
    steps: f32,
    link: Option<DirectedLink>,
}

struct Finder<'a> {
    graph: &'a Graph,
    ground: &'a Ground,
    gaits: &'a Gaits,
    sensed_area: SensedArea<'a>,
    /// For each vertex, a bit for each gait that is free there.
    free: Vec<u8>,
    /// The time limit, in steps.
    limit: u32,
}

pub(super) fn find(graph: &Graph, setup: &Setup) -> Option<FreeRoute> {
    let gaits = &Gaits::new(&setup.player, &setup.sim);
    let (ground, sensed_area) = (&setup.level.map.ground, SensedArea::new(setup, gaits));
    let limit = setup.sim.tick_limit() / gaits.ticks_per_step;
    let mut finder = Finder { graph, ground, gaits, sensed_area, free: vec![UNKNOWN; graph.count()], limit };
    let route = finder.whole_route()?;
    if route.is_confirmed(setup) {
        return Some(route);
    }
    // It may have been seen through a door that it opened.
    (finder.sensed_area.opened, finder.free) = (ground.doors.every(), vec![UNKNOWN; graph.count()]);
    (!ground.doors.is_empty()).then(|| finder.whole_route()).flatten().filter(|route| route.is_confirmed(setup))
}

impl Finder<'_> {
    fn whole_route(&mut self) -> Option<FreeRoute> {
        let graph = self.graph;
        if graph.goals.iter().any(|&goal| self.free_at(goal) == 0) {
            return None;
        }
        let onward =
            (1..graph.goals.len()).map(|goal| self.leg(&graph.goals[goal - 1..goal], goal).map(|(_, hops)| hops));
        let onward: Vec<Vec<RouteVertex>> = onward.collect::<Option<_>>()?;
        let (start, first) = self.leg(&graph.starts, 0)?;
        Some(self.route(start, &[first, onward.concat()].concat()))
    }

    fn free_at(&mut self, vertex: u32) -> u8 {
        if self.free[vertex as usize] == UNKNOWN {
            self.free[vertex as usize] = self.sensed_area.free_gaits(self.gaits, self.graph.at(vertex));
        }
        self.free[vertex as usize]
    }

    /// The fastest gait that is free all along a line.
    fn gait_along(&mut self, from: u32, to: u32) -> Option<usize> {
        let mut free = self.free_at(from) & self.free_at(to);
        let (from, to) = (self.graph.at(from), self.graph.at(to));
        let parts = (from.distance(to) / SAMPLE).ceil();
        for part in 1..parts as u32 {
            if free != 0 {
                free &= self.sensed_area.free_gaits(self.gaits, from.lerp(to, part as f32 / parts));
            }
        }
        (free != 0).then(|| free.trailing_zeros() as usize)
    }

    fn steps(&self, from: u32, to: u32, gait: usize) -> f32 {
        let (from, to) = (self.graph.at(from), self.graph.at(to));
        let at_doors = DoorState::default().delay(&self.ground.doors, from, to) / self.gaits.seconds;
        self.ground.walk_cost(from, to) / self.gaits.strides[gait].length + at_doors
    }

    /// The quickest free route from any of some vertices to a goal, with the vertex that it starts from.
    fn leg(&mut self, sources: &[u32], goal: usize) -> Option<(u32, Vec<RouteVertex>)> {
        let (graph, ground, fastest) = (self.graph, self.ground, self.gaits.strides[0].length);
        // A line is tested only once its entry is the best, since that costs far more than testing its ends.
        let mut entries: Vec<OpenEntry> = Vec::new();
        let (mut open, mut came_from) = (Queue::default(), vec![u32::MAX; graph.count()]);
        let mut best_steps = vec![f32::INFINITY; graph.count()];
        let limit = self.limit as f32;
        let push = |entries: &mut Vec<_>, open: &mut Queue, entry: OpenEntry| {
            let total = entry.steps + graph.distance(ground, entry.vertex, goal) / fastest;
            if total <= limit {
                open.push(total, entries.len() as u32);
                entries.push(entry);
            }
        };
        for &source in sources {
            if self.free_at(source) != 0 {
                push(&mut entries, &mut open, OpenEntry { vertex: source, from: source, steps: 0.0, link: None });
            }
        }
        while came_from[graph.goals[goal] as usize] == u32::MAX {
            let (_, index) = open.pop()?;
            let OpenEntry { vertex, from, steps, link } = entries[index as usize];
            if came_from[vertex as usize] != u32::MAX || (link.is_none() && self.gait_along(from, vertex).is_none()) {
                best_steps[vertex as usize] = f32::INFINITY;
                continue;
            }
            came_from[vertex as usize] = index;
            for to in graph.neighbours(vertex, false).filter(|&to| came_from[to as usize] == u32::MAX) {
                let is_barred = graph.is_barred(ground, graph.locked[goal], vertex, to);
                let free = if is_barred { 0 } else { self.free_at(vertex) & self.free_at(to) };
                let tentative = (free != 0).then(|| steps + self.steps(vertex, to, free.trailing_zeros() as usize));
                // A second best is kept, in case the best's line is watched.
                if let Some(tentative) = tentative.filter(|&tentative| tentative < best_steps[to as usize] + 0.1) {
                    best_steps[to as usize] = best_steps[to as usize].min(tentative);
                    push(&mut entries, &mut open, OpenEntry { vertex: to, from: vertex, steps: tentative, link: None });
                }
            }
            for (_, link) in graph.links_from(vertex) {
                if self.free_at(link.exit) != 0 {
                    let steps = steps + self.gaits.steps(link.directed.cost.time) as f32;
                    push(
                        &mut entries,
                        &mut open,
                        OpenEntry { vertex: link.exit, from: vertex, steps, link: Some(link.directed) },
                    );
                }
            }
        }
        let (mut hops, mut vertex) = (Vec::new(), graph.goals[goal]);
        loop {
            let OpenEntry { from, link, .. } = entries[came_from[vertex as usize] as usize];
            if from == vertex {
                hops.reverse();
                return Some((vertex, self.straighten(graph.locked[goal], vertex, &hops)));
            }
            let by = link.map(By::Link).or_else(|| self.gait_along(from, vertex).map(By::Gait))?;
            hops.push(RouteVertex { vertex, by });
            vertex = from;
        }
    }

    /// Cuts each corner that can be cut at no cost in time.
    fn straighten(&mut self, locked: DoorSet, mut from: u32, mut hops: &[RouteVertex]) -> Vec<RouteVertex> {
        let mut straight = Vec::new();
        while let Some(&first) = hops.first() {
            let (mut best, mut replaced, mut steps, mut last) = (first, 1, 0.0, from);
            for (hop, count) in hops.iter().take(LONGEST_CUT).zip(1..) {
                let By::Gait(gait) = hop.by else { break };
                steps += self.steps(std::mem::replace(&mut last, hop.vertex), hop.vertex, gait);
                let is_free = self.ground.is_free_of(locked, self.graph.at(from), self.graph.at(hop.vertex));
                let cut = if is_free { self.gait_along(from, hop.vertex) } else { None };
                match cut.filter(|&gait| self.steps(from, hop.vertex, gait) <= steps + 0.01) {
                    Some(gait) => (best, replaced) = (RouteVertex { vertex: hop.vertex, by: By::Gait(gait) }, count),
                    None => break,
                }
            }
            straight.push(best);
            (from, hops) = (best.vertex, &hops[replaced..]);
        }
        straight
    }

    fn route(&self, start: u32, hops: &[RouteVertex]) -> FreeRoute {
        let mut places: Vec<Vec2> = vec![self.graph.at(start)];
        let (mut timed, mut length, mut link_exits) = (TimedRoute::new(places[0], self.gaits), 0.0, Vec::new());
        let (doors, mut shut) = (&self.ground.doors, !0);
        for (index, hop) in hops.iter().enumerate() {
            let at = self.graph.at(hop.vertex);
            match hop.by {
                By::Link(directed) => {
                    timed.cross(self.gaits, directed);
                    link_exits.push(places.len());
                }
                By::Gait(gait) => {
                    length += places[index].distance(at);
                    while let Some((door, share)) = doors.first_met(shut, places[index], at, 1.25 * doors.reach) {
                        timed.extend(places[index].lerp(at, share));
                        timed.finish(self.ground, self.gaits.strides[gait], self.limit);
                        timed.open(self.gaits, self.ground, door);
                        shut &= !(1 << door);
                    }
                    timed.extend(at);
                    // A step that ran on past a goal might end outside its radius.
                    let runs_on =
                        matches!(hops.get(index + 1), Some(&RouteVertex { by: By::Gait(next), .. }) if next == gait);
                    if !runs_on || self.graph.goals.contains(&hop.vertex) {
                        timed.finish(self.ground, self.gaits.strides[gait], self.limit);
                    }
                }
            }
            places.push(at);
        }
        let starts = self.graph.starts.iter().map(|&start| self.graph.at(start));
        FreeRoute {
            length,
            time: timed.duration() as f32 * self.gaits.seconds,
            points: places.iter().map(|&at| self.ground.point(at)).collect(),
            link_exits,
            start: starts.take_while(|&at| at != places[0]).count(),
            intruder: timed.into_intruder(),
        }
    }
}

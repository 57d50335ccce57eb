//! The order in which an intruder makes for a level's goals, checkpoints and keys.
//!
//! Goals keep their order, and so do checkpoints. Dijkstra's algorithm finds the shortest way to merge the two, with
//! the keys that are needed or that save distance.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use super::distances::{Distances, WALKING_SPEED};
use super::door::{DoorSet, members};
use super::grid::{Grid, Point};
use super::layout::Level;

/// In metres. A key is left alone unless it saves this much, so that none is fetched merely for lying on the way.
const KEY_COST: f32 = 1.0;

/// A place that the intruder makes for.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Objective {
    pub at: Point,
    pub kind: ObjectiveKind,
    /// The doors that are still locked on the way there.
    pub locked: DoorSet,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum ObjectiveKind {
    Goal,
    Checkpoint,
    /// The key to these doors.
    Key(DoorSet),
}

/// Where a way through the level has got to.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Progress {
    goals: usize,
    checkpoints: usize,
    locked: DoorSet,
    /// An index into the places; `None` at the starts.
    place: Option<usize>,
}

/// The goals, the checkpoints, the keys and the locked doors, in that order, with the distances between them.
struct Places<'a> {
    level: &'a Level,
    keys: Vec<(Point, DoorSet)>,
    doors: Vec<usize>,
    /// From each place that has been left so far, to every place.
    distances: BTreeMap<Option<usize>, Vec<f32>>,
}

impl Level {
    /// The objectives from first to last. If no key opens the way, the error is the furthest that the intruder gets:
    /// the counts of the goals and of the checkpoints that it can reach.
    pub(in crate::world) fn itinerary(&self) -> Result<Vec<Objective>, [usize; 2]> {
        if let Some(section) = &self.section {
            return Ok(section.itinerary.clone());
        }
        if self.locked_doors() == 0 && (self.checkpoints.is_empty() || self.goals.len() <= 1) {
            let objective = |kind| move |&at: &Point| Objective { at, kind, locked: 0 };
            let checkpoints = self.checkpoints.iter().map(objective(ObjectiveKind::Checkpoint));
            return Ok(checkpoints.chain(self.goals.iter().map(objective(ObjectiveKind::Goal))).collect());
        }
        let doors = members(self.locked_doors()).collect();
        Places { level: self, keys: self.keys(), doors, distances: BTreeMap::new() }.shortest_way()
    }
}

impl Places<'_> {
    fn shortest_way(&mut self) -> Result<Vec<Objective>, [usize; 2]> {
        let start = Progress { goals: 0, checkpoints: 0, locked: self.level.locked_doors(), place: None };
        let (mut open, mut came_from) = (BinaryHeap::from([Reverse((0, start, start))]), BTreeMap::new());
        while let Some(Reverse((bits, now, before))) = open.pop() {
            if came_from.contains_key(&now) {
                continue;
            }
            came_from.insert(now, before);
            if now.goals == self.level.goals.len() {
                let way = std::iter::successors(Some(now), |now| now.place.map(|_| came_from[now]));
                let mut objectives: Vec<_> = way.filter_map(|now| self.objective(came_from[&now], now)).collect();
                objectives.reverse();
                return Ok(objectives);
            }
            for (next, toll) in self.moves(now) {
                let metres = f32::from_bits(bits) + self.distance(now.place, next.place) + toll;
                open.extend(metres.is_finite().then_some(Reverse((metres.to_bits(), next, now))));
            }
        }
        let furthest = came_from.keys().map(|reached| [reached.goals, reached.checkpoints]);
        Err(furthest.max_by_key(|[goals, checkpoints]| goals + checkpoints).unwrap_or_default())
    }

    /// Each place that it could make for next, and what that costs besides the walk.
    fn moves(&self, now: Progress) -> Vec<(Progress, f32)> {
        let (goals, checkpoints) = (self.level.goals.len(), self.level.checkpoints.len());
        let mut moves = Vec::new();
        if now.goals + 1 < goals || now.checkpoints == checkpoints {
            moves.push((Progress { goals: now.goals + 1, place: Some(now.goals), ..now }, 0.0));
        }
        if now.checkpoints < checkpoints {
            moves.push((
                Progress { checkpoints: now.checkpoints + 1, place: Some(goals + now.checkpoints), ..now },
                0.0,
            ));
        }
        let mut places = (goals + checkpoints..).map(Some);
        for (&(_, doors), place) in self.keys.iter().zip(&mut places) {
            moves.extend(
                (now.locked & doors != 0).then_some((Progress { locked: now.locked & !doors, place, ..now }, KEY_COST)),
            );
        }
        for (&door, place) in self.doors.iter().zip(places) {
            let toll = self.level.doors[door].time * WALKING_SPEED;
            moves.extend((now.locked >> door & 1 == 0).then_some((Progress { place, ..now }, toll)));
        }
        moves
    }

    /// What a move achieves, unless it only passes a door.
    fn objective(&self, before: Progress, now: Progress) -> Option<Objective> {
        let kind = match () {
            () if now.goals > before.goals => ObjectiveKind::Goal,
            () if now.checkpoints > before.checkpoints => ObjectiveKind::Checkpoint,
            () if now.locked != before.locked => ObjectiveKind::Key(before.locked & !now.locked),
            () => return None,
        };
        Some(Objective { at: self.points().nth(now.place?)?[0], kind, locked: before.locked })
    }

    /// The points that each place takes up.
    fn points(&self) -> impl Iterator<Item = &[Point]> {
        let single = self.level.goals.iter().chain(&self.level.checkpoints).chain(self.keys.iter().map(|(at, _)| at));
        single.map(std::slice::from_ref).chain(self.doors.iter().map(|&door| &self.level.doors[door].at[..]))
    }

    /// With no locked door passed between them. From the starts it is the furthest's, so that the way suits them all.
    fn distance(&mut self, from: Option<usize>, to: Option<usize>) -> f32 {
        if !self.distances.contains_key(&from) {
            let level = self.level;
            let row = |sources: &[Point]| -> Vec<f32> {
                let locked = level.doors_where(|door| door.key.is_some() && door.at != sources);
                let distances = Distances::new(level, sources.iter().map(|&point| Grid::cell_of(point)), locked);
                self.points().map(|points| distances.to(points)).collect()
            };
            let furthest = |one: Vec<f32>, other: Vec<f32>| one.iter().zip(other).map(|(a, b)| a.max(b)).collect();
            let found = match from.and_then(|from| self.points().nth(from)) {
                Some(sources) => row(sources),
                None => level.starts.chunks(1).map(row).reduce(furthest).unwrap_or_default(),
            };
            self.distances.insert(from, found);
        }
        to.and_then(|to| self.distances[&from].get(to).copied()).unwrap_or(f32::INFINITY)
    }
}

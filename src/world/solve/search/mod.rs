//! Safe-interval path planning (Phillips and Likhachev, 2011), with the guards' meters as a resource.
//!
//! A state is a vertex and one interval of its timeline. Of two labels in a safe interval, the earlier can wait for the
//! later, so it dominates unless it has fewer goals behind it or has raised a meter more. Time in view is cut into
//! short intervals, which makes the search there A* over a time-expanded graph. Each move is checked step by step
//! against the recorded guards.
//!
//! Unsensed moves are few enough to try them all. Sensed moves are not, so they have their own open list and a bound on
//! their work. That list prefers places that are near the goal and have seldom been tried.

mod intervals;
mod label;
mod moves;

use self::label::{Departure, Interval, IntruderState, Label, LabelAction, NONE};
use super::exposure::{Exposure, Meters};
use super::gaits::Gaits;
use super::graph::Graph;
use super::timed_route::{TimedRoute, slowness};
use super::timeline::Timelines;
use crate::world::episode::GOAL_RADIUS;
use crate::world::nav::Queue;

/// The search begins with its heuristic weighted by this, which finds an easy route soon.
const HEURISTIC_WEIGHT: f32 = 3.0;
/// The search gives up at this many labels or intervals, which keeps it within about 100 MB and a few seconds.
const MAX_LABELS: usize = 600_000;
const MAX_INTERVALS: usize = 3_000_000;

/// For each time step that is checked for sensed moves, this many may be checked for unsensed ones.
const UNSENSED_SHARE: f32 = 2.0;
/// For sensed moves: the metres from the goal that count as much as a full meter, and as one earlier try.
const AWARENESS_METRES: f32 = 30.0;
const TRY_METRES: f32 = 1.0;
/// For sensed moves: the weight of time passed against time to go, which does little more than break ties.
const TIME_WEIGHT: f32 = 0.05;

/// The two kinds of move, as indices.
const UNSENSED: usize = 0;
const SENSED: usize = 1;

/// How a search ended.
pub(super) enum IntervalSearchResult {
    Found(TimedRoute),
    /// No route ends within the recording.
    Exhausted,
    GaveUp,
}

pub(super) struct IntervalSearch<'a> {
    graph: &'a Graph,
    gaits: &'a Gaits,
    exposure: Exposure<'a>,
    timelines: Timelines,
    /// For each vertex, its part of `intervals`; empty until it is needed.
    ranges: Vec<[u32; 2]>,
    intervals: Vec<Interval>,
    labels: Vec<Label>,
    /// For each kind of move.
    open: [Queue; 2],
    /// The kind that is being tried.
    kind: usize,
    /// For each kind, the time steps that have been checked.
    work: [u32; 2],
    /// For each vertex, how often sensed moves have been tried from it.
    tries: Vec<u16>,
    /// The time limit leaves so little to spare that a few percent of a route's length matter.
    is_hurried: bool,
    weight: f32,
    /// For each goal, the distance from it through all later ones.
    beyond: Vec<f32>,
    /// A label that has reached every goal.
    found: Option<u32>,
}

impl<'a> IntervalSearch<'a> {
    pub fn new(graph: &'a Graph, gaits: &'a Gaits, exposure: Exposure<'a>, is_hurried: bool) -> Self {
        let mut beyond = vec![0.0; graph.goals.len()];
        for goal in (1..beyond.len()).rev() {
            beyond[goal - 1] = beyond[goal] + graph.distance(exposure.ground, graph.goals[goal - 1], goal);
        }
        Self {
            graph,
            gaits,
            timelines: Timelines::new(&exposure),
            exposure,
            ranges: vec![[0; 2]; graph.count()],
            intervals: Vec::new(),
            labels: Vec::new(),
            open: Default::default(),
            kind: UNSENSED,
            work: [0; 2],
            tries: vec![0; graph.count()],
            is_hurried,
            weight: HEURISTIC_WEIGHT,
            beyond,
            found: None,
        }
    }

    /// `effort` is the most time steps to check for sensed moves.
    pub fn run(mut self, start: u32, effort: u32) -> IntervalSearchResult {
        let state = IntruderState {
            step: 0,
            at: self.graph.at(start),
            left: 0.0,
            goal: 0,
            opened: 0,
            meters: Meters::default(),
        };
        let (departure, action) = (Departure { halt: None, step: 0 }, LabelAction::Stand);
        self.labels.push(Label::new(NONE, departure, action, start, state, 0.0));
        self.enqueue(0, UNSENSED);
        self.enqueue(0, SENSED);
        let greedy_labels = self.graph.count().min(MAX_LABELS / 2);
        loop {
            let may_be_sensed = self.work[SENSED] < effort;
            let is_due = may_be_sensed && self.work[SENSED] as f32 * UNSENSED_SHARE < self.work[UNSENSED] as f32;
            let kinds: &[usize] =
                if is_due { &[SENSED, UNSENSED] } else { &[UNSENSED, SENSED][..1 + usize::from(may_be_sensed)] };
            let Some((kind, index)) = kinds.iter().find_map(|&kind| Some((kind, self.pop(kind)?))) else {
                let is_exhausted = self.pop(SENSED).is_none();
                return if is_exhausted { IntervalSearchResult::Exhausted } else { IntervalSearchResult::GaveUp };
            };
            self.kind = kind;
            self.expand(index);
            if let Some(found) = self.found {
                return IntervalSearchResult::Found(self.timed_route(found));
            }
            if self.labels.len() > MAX_LABELS || self.intervals.len() > MAX_INTERVALS {
                return IntervalSearchResult::GaveUp;
            }
            // Weighted A* often reaches a state late before it reaches it early, which is costly once most are visited.
            if self.weight > 1.0 && self.labels.len() > greedy_labels {
                self.weight = 1.0;
                let mut open = std::mem::take(&mut self.open[UNSENSED]);
                std::iter::from_fn(|| open.pop()).for_each(|(_, index)| self.enqueue(index, UNSENSED));
            }
        }
    }

    fn pop(&mut self, kind: usize) -> Option<u32> {
        loop {
            let (priority, index) = self.open[kind].pop()?;
            if self.labels[index as usize].pending[kind] == NONE {
                continue;
            }
            // Its vertex may have been tried since it was queued.
            if kind == UNSENSED || self.priority(index, kind) <= priority + 2.0 * TRY_METRES {
                return Some(index);
            }
            self.enqueue(index, kind);
        }
    }

    fn enqueue(&mut self, index: u32, kind: usize) {
        if self.labels[index as usize].pending[kind] != NONE {
            self.open[kind].push(self.priority(index, kind), index);
        }
    }

    fn priority(&self, index: u32, kind: usize) -> f32 {
        let Label { vertex, state, arrival, pending, .. } = &self.labels[index as usize];
        let (time, to_go) = (arrival.max(pending[kind] as f32), self.steps_to_go(*vertex, state.goal));
        if kind == UNSENSED {
            return time + self.weight * to_go;
        }
        let metres = (to_go + time * TIME_WEIGHT) * self.gaits.strides[0].length;
        metres + AWARENESS_METRES * state.meters.highest() + TRY_METRES * f32::from(self.tries[*vertex as usize])
    }

    /// At most the steps from a vertex through the goals that are left, but for the radius within which each counts.
    #[inline]
    fn steps_to_go(&self, vertex: u32, goal: u32) -> f32 {
        let distance = self.graph.distance(self.exposure.ground, vertex, goal as usize) + self.beyond[goal as usize];
        distance / self.gaits.strides[0].length
    }

    /// The last step at which it is worth being at a vertex; negative if there is none.
    #[inline]
    fn deadline(&self, vertex: u32, goal: u32) -> f32 {
        // A goal's radius is saved on the way in and on the way out, and may be slow ground.
        let saved = 4.0 * GOAL_RADIUS * (self.beyond.len() as u32 - goal) as f32 / self.gaits.strides[0].length;
        self.exposure.recording.duration as f32 - (self.steps_to_go(vertex, goal) - saved).max(0.0)
    }

    fn timed_route(&self, last: u32) -> TimedRoute {
        let chain =
            std::iter::successors(self.labels.get(last as usize), |label| self.labels.get(label.parent as usize));
        let mut chain: Vec<&Label> = chain.collect();
        let (gaits, ground) = (self.gaits, self.exposure.ground);
        let mut timed = TimedRoute::new(chain.pop().expect("a label is in its own chain").state.at, gaits);
        for label in chain.into_iter().rev() {
            if let Some(gait) = label.departure.halt {
                timed.advance(gaits.strides[usize::from(gait)].pace, f32::INFINITY);
            }
            timed.wait_until(gaits.still.pace, label.departure.step);
            match label.action {
                LabelAction::Walk { gait } => {
                    let (stride, to) = (gaits.strides[usize::from(gait)], self.graph.at(label.vertex));
                    timed.extend(to);
                    while timed.duration() < label.state.step {
                        timed.advance(stride.pace, stride.length / slowness(ground, timed.position(), to));
                    }
                }
                LabelAction::Cross { link } => timed.cross(gaits, self.graph.links[usize::from(link)].directed),
                LabelAction::Open { door } => timed.open(gaits, ground, door.into()),
                LabelAction::Stand => timed.wait_until(gaits.still.pace, label.state.step),
            }
        }
        timed
    }
}

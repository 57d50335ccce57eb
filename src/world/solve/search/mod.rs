//! Safe-interval path planning (Phillips and Likhachev, 2011), with the guards' meters as a resource.
//!
//! A state is a vertex and one interval of its timeline. Of two labels in a safe interval, the earlier can wait for
//! the later, so it dominates unless it has fewer goals behind it or has stirred the guards more. Time in view is cut
//! into short intervals, which makes the search there A* over a time-expanded graph. Each move is checked step by
//! step against the recorded guards.
//!
//! Moves that nobody senses are few enough to try them all. Those that stir a meter are not, so they have an open list
//! of their own, which puts first the places that are near the goal and little tried, and a bound on its work.

mod intervals;
mod label;
mod moves;

use self::label::{Departure, Interval, IntruderState, Label, LabelAction, NONE};
use super::exposure::{Exposure, Meters};
use super::gaits::Gaits;
use super::graph::Graph;
use super::timeline::Timelines;
use super::way::{Way, slowness};
use crate::world::episode::GOAL_RADIUS;
use crate::world::nav::Queue;

/// The search begins with its heuristic weighted by this, which finds an easy way soon.
const GREED: f32 = 3.0;
/// The search gives up at this many labels or intervals, which keeps it within about 100 MB and a few seconds.
const MAX_LABELS: usize = 600_000;
const MAX_INTERVALS: usize = 3_000_000;

/// For each time step that is checked for moves that stir a meter, this many may be for those that do not.
const CLEAN_SHARE: f32 = 2.0;
/// Among moves that stir a meter: the metres from the goal that count as much as a full meter, and as one earlier try.
const AWARENESS_METRES: f32 = 30.0;
const TRY_METRES: f32 = 1.0;
/// And the weight of the time that has passed against the time to go, which does little more than break ties.
const TIME_WEIGHT: f32 = 0.05;

/// The two kinds of move, as indices.
const CLEAN: usize = 0;
const STIRRING: usize = 1;

/// What a search came to.
pub(super) enum IntervalSearchResult {
    Found(Way),
    /// No way ends within the recording.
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
    /// For each vertex, how often stirring moves have been tried from it.
    tries: Vec<u16>,
    /// The time limit leaves so little to spare that a few percent of a way's length matter.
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
            kind: CLEAN,
            work: [0; 2],
            tries: vec![0; graph.count()],
            is_hurried,
            weight: GREED,
            beyond,
            found: None,
        }
    }

    /// `effort` is the most time steps to check for moves that stir a meter.
    pub fn run(mut self, start: u32, effort: u32) -> IntervalSearchResult {
        let state = IntruderState { step: 0, at: self.graph.at(start), left: 0.0, goal: 0, meters: Meters::default() };
        let (departure, action) = (Departure { halt: None, step: 0 }, LabelAction::Stand);
        let label = Label {
            state,
            vertex: start,
            arrival: 0.0,
            parent: NONE,
            departure,
            action,
            next: NONE,
            can_wait: true,
            pending: [0; 2],
        };
        self.labels.push(label);
        self.enqueue(0, CLEAN);
        self.enqueue(0, STIRRING);
        let greedy_labels = self.graph.count().min(MAX_LABELS / 2);
        loop {
            let may_stir = self.work[STIRRING] < effort;
            let is_due = may_stir && self.work[STIRRING] as f32 * CLEAN_SHARE < self.work[CLEAN] as f32;
            let kinds: &[usize] =
                if is_due { &[STIRRING, CLEAN] } else { &[CLEAN, STIRRING][..1 + usize::from(may_stir)] };
            let Some((kind, index)) = kinds.iter().find_map(|&kind| Some((kind, self.pop(kind)?))) else {
                return if self.pop(STIRRING).is_none() {
                    IntervalSearchResult::Exhausted
                } else {
                    IntervalSearchResult::GaveUp
                };
            };
            self.kind = kind;
            self.expand(index);
            if let Some(found) = self.found {
                return IntervalSearchResult::Found(self.way(found));
            }
            if self.labels.len() > MAX_LABELS || self.intervals.len() > MAX_INTERVALS {
                return IntervalSearchResult::GaveUp;
            }
            // Greed reaches states late before it reaches them early, which is dear once most must be visited.
            if self.weight > 1.0 && self.labels.len() > greedy_labels {
                self.weight = 1.0;
                let mut open = std::mem::take(&mut self.open[CLEAN]);
                std::iter::from_fn(|| open.pop()).for_each(|(_, index)| self.enqueue(index, CLEAN));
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
            if kind == CLEAN || self.priority(index, kind) <= priority + 2.0 * TRY_METRES {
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
        if kind == CLEAN {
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

    fn way(&self, last: u32) -> Way {
        let chain =
            std::iter::successors(self.labels.get(last as usize), |label| self.labels.get(label.parent as usize));
        let mut chain: Vec<&Label> = chain.collect();
        let (gaits, ground) = (self.gaits, self.exposure.ground);
        let mut way = Way::new(chain.pop().expect("a label is in its own chain").state.at, gaits);
        for label in chain.into_iter().rev() {
            if let Some(gait) = label.departure.halt {
                way.advance(gaits.strides[usize::from(gait)].pace, f32::INFINITY);
            }
            way.wait_until(gaits.still.pace, label.departure.step);
            match label.action {
                LabelAction::Walk { gait } => {
                    let (stride, to) = (gaits.strides[usize::from(gait)], self.graph.at(label.vertex));
                    way.extend(to);
                    while way.duration() < label.state.step {
                        way.advance(stride.pace, stride.length / slowness(ground, way.position(), to));
                    }
                }
                LabelAction::Cross { link } => way.cross(gaits, self.graph.links[usize::from(link)].crossing),
                LabelAction::Stand => way.wait_until(gaits.still.pace, label.state.step),
            }
        }
        way
    }
}

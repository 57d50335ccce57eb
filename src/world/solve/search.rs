//! Safe-interval path planning (Phillips and Likhachev, 2011), with the guards' meters as a resource.
//!
//! A state is a vertex and one interval of its timeline. Of two labels in a safe interval, the earlier can wait for
//! the later, so it dominates unless it has fewer goals behind it or has stirred the guards more. Time in view is cut
//! into short intervals, which makes the search there A* over a time-expanded graph. Each move is checked step by
//! step against the recorded guards.
//!
//! Moves that nobody senses are few enough to try them all. Those that stir a meter are not, so they have an open list
//! of their own, which puts first the places that are near the goal and little tried, and a bound on its work.

use glam::Vec2;

use super::exposure::{Exposure, Meters, Motion};
use super::gaits::{Gaits, Stride};
use super::graph::Graph;
use super::timeline::{Danger, Timelines};
use super::way::{Way, slowness};
use crate::world::episode::GOAL_RADIUS;
use crate::world::nav::Queue;

const NONE: u32 = u32::MAX;
/// The search begins with its heuristic weighted by this, which finds an easy way soon.
const GREED: f32 = 3.0;
/// Meters are compared in whole multiples of these, in a safe interval and in one that is seen. A tolerance instead
/// would let a way creep up by it at every move.
const AWARENESS_UNITS: [f32; 2] = [0.15, 0.06];
/// Labels that arrive within this many steps are alike, likewise.
const ALIKE_STEPS: [f32; 2] = [0.25, 1.0];
/// A label's departures are tried for this many steps at a time, since most searches end before they need the rest.
const WINDOW: u32 = 12;
/// In view, a walk turns by no more than the angle with this cosine (53 degrees) at each vertex.
const SHARPEST_TURN: f32 = 0.6;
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
pub(super) enum Searched {
    Found(Way),
    /// No way ends within the recording.
    Exhausted,
    GaveUp,
}

/// The intruder at the end of a time step.
#[derive(Debug, Clone, Copy)]
struct State {
    step: u32,
    at: Vec2,
    /// Metres to the vertex that it is making for. The next step begins with them.
    left: f32,
    /// How many goals it has reached.
    goal: u32,
    meters: Meters,
}

#[derive(Debug, Clone, Copy)]
struct Label {
    state: State,
    vertex: u32,
    /// When it would be at the vertex, in steps.
    arrival: f32,
    parent: u32,
    departure: Departure,
    action: Action,
    /// The next label of its interval.
    next: u32,
    /// For each kind of move, its first departure that has not been tried; `NONE` if all have, or it is dominated.
    pending: [u32; 2],
}

/// How a label's action follows on from its parent.
#[derive(Debug, Clone, Copy)]
struct Departure {
    /// The gait of the step in which it first comes to rest on the parent's vertex, if it does.
    halt: Option<u8>,
    step: u32,
}

#[derive(Debug, Clone, Copy)]
enum Action {
    Walk { gait: u8 },
    Cross { link: u16 },
    Stand,
}

#[derive(Debug, Clone, Copy)]
struct Interval {
    /// The step after its last.
    end: u32,
    /// Its first label.
    labels: u32,
    danger: Danger,
    /// The least that a walk into it has been seen to raise the highest meter by, for each metre.
    cost: f32,
    /// The fastest gait in which it has been walked into unsensed.
    gait: Option<u8>,
}

/// Where and when a label can stand, and leave from later.
#[derive(Debug, Clone, Copy)]
struct Rest {
    state: State,
    halt: Option<u8>,
    /// The last step at which it can leave unseen.
    until: u32,
}

pub(super) struct Search<'a> {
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

impl<'a> Search<'a> {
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
    pub fn run(mut self, start: u32, effort: u32) -> Searched {
        let state = State { step: 0, at: self.graph.at(start), left: 0.0, goal: 0, meters: Meters::default() };
        let (departure, action) = (Departure { halt: None, step: 0 }, Action::Stand);
        let label =
            Label { state, vertex: start, arrival: 0.0, parent: NONE, departure, action, next: NONE, pending: [0; 2] };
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
                return if self.pop(STIRRING).is_none() { Searched::Exhausted } else { Searched::GaveUp };
            };
            self.kind = kind;
            self.expand(index);
            if let Some(found) = self.found {
                return Searched::Found(self.way(found));
            }
            if self.labels.len() > MAX_LABELS || self.intervals.len() > MAX_INTERVALS {
                return Searched::GaveUp;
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

    /// The index of the interval that a vertex is in at a step of the recording.
    #[inline]
    fn interval(&mut self, vertex: u32, step: u32) -> usize {
        if self.ranges[vertex as usize][1] == 0 {
            let first = self.intervals.len() as u32;
            let timeline = self.timelines.of(&self.exposure, self.graph.at(vertex));
            self.intervals.extend(timeline.map(|(end, danger)| Interval {
                end,
                labels: NONE,
                danger,
                cost: f32::NAN,
                gait: None,
            }));
            self.ranges[vertex as usize] = [first, self.intervals.len() as u32];
        }
        let [first, end] = self.ranges[vertex as usize].map(|index| index as usize);
        first + self.intervals[first..end - 1].partition_point(|interval| interval.end <= step)
    }

    fn expand(&mut self, index: u32) {
        let (graph, label) = (self.graph, self.labels[index as usize]);
        let (Label { vertex, state, .. }, kind) = (label, self.kind);
        let pending = std::mem::replace(&mut self.labels[index as usize].pending[kind], NONE);
        let (rest, heading, work) = (self.rest(vertex, state), self.heading(&label), self.work[kind]);
        let mut next = NONE;
        for to in graph.neighbours(vertex, self.is_hurried) {
            let way = graph.at(to) - graph.at(vertex);
            if heading.is_none_or(|heading| heading.dot(way) >= SHARPEST_TURN * way.length()) {
                next = next.min(self.try_walks(index, rest.filter(|_| heading.is_none()), pending, to));
            }
        }
        if kind == STIRRING && self.work[kind] > work {
            self.tries[vertex as usize] = self.tries[vertex as usize].saturating_add(1);
        }
        self.labels[index as usize].pending[kind] = next;
        self.enqueue(index, kind);
        if let Some(rest) = rest.filter(|_| pending == state.step) {
            for (link, _) in graph.links_from(vertex) {
                self.try_crossings(index, rest, link);
            }
            self.try_standing(index, rest);
        }
    }

    /// The way that a label must keep going, if it is walking in view and has not just reached a goal.
    fn heading(&mut self, label: &Label) -> Option<Vec2> {
        let parent = *self.labels.get(label.parent as usize)?;
        let interval = self.interval(label.vertex, label.state.step + u32::from(label.state.left > 0.0));
        let is_bound = matches!(label.action, Action::Walk { .. })
            && self.intervals[interval].danger == Danger::Seen
            && parent.state.goal == label.state.goal;
        let leg = self.graph.at(label.vertex) - self.graph.at(parent.vertex);
        (is_bound && leg.length() > 0.25).then(|| leg.normalize())
    }

    /// Brings a state to a halt on its vertex, by the gait that stirs the guards least.
    fn rest(&mut self, vertex: u32, state: State) -> Option<Rest> {
        let at = self.graph.at(vertex);
        let mut best = (state.left == 0.0).then_some((state, None));
        let needed = state.left * slowness(self.exposure.ground, state.at, at);
        for (gait, &stride) in self.gaits.strides.iter().enumerate().rev().filter(|(_, stride)| stride.length >= needed)
        {
            let least = best.map_or(f32::INFINITY, |(best, _)| best.meters.highest());
            if state.left == 0.0 || least <= state.meters.highest() {
                break;
            }
            let halted = self.step(State { left: 0.0, ..state }, at, stride);
            best = halted
                .filter(|halted| halted.meters.highest() < least)
                .map(|halted| (halted, Some(gait as u8)))
                .or(best);
        }
        let (state, halt) = best?;
        let interval = self.interval(vertex, state.step);
        let Interval { end, danger, .. } = self.intervals[interval];
        Some(Rest { state, halt, until: if danger == Danger::Safe { end - 1 } else { state.step } })
    }

    fn leave(&self, rest: Rest, step: u32) -> (State, Departure) {
        let meters = self.exposure.rested(rest.state.meters, step - rest.state.step);
        (State { step, meters, ..rest.state }, Departure { halt: rest.halt, step })
    }

    /// Walks to a neighbour at each departure of a window that could lead to something new. Returns the first such
    /// departure after the window, or `NONE`.
    fn try_walks(&mut self, parent: u32, rest: Option<Rest>, first: u32, to: u32) -> u32 {
        let Label { vertex, state, .. } = self.labels[parent as usize];
        let length = self.graph.at(vertex).distance(self.graph.at(to));
        let (deadline, is_resumed) = (self.deadline(to, state.goal), first > state.step);
        let (mut next, mut gap, mut interval) = (first, if is_resumed { WINDOW / 3 } else { 1 }, None);
        loop {
            let (state, departure) = match rest {
                _ if next == state.step => (state, Departure { halt: None, step: next }),
                Some(rest) if next <= rest.until && self.found.is_none() => self.leave(rest, next),
                _ => return NONE,
            };
            let steps = (state.left + length) / self.gaits.strides[0].length;
            let (arrival, step) = (next as f32 + steps, next + whole(steps));
            if arrival > deadline {
                return NONE;
            }
            let mut at = interval.unwrap_or_else(|| self.interval(to, step));
            while self.intervals[at].end <= step && at + 1 < self.ranges[to as usize][1] as usize {
                at += 1;
            }
            interval = Some(at);
            let Interval { end, danger, cost, gait, .. } = self.intervals[at];
            let hoped = state.meters.highest() + if danger == Danger::Seen && cost > 0.0 { cost * length } else { 0.0 };
            let is_open = danger == Danger::Safe || danger == Danger::Seen && self.kind == STIRRING && hoped < 1.0;
            // Unless time is short, a moment's gain is worth neither stirring a guard nor a gait that others could not use.
            let likely = match (self.kind, gait) {
                _ if self.is_hurried || danger == Danger::Seen => arrival,
                (STIRRING, _) => arrival + WINDOW as f32,
                (_, gait) => {
                    next as f32 + (state.left + length) / self.gaits.strides[usize::from(gait.unwrap_or(0))].length
                }
            };
            if is_open && !self.is_dominated(at, state.goal, likely, hoped) {
                if next >= first + WINDOW {
                    return next;
                }
                let rise = self.walk_by_each_gait(parent, (state, departure), to) - state.meters.highest();
                let cost = &mut self.intervals[at].cost;
                *cost = cost.min(rise / length.max(0.1));
                if danger == Danger::Safe && rise > 0.0 {
                    (next, gap) = (end.saturating_sub(whole(steps)).clamp(next + 1, next + gap), 2 * gap);
                    continue;
                }
            }
            next = end.saturating_sub(whole(steps)).max(next + 1);
        }
    }

    /// Returns the least that the highest meter came to, which is 1 if every gait is noticed.
    fn walk_by_each_gait(&mut self, parent: u32, (state, departure): (State, Departure), to: u32) -> f32 {
        let leg = [self.labels[parent as usize].vertex, to].map(|vertex| self.graph.at(vertex));
        let mut least = 1.0_f32;
        for (gait, &stride) in self.gaits.strides.iter().enumerate() {
            let Some(after) = self.walk(state, leg, stride) else { continue };
            let arrival = after.step as f32 + after.left / stride.length;
            self.offer(parent, departure, Action::Walk { gait: gait as u8 }, (to, after, arrival));
            least = least.min(after.meters.highest());
            if least <= state.meters.highest() {
                break;
            }
        }
        least
    }

    /// Takes the whole steps that fit between a state and the end of a leg, which begins at the state's vertex.
    fn walk(&mut self, mut state: State, [from, to]: [Vec2; 2], stride: Stride) -> Option<State> {
        let length = from.distance(to);
        state.left += length;
        loop {
            let metres = stride.length / slowness(self.exposure.ground, state.at, to);
            if state.left < metres || state.goal as usize == self.beyond.len() {
                return Some(state);
            }
            let left = state.left - metres;
            let next = match left > length {
                true => from.lerp(state.at, (left - length) / (state.left - length)),
                false => to.lerp(from, left / length.max(f32::MIN_POSITIVE)),
            };
            state = self.step(State { left, ..state }, next, stride)?;
        }
    }

    /// `None` if a guard would react, or time runs out.
    #[inline]
    fn step(&mut self, state: State, to: Vec2, stride: Stride) -> Option<State> {
        if state.step >= self.exposure.recording.duration {
            return None;
        }
        self.work[self.kind] += 1;
        let motion = Motion { step: state.step, from: state.at, to, stride };
        let meters = self.exposure.after(state.meters, motion, self.kind == STIRRING)?;
        let is_reached = |goal: &&u32| {
            let goal = self.graph.at(**goal);
            to.distance_squared(goal) <= 0.99 * GOAL_RADIUS * GOAL_RADIUS && self.exposure.ground.is_open(to, goal)
        };
        let reached = self.graph.goals[state.goal as usize..].iter().take_while(is_reached).count();
        Some(State { step: state.step + 1, at: to, goal: state.goal + reached as u32, meters, ..state })
    }

    fn stand(&mut self, state: State, steps: u32) -> Option<State> {
        (0..steps).try_fold(state, |state, _| self.step(state, state.at, self.gaits.still))
    }

    /// Stays on into the next interval of its vertex.
    fn try_standing(&mut self, parent: u32, rest: Rest) {
        let vertex = self.labels[parent as usize].vertex;
        // Coming to rest can itself reach a goal.
        let is_further = rest.state.goal > self.labels[parent as usize].state.goal;
        let (state, departure) = self.leave(rest, if is_further { rest.state.step } else { rest.until });
        let interval = self.interval(vertex, state.step);
        let steps = if is_further { 0 } else { self.intervals[interval].end - state.step };
        if let Some(after) = self.stand(state, steps) {
            self.offer(parent, departure, Action::Stand, (vertex, after, after.step as f32));
        }
    }

    fn try_crossings(&mut self, parent: u32, rest: Rest, link: usize) {
        let (exit, crossing) = (self.graph.links[link].exit, self.graph.links[link].crossing);
        let steps = self.gaits.steps(crossing.passage.time);
        let last = rest.until.min(self.exposure.recording.duration.saturating_sub(steps));
        for step in rest.state.step..=last {
            let ((state, departure), interval) = (self.leave(rest, step), self.interval(exit, step + steps));
            let is_barred = self.intervals[interval].danger == Danger::Noticed;
            if is_barred || self.is_dominated(interval, state.goal, (step + steps) as f32, state.meters.highest()) {
                continue;
            }
            // The body passes from one end to the other during a step, which is checked at both.
            let halfway = self.gaits.steps(crossing.passage.time / 2.0);
            let Some(before) = self.stand(state, halfway) else { continue };
            let jumped = State { step: before.step - 1, at: crossing.exit, ..before };
            if let Some(after) = self.stand(jumped, steps + 1 - halfway) {
                self.offer(parent, departure, Action::Cross { link: link as u16 }, (exit, after, after.step as f32));
            }
        }
    }

    /// Whether an interval has a label that is as good as this in every way.
    #[inline]
    fn is_dominated(&self, interval: usize, goal: u32, arrival: f32, awareness: f32) -> bool {
        let Interval { labels: mut index, danger, .. } = self.intervals[interval];
        while let Some(label) = self.labels.get(index as usize) {
            if self.dominates(label, danger, (goal, arrival, awareness)) {
                return true;
            }
            index = label.next;
        }
        false
    }

    #[inline]
    fn dominates(&self, label: &Label, danger: Danger, (goal, arrival, awareness): (u32, f32, f32)) -> bool {
        let (meters, is_safe) = (label.state.meters, danger == Danger::Safe);
        let units = |awareness: f32| whole(awareness / AWARENESS_UNITS[usize::from(!is_safe)]);
        let is_as_calm = |meters: Meters| units(meters.highest()) <= units(awareness);
        label.state.goal >= goal
            && label.arrival <= arrival + ALIKE_STEPS[usize::from(!is_safe)]
            && (is_as_calm(meters)
                || is_safe && is_as_calm(self.exposure.rested(meters, (arrival - label.arrival) as u32)))
    }

    /// Adds a label, unless it is too late or dominated.
    fn offer(
        &mut self,
        parent: u32,
        departure: Departure,
        action: Action,
        (vertex, state, arrival): (u32, State, f32),
    ) {
        let mut label =
            Label { state, vertex, arrival, parent, departure, action, next: NONE, pending: [state.step; 2] };
        let index = self.labels.len() as u32;
        if state.goal as usize == self.beyond.len() {
            self.found.get_or_insert(index);
            return self.labels.push(label);
        }
        let at = self.interval(vertex, state.step + u32::from(state.left > 0.0));
        let danger = self.intervals[at].danger;
        if danger == Danger::Noticed
            || arrival > self.deadline(vertex, state.goal)
            || self.is_dominated(at, state.goal, arrival, state.meters.highest())
        {
            return;
        }
        let mut other = self.intervals[at].labels;
        while let Some(&Label { state, arrival, next, .. }) = self.labels.get(other as usize) {
            if self.dominates(&label, danger, (state.goal, arrival, state.meters.highest())) {
                self.labels[other as usize].pending = [NONE; 2];
            } else {
                (self.labels[other as usize].next, label.next) = (label.next, other);
            }
            other = next;
        }
        let interval = &mut self.intervals[at];
        interval.labels = index;
        if let (Action::Walk { gait }, CLEAN) = (action, self.kind) {
            interval.gait = Some(interval.gait.map_or(gait, |fastest| fastest.min(gait)));
        }
        self.labels.push(label);
        self.enqueue(index, STIRRING);
        if danger == Danger::Safe {
            self.enqueue(index, CLEAN);
        }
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
                Action::Walk { gait } => {
                    let (stride, to) = (gaits.strides[usize::from(gait)], self.graph.at(label.vertex));
                    way.extend(to);
                    while way.duration() < label.state.step {
                        way.advance(stride.pace, stride.length / slowness(ground, way.position(), to));
                    }
                }
                Action::Cross { link } => way.cross(gaits, self.graph.links[usize::from(link)].crossing),
                Action::Stand => way.wait_until(gaits.still.pace, label.state.step),
            }
        }
        way
    }
}

/// Rounds up. The processor's own rounding is a call on the baseline x86 target.
#[inline]
fn whole(number: f32) -> u32 {
    (number + 0.9999) as u32
}

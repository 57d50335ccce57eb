//! Expanding a label: its walks, waits and crossings, each checked step by step.

use glam::Vec2;

use super::label::{Departure, Interval, IntruderState, Label, LabelAction, NONE, whole};
use super::{IntervalSearch, SENSED};
use crate::world::episode::GOAL_RADIUS;
use crate::world::level::members;
use crate::world::solve::exposure::IntruderStep;
use crate::world::solve::gaits::Stride;
use crate::world::solve::timed_route::slowness;
use crate::world::solve::timeline::Danger;

/// A label's departures are tried for this many steps at a time, since most searches end before they need the rest.
const WINDOW: u32 = 12;
/// In view, a walk turns by no more than the angle with this cosine (53 degrees) at each vertex.
const SHARPEST_TURN: f32 = 0.6;

/// Where and when a label can stand, and leave from later.
#[derive(Debug, Clone, Copy)]
pub(super) struct Rest {
    state: IntruderState,
    halt: Option<u8>,
    /// The last step at which it can leave unseen.
    until: u32,
}

impl IntervalSearch<'_> {
    pub(super) fn expand(&mut self, index: u32) {
        let (graph, label) = (self.graph, self.labels[index as usize]);
        let (Label { vertex, state, .. }, kind) = (label, self.kind);
        let pending = std::mem::replace(&mut self.labels[index as usize].pending[kind], NONE);
        let (rest, heading, work) = (self.rest(vertex, state), self.heading(&label), self.work[kind]);
        let mut next = NONE;
        let (ground, mut in_the_way) = (self.exposure.ground, 0);
        for to in graph.neighbours(vertex, self.is_hurried) {
            if graph.is_barred(ground, !state.opened, vertex, to) {
                let doors = members(graph.doors_near(vertex) & !state.opened & !graph.locked[state.goal as usize]);
                let bars = doors.filter(|door| graph.is_barred(ground, 1 << door, vertex, to));
                in_the_way = bars.fold(in_the_way, |doors, door| doors | 1 << door);
                continue;
            }
            let offset = graph.at(to) - graph.at(vertex);
            if heading.is_none_or(|heading| heading.dot(offset) >= SHARPEST_TURN * offset.length()) {
                next = next.min(self.try_walks(index, rest.filter(|_| heading.is_none()), pending, to));
            }
        }
        if kind == SENSED && self.work[kind] > work {
            self.tries[vertex as usize] = self.tries[vertex as usize].saturating_add(1);
        }
        self.labels[index as usize].pending[kind] = next;
        self.enqueue(index, kind);
        if let Some(rest) = rest.filter(|_| pending == state.step) {
            for (link, _) in graph.links_from(vertex) {
                self.try_crossings(index, rest, link);
            }
            members(in_the_way).for_each(|door| self.try_opening(index, rest, door));
            self.try_standing(index, rest);
        }
    }

    /// The way that a label must keep going, if it is walking in view and has not just reached a goal.
    fn heading(&mut self, label: &Label) -> Option<Vec2> {
        let parent = *self.labels.get(label.parent as usize)?;
        let interval = self.interval_of(label.vertex, &label.state);
        let is_bound = matches!(label.action, LabelAction::Walk { .. })
            && self.intervals[interval].danger == Danger::Seen
            && parent.state.goal == label.state.goal;
        let leg = self.graph.at(label.vertex) - self.graph.at(parent.vertex);
        (is_bound && leg.length() > 0.25).then(|| leg.normalize())
    }

    /// Brings a state to a halt on its vertex, by the gait that raises the meters least.
    pub(super) fn rest(&mut self, vertex: u32, state: IntruderState) -> Option<Rest> {
        let at = self.graph.at(vertex);
        let mut best = (state.left == 0.0).then_some((state, None));
        let needed = state.left * slowness(self.exposure.ground, state.at, at);
        for (gait, &stride) in self.gaits.strides.iter().enumerate().rev().filter(|(_, stride)| stride.length >= needed)
        {
            let least = best.map_or(f32::INFINITY, |(best, _)| best.meters.highest());
            if state.left == 0.0 || least <= state.meters.highest() {
                break;
            }
            let halted = self.step(IntruderState { left: 0.0, ..state }, at, stride);
            let calmer = halted.filter(|halted| halted.meters.highest() < least);
            best = calmer.map(|halted| (halted, Some(gait as u8))).or(best);
        }
        let (state, halt) = best?;
        let interval = self.interval(vertex, state.step);
        let Interval { end, danger, .. } = self.intervals[interval];
        let is_safe = danger == Danger::Safe && !self.is_by_open_door(vertex, &state);
        Some(Rest { state, halt, until: if is_safe { end - 1 } else { state.step } })
    }

    /// The timelines may take a door to be shut that a state has opened, and then they say nothing of waiting by it.
    pub(super) fn is_by_open_door(&self, vertex: u32, state: &IntruderState) -> bool {
        state.opened & !self.exposure.margin.opened & self.graph.doors_near(vertex) != 0
    }

    fn leave(&self, rest: Rest, step: u32) -> (IntruderState, Departure) {
        let meters = self.exposure.rested(rest.state.meters, step - rest.state.step);
        (IntruderState { step, meters, ..rest.state }, Departure { halt: rest.halt, step })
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
            let at = self.passing(to, at, step);
            let Interval { end, danger, cost, gait, .. } = self.intervals[at];
            let predicted =
                state.meters.highest() + if danger == Danger::Seen && cost > 0.0 { cost * length } else { 0.0 };
            let is_open = danger == Danger::Safe || danger == Danger::Seen && self.kind == SENSED && predicted < 1.0;
            // Unless time is short, a moment's gain is worth neither being sensed nor a gait that others could not use.
            let likely = match (self.kind, gait) {
                _ if self.is_hurried || danger == Danger::Seen => arrival,
                (SENSED, _) => arrival + WINDOW as f32,
                (_, gait) => {
                    next as f32 + (state.left + length) / self.gaits.strides[usize::from(gait.unwrap_or(0))].length
                }
            };
            if is_open && !self.is_dominated(at, state.progress(), likely, predicted) {
                if next >= first + WINDOW {
                    return next;
                }
                let rise = self.walk_by_each_gait(parent, state, departure, to) - state.meters.highest();
                let cost = &mut self.intervals[at].cost;
                *cost = cost.min(rise / length.max(0.1));
                if danger == Danger::Safe && (rise > 0.0 || !self.is_dominated(at, state.progress(), end as f32, 1.0)) {
                    (next, gap) = (end.saturating_sub(whole(steps)).clamp(next + 1, next + gap), 2 * gap);
                    continue;
                }
            }
            next = end.saturating_sub(whole(steps)).max(next + 1);
        }
    }

    /// Returns the least that the highest meter came to, which is 1 if every gait is noticed.
    fn walk_by_each_gait(&mut self, parent: u32, state: IntruderState, departure: Departure, to: u32) -> f32 {
        let leg = [self.labels[parent as usize].vertex, to].map(|vertex| self.graph.at(vertex));
        let mut least = 1.0_f32;
        for (gait, &stride) in self.gaits.strides.iter().enumerate() {
            let Some(after) = self.walk(state, leg, stride) else { continue };
            let arrival = after.step as f32 + after.left / stride.length;
            self.offer(Label::new(parent, departure, LabelAction::Walk { gait: gait as u8 }, to, after, arrival));
            least = least.min(after.meters.highest());
            if least <= state.meters.highest() {
                break;
            }
        }
        least
    }

    /// Takes the whole steps that fit between a state and the end of a leg, which begins at the state's vertex.
    fn walk(&mut self, mut state: IntruderState, [from, to]: [Vec2; 2], stride: Stride) -> Option<IntruderState> {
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
            state = self.step(IntruderState { left, ..state }, next, stride)?;
        }
    }

    /// `None` if a guard would react, or time runs out.
    #[inline]
    fn step(&mut self, state: IntruderState, to: Vec2, stride: Stride) -> Option<IntruderState> {
        if state.step >= self.exposure.recording.duration {
            return None;
        }
        self.work[self.kind] += 1;
        let motion = IntruderStep { step: state.step, from: state.at, to, stride, opened: state.opened };
        let meters = self.exposure.after(state.meters, motion, self.kind == SENSED)?;
        let is_reached = |goal: &&u32| {
            let goal = self.graph.at(**goal);
            to.distance_squared(goal) <= 0.99 * GOAL_RADIUS * GOAL_RADIUS
                && self.exposure.ground.is_open(to, goal)
                && !self.exposure.ground.doors.hide(state.opened, to, goal)
        };
        let reached = self.graph.goals[state.goal as usize..].iter().take_while(is_reached).count();
        Some(IntruderState { step: state.step + 1, at: to, goal: state.goal + reached as u32, meters, ..state })
    }

    fn stand(&mut self, state: IntruderState, steps: u32) -> Option<IntruderState> {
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
            self.offer(Label::new(parent, departure, LabelAction::Stand, vertex, after, after.step as f32));
        }
    }

    /// Opens a door, at moments throughout the time for which it can wait there.
    fn try_opening(&mut self, parent: u32, rest: Rest, door: usize) {
        let (vertex, steps) =
            (self.labels[parent as usize].vertex, self.gaits.steps(self.exposure.ground.doors.time(door)));
        let latest = rest.until.saturating_sub(steps + 1).max(rest.state.step);
        for step in (rest.state.step..=latest).step_by(WINDOW as usize / 2) {
            let (state, departure) = self.leave(rest, step);
            let opened =
                self.stand(state, steps).map(|state| IntruderState { opened: state.opened | 1 << door, ..state });
            if let Some(after) = opened.and_then(|opened| self.stand(opened, 1)) {
                let action = LabelAction::Open { door: door as u8 };
                self.offer(Label::new(parent, departure, action, vertex, after, after.step as f32));
            }
        }
    }

    fn try_crossings(&mut self, parent: u32, rest: Rest, link: usize) {
        let (exit, directed) = (self.graph.links[link].exit, self.graph.links[link].directed);
        let steps = self.gaits.steps(directed.cost.time);
        let last = rest.until.min(self.exposure.recording.duration.saturating_sub(steps));
        for step in rest.state.step..=last {
            let ((state, departure), interval) = (self.leave(rest, step), self.interval(exit, step + steps));
            let is_barred = self.intervals[interval].danger == Danger::Noticed;
            if is_barred || self.is_dominated(interval, state.progress(), (step + steps) as f32, state.meters.highest())
            {
                continue;
            }
            // The body passes from one end to the other during a step, which is checked at both.
            let halfway = self.gaits.steps(directed.cost.time / 2.0);
            let Some(before) = self.stand(state, halfway) else { continue };
            let jumped = IntruderState { step: before.step - 1, at: directed.exit, ..before };
            if let Some(after) = self.stand(jumped, steps + 1 - halfway) {
                let action = LabelAction::Cross { link: link as u16 };
                self.offer(Label::new(parent, departure, action, exit, after, after.step as f32));
            }
        }
    }
}

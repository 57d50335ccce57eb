//! Finding a vertex's intervals, and keeping in each the labels that no other dominates.

use super::label::{Interval, IntruderState, Label, LabelAction, NONE, Progress, whole};
use super::{IntervalSearch, SENSED, UNSENSED};
use crate::world::solve::exposure::Meters;
use crate::world::solve::timeline::Danger;

/// Meters are compared in whole multiples of these: the first in a safe interval, the second in one that is seen. With
/// a tolerance instead, awareness could creep up by that much at every move.
const AWARENESS_UNITS: [f32; 2] = [0.15, 0.06];
/// Labels that arrive within this many steps are alike, likewise.
const ALIKE_STEPS: [f32; 2] = [0.25, 1.0];

impl IntervalSearch<'_> {
    /// The index of the interval that a vertex is in at a step of the recording.
    #[inline]
    pub(super) fn interval(&mut self, vertex: u32, step: u32) -> usize {
        if self.ranges[vertex as usize][1] == 0 {
            let first = self.intervals.len() as u32;
            let timeline = self.timelines.of(&self.exposure, self.graph.at(vertex));
            let interval = |(end, danger)| Interval { end, labels: NONE, danger, cost: f32::NAN, gait: None };
            self.intervals.extend(timeline.map(interval));
            self.ranges[vertex as usize] = [first, self.intervals.len() as u32];
        }
        let [first, end] = self.ranges[vertex as usize].map(|index| index as usize);
        first + self.intervals[first..end - 1].partition_point(|interval| interval.end <= step)
    }

    /// The interval that a state counts in, as it makes for a vertex.
    #[inline]
    pub(super) fn interval_of(&mut self, vertex: u32, state: &IntruderState) -> usize {
        let step = state.step + u32::from(state.left > 0.0);
        let interval = self.interval(vertex, step);
        if state.left > 0.0 { self.passing(vertex, interval, step) } else { interval }
    }

    /// The interval that counts for a body which reaches a vertex just before `step`, given that step's `interval`. The
    /// body need not stay, so it is safe if the vertex was safe until then.
    #[inline]
    pub(super) fn passing(&self, vertex: u32, interval: usize, step: u32) -> usize {
        let is_first = interval == self.ranges[vertex as usize][0] as usize;
        let was_safe = |before: &Interval| before.end == step && before.danger == Danger::Safe;
        interval - usize::from(!is_first && was_safe(&self.intervals[interval - 1]))
    }

    /// Whether an interval has a label that is as good as this in every way.
    #[inline]
    pub(super) fn is_dominated(&self, interval: usize, progress: Progress, arrival: f32, awareness: f32) -> bool {
        let Interval { labels: mut index, danger, .. } = self.intervals[interval];
        while let Some(label) = self.labels.get(index as usize) {
            if self.dominates(label, danger, progress, arrival, awareness) {
                return true;
            }
            index = label.next;
        }
        false
    }

    #[inline]
    fn dominates(&self, label: &Label, danger: Danger, (goal, opened): Progress, arrival: f32, awareness: f32) -> bool {
        let (meters, is_safe) = (label.state.meters, danger == Danger::Safe);
        let units = |awareness: f32| whole(awareness / AWARENESS_UNITS[usize::from(!is_safe)]);
        let is_as_calm = |meters: Meters| units(meters.highest()) <= units(awareness);
        let alike = ALIKE_STEPS[usize::from(!is_safe)];
        label.state.goal >= goal
            && opened & !label.state.opened & self.graph.doors_near(label.vertex) == 0
            && label.arrival <= arrival + alike
            && (label.can_wait || arrival <= label.arrival + alike)
            && (is_as_calm(meters)
                || is_safe && is_as_calm(self.exposure.rested(meters, (arrival - label.arrival) as u32)))
    }

    /// Adds a label, unless it is too late or dominated.
    pub(super) fn offer(&mut self, mut label: Label) {
        let Label { vertex, state, arrival, action, .. } = label;
        let index = self.labels.len() as u32;
        if state.goal as usize == self.beyond.len() {
            self.found.get_or_insert(index);
            return self.labels.push(label);
        }
        let at = self.interval_of(vertex, &state);
        let danger = self.intervals[at].danger;
        if danger == Danger::Noticed
            || arrival > self.deadline(vertex, state.goal)
            || self.is_dominated(at, state.progress(), arrival, state.meters.highest())
        {
            return;
        }
        let can_rest = danger != Danger::Safe || self.rest(vertex, state).is_some();
        label.can_wait = can_rest && !self.is_by_open_door(vertex, &state);
        let mut other = self.intervals[at].labels;
        while let Some(&Label { state, arrival, next, .. }) = self.labels.get(other as usize) {
            if self.dominates(&label, danger, state.progress(), arrival, state.meters.highest()) {
                self.labels[other as usize].pending = [NONE; 2];
            } else {
                (self.labels[other as usize].next, label.next) = (label.next, other);
            }
            other = next;
        }
        let interval = &mut self.intervals[at];
        interval.labels = index;
        if let (LabelAction::Walk { gait }, UNSENSED) = (action, self.kind) {
            interval.gait = Some(interval.gait.map_or(gait, |fastest| fastest.min(gait)));
        }
        self.labels.push(label);
        self.enqueue(index, SENSED);
        if danger == Danger::Safe {
            self.enqueue(index, UNSENSED);
        }
    }
}

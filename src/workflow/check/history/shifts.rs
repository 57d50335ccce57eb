//! Finding the commits at which a target moved.

use super::line::HistoryPoint;
use crate::render::estimates::has_too_few_samples;
use crate::tuning::ShiftVerdict;

/// A target's move beyond its tolerance.
pub struct HistoryShift<'a> {
    /// The commit's index.
    pub commit_index: usize,
    pub point: &'a HistoryPoint,
    /// The value that it is measured from.
    pub from: Option<f64>,
    /// The index of the commit that had that value; `None` if it is the baseline's.
    pub since: Option<usize>,
    /// Whether it undoes an earlier shift.
    pub is_revert: bool,
}

/// The shifts among one target's points, each of which is at its commit's index.
pub fn shifts<'a>(points: &[(usize, &'a HistoryPoint)]) -> Vec<HistoryShift<'a>> {
    let mut shifts = Vec::new();
    // Of each shift that still stands: the value that it left, and the value that it reached.
    let mut in_force: Vec<[Option<f64>; 2]> = Vec::new();
    let mut last_compared: Option<&HistoryPoint> = None;
    for (at, &(commit_index, point)) in points.iter().enumerate() {
        let before = at.checked_sub(1).map(|at| points[at]);
        let is_near = |value| are_near(value, point.value(), point.tolerance);
        let has_left = in_force.last().is_some_and(|&[_, reached]| !is_near(reached));
        let undone = in_force.iter().position(|&[left, _]| is_near(left)).filter(|_| has_left && has_enough(point));
        let is_new_flag = point.is_flagged() && !last_compared.is_some_and(|last| is_same_shift(last, point));
        last_compared = point.shift.map(|_| point).or(last_compared);

        let (from, since) = match before {
            _ if is_new_flag && (point.baseline.is_some() || before.is_none()) => (point.baseline, None),
            Some((since, old)) if is_new_flag || undone.is_some() || is_sure_step(old, point) => {
                (old.value(), Some(since))
            }
            _ => continue,
        };
        match undone {
            Some(first) => in_force.truncate(first),
            None => in_force.push([from, point.value()]),
        }
        shifts.push(HistoryShift { commit_index, point, from, since, is_revert: undone.is_some() });
    }
    shifts
}

/// Whether a flagged point only repeats what the check before it found.
fn is_same_shift(old: &HistoryPoint, new: &HistoryPoint) -> bool {
    let is_above = |point: &HistoryPoint| point.value() > point.baseline;
    old.is_flagged()
        && match old.baseline.and(new.baseline) {
            // A baseline's value varies a little with the number of episodes that were compared.
            Some(_) => are_near(old.baseline, new.baseline, new.tolerance) && is_above(old) == is_above(new),
            None => are_near(old.value(), new.value(), new.tolerance),
        }
}

/// Whether the step is clearly beyond the tolerance. This needs no baseline, and is conservative because it treats the
/// two sets of episodes as independent.
fn is_sure_step(old: &HistoryPoint, new: &HistoryPoint) -> bool {
    let step = new.result.estimate.minus(&old.result.estimate);
    has_enough(old) && has_enough(new) && ShiftVerdict::of(&step, old.tolerance) == ShiftVerdict::Shifted
}

fn has_enough(HistoryPoint { result, .. }: &HistoryPoint) -> bool {
    !has_too_few_samples(result.metric, &result.estimate)
}

fn are_near(first: Option<f64>, second: Option<f64>, tolerance: f64) -> bool {
    first.zip(second).is_some_and(|(first, second)| (first - second).abs() <= tolerance)
}

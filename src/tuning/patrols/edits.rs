//! How one route differs from another, as the cheapest list of edits that leads there.

use glam::Vec2;

use crate::world::{Level, PatrolStop, Patrols, PlacedGuard};

// The unit of size is about one edit that a designer would have to think over.
const CHANGED_GUARD: f64 = 0.5;
const ADDED_GUARD: f64 = 4.0;
/// For each stop of an added guard.
const ADDED_STOP: f64 = 0.5;
const INSERTED_OR_REMOVED_STOP: f64 = 1.5;
const OTHER_ORDER: f64 = 1.0;
/// For any move, wait or facing that differs, and then for each metre, second or degree.
const ANY_CHANGE: f64 = 0.3;
const METRE: f64 = 0.15;
const SECOND: f64 = 0.05;
const DEGREE: f64 = 0.002;

/// Stops go by their indices in the route that was drawn and in the new one.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Edit {
    /// One stop, which may have changed.
    Pair {
        drawn: usize,
        new: usize,
    },
    /// It was drawn before the new stop at `before`.
    Remove {
        drawn: usize,
        before: usize,
    },
    Insert {
        new: usize,
    },
}

/// The size of all the changes to some levels.
pub fn size(levels: &[Level], patrols: &Patrols) -> f64 {
    let of_guard = |level: &Level, guard: &PlacedGuard| {
        let Some(drawn) = guard.guard.map(|number| PlacedGuard::of(level, number - 1)) else {
            return ADDED_GUARD + ADDED_STOP * guard.stops.len() as f64;
        };
        let order = if drawn.patrol == guard.patrol { 0.0 } else { OTHER_ORDER };
        CHANGED_GUARD + order + edits(&drawn.stops, &guard.stops, level.cell_size).1
    };
    let guards = Level::wholes(levels).flat_map(|level| patrols.on_level(&level.name).map(move |guard| (level, guard)));
    guards.fold(0.0, |size, (level, guard)| size + of_guard(level, guard))
}

/// In the order of the routes, with their size.
pub fn edits(drawn: &[PatrolStop], new: &[PatrolStop], cell_size: f32) -> (Vec<Edit>, f64) {
    // For each pair of tails, the least size, and the first edit that leads to it.
    let mut least = vec![vec![(0.0, None); new.len() + 1]; drawn.len() + 1];
    for from in (0..=drawn.len()).rev() {
        for to in (0..=new.len()).rev() {
            let pair = drawn.get(from).zip(new.get(to)).map(|(one, other)| {
                (least[from + 1][to + 1].0 + difference(one, other, cell_size), Edit::Pair { drawn: from, new: to })
            });
            let remove = (from < drawn.len())
                .then(|| (least[from + 1][to].0 + INSERTED_OR_REMOVED_STOP, Edit::Remove { drawn: from, before: to }));
            let insert =
                (to < new.len()).then(|| (least[from][to + 1].0 + INSERTED_OR_REMOVED_STOP, Edit::Insert { new: to }));
            let best = [pair, remove, insert].into_iter().flatten().min_by(|one, other| one.0.total_cmp(&other.0));
            least[from][to] = best.map_or((0.0, None), |(size, edit)| (size, Some(edit)));
        }
    }
    let (mut all, mut from, mut to) = (Vec::new(), 0, 0);
    while let Some(edit) = least[from][to].1 {
        all.push(edit);
        from += usize::from(!matches!(edit, Edit::Insert { .. }));
        to += usize::from(!matches!(edit, Edit::Remove { .. }));
    }
    (all, least[0][0].0)
}

fn difference(one: &PatrolStop, other: &PatrolStop, cell_size: f32) -> f64 {
    let part = |differs: bool, size: f64| if differs { ANY_CHANGE + size } else { 0.0 };
    let metres = f64::from(Vec2::from(one.at).distance(other.at.into()) * cell_size);
    let seconds = one.wait.zip(other.wait).map_or(2.0, |(one, other)| (one - other).abs());
    let turn = |(one, other): (f32, f32)| ((one - other + 180.0).rem_euclid(360.0) - 180.0).abs();
    let degrees = one.facing.zip(other.facing).map_or(90.0, turn);
    part(metres > 0.0, METRE * metres)
        + part(one.wait != other.wait, SECOND * f64::from(seconds))
        + part(one.facing != other.facing, DEGREE * f64::from(degrees))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_near_stop_has_moved_and_a_far_one_is_new() {
        let route = |columns: &[f32]| columns.iter().map(|&column| PatrolStop::at([column, 0.0])).collect::<Vec<_>>();
        let (found, size) = edits(&route(&[0.0, 20.0, 100.0]), &route(&[0.0, 24.0, 60.0, 100.0]), 0.5);
        let pair = |drawn, new| Edit::Pair { drawn, new };
        assert_eq!(found, [pair(0, 0), pair(1, 1), Edit::Insert { new: 2 }, pair(2, 3)]);
        // A move of 2 m is 0.3 + 2 x 0.15, and a new stop is 1.5.
        assert!((size - 2.1).abs() < 1e-9, "{size}");
    }
}

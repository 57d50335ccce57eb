//! Non-dominated sorting with constraint domination, and crowding distance, as in Deb's NSGA-II.

use std::cmp::Ordering;

use crate::tuning::stats::ascending;

/// The violation that a goal or a limit counts for if nothing is known of it.
const UNMEASURED: f64 = 10.0;

/// How a point stands. Every number is finite, and lower is better.
#[derive(Debug, Clone, PartialEq)]
pub struct Fitness {
    pub goals: Vec<f64>,
    /// 0 if it keeps every limit.
    pub violation: f64,
}

impl Fitness {
    /// The first `goals` of `scores` are goals, and the rest are limits, which hold at 0 or below.
    pub fn new(scores: &[Option<f64>], goals: usize) -> Self {
        let (goals, limits) = scores.split_at(goals);
        let unmeasured = scores.iter().filter(|score| score.is_none()).count() as f64;
        Self {
            goals: goals.iter().map(|goal| goal.unwrap_or(0.0)).collect(),
            violation: UNMEASURED * unmeasured + limits.iter().flatten().map(|limit| limit.max(0.0)).sum::<f64>(),
        }
    }

    /// Whether it is nearer to keeping the limits, or as near and better at some goal and worse at none.
    pub fn dominates(&self, other: &Self) -> bool {
        if self.violation != other.violation {
            return self.violation < other.violation;
        }
        self.goals != other.goals && self.goals.iter().zip(&other.goals).all(|(own, other)| own <= other)
    }
}

/// Indices in layers: those that nothing dominates, then those that only the first layer dominates, and so on.
pub fn fronts(all: &[Fitness]) -> Vec<Vec<usize>> {
    // In this order, whatever dominates a point comes before it.
    let key = |at: usize| (all[at].violation, &all[at].goals);
    let mut order: Vec<usize> = (0..all.len()).collect();
    order.sort_by(|&left, &right| key(left).partial_cmp(&key(right)).unwrap_or(Ordering::Equal));
    let mut fronts: Vec<Vec<usize>> = Vec::new();
    for at in order {
        match fronts.iter_mut().find(|front| !front.iter().any(|&other| all[other].dominates(&all[at]))) {
            Some(front) => front.push(at),
            None => fronts.push(vec![at]),
        }
    }
    fronts
}

/// A front with the least crowded first, so that any number from its start are well spread.
///
/// Crowding is measured again as the most crowded leave: otherwise two close neighbours would both go, and leave a gap.
pub fn by_crowding(mut front: Vec<usize>, all: &[Fitness]) -> Vec<usize> {
    let mut gone = Vec::new();
    while !front.is_empty() {
        let distances = crowding_distances(&front, all);
        front = ascending(front.len(), |at| -distances[at]).into_iter().map(|at| front[at]).collect();
        // A large front loses several at once, which keeps the time near linear.
        gone.extend(front.drain(front.len() - front.len().div_ceil(64)..).rev());
    }
    gone.reverse();
    gone
}

/// Each member's crowding distance: the sum over goals of the gap between its neighbours, as a share of the front's
/// extent. It is infinite for the best member at any goal.
fn crowding_distances(front: &[usize], all: &[Fitness]) -> Vec<f64> {
    let mut distances = vec![0.0; front.len()];
    for goal in 0..all[front[0]].goals.len() {
        let value = |at: usize| all[front[at]].goals[goal];
        let order = ascending(front.len(), value);
        let last = order.len() - 1;
        let extent = value(order[last]) - value(order[0]);
        if extent > 0.0 {
            distances[order[0]] = f64::INFINITY;
            distances[order[last]] += 2.0 * (value(order[last]) - value(order[last - 1])) / extent;
            order.windows(3).for_each(|three| distances[three[1]] += (value(three[2]) - value(three[0])) / extent);
        }
    }
    distances
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fitness(rows: &[[f64; 3]]) -> Vec<Fitness> {
        rows.iter().map(|row| Fitness::new(&row.map(Some), 2)).collect()
    }

    #[test]
    fn limits_come_before_goals_and_equals_share_a_front() {
        let mut all = fitness(&[
            [2.0, 2.0, -1.0],
            [0.0, 0.0, 0.5],
            [1.0, 3.0, 0.0],
            [2.0, 3.0, -9.0],
            [2.0, 2.0, 0.0],
            [9.0, 9.0, 0.1],
        ]);
        all.push(Fitness::new(&[None, Some(0.0), Some(0.0)], 2));
        assert_eq!(fronts(&all), [vec![2, 0, 4], vec![3], vec![5], vec![1], vec![6]]);
    }

    #[test]
    fn thinning_keeps_the_ends_and_one_of_a_huddle() {
        let all = fitness(&[0.0, 4.8, 4.9, 5.0, 5.1, 5.2, 10.0].map(|along| [along, 10.0 - along, 0.0]));
        let mut kept = by_crowding((0..7).collect(), &all)[..3].to_vec();
        kept.sort_unstable();
        assert!(matches!(kept[..], [0, 1..=5, 6]), "{kept:?}");
    }
}

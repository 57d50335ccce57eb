//! The choice among routes of equal cost, by a rule that gives the mirrored route on a mirrored level.

use glam::Vec2;

use super::candidates::CornerLeg;
use super::corners::Corners;
use super::ground::Ground;
use super::path_point::PathPoint;

/// Costs and distances within this many metres of each other tie.
pub(super) const TIE: f32 = 1e-4;
/// Directions within about this many radians of each other are the same.
const SAME_DIRECTION: f32 = 1e-3;

/// How much more than `cost` a whole route can come to and still tie, given the rounding in its legs.
pub(super) fn tolerance(cost: f32) -> f32 {
    5.0 * TIE + cost * 1e-6
}

/// A query whose least cost is known.
pub(super) struct Tie<'a> {
    pub ground: &'a Ground,
    pub corners: &'a Corners,
    pub from: Vec2,
    pub to: Vec2,
    pub cost: f32,
    /// 1 for the traveller's right, and -1 for its left.
    pub side: f32,
}

impl Tie<'_> {
    /// Appends the path points of the tying route that, wherever such routes part, takes the way furthest to the side.
    ///
    /// `to_go` is the cost from a corner to the end. It and `last_legs` must be exact for the routes that tie. Gives
    /// `None` if rounding leaves no way on.
    pub fn settle(
        &self,
        first_legs: &mut [CornerLeg],
        last_legs: &[CornerLeg],
        to_go: impl Fn(u32) -> f32,
        path: &mut Vec<PathPoint>,
    ) -> Option<()> {
        let tolerance = tolerance(self.cost);
        let place = |corner: u32| self.corners.all[corner as usize].at;
        let limit = self.cost + tolerance;
        let firsts = first_legs.iter_mut().filter_map(|leg| {
            // A body that stands on a corner has no direction to it.
            let ties = |leg: &CornerLeg| leg.cost > tolerance && leg.cost + to_go(leg.corner) <= limit;
            (leg.bound <= limit && ties(leg)).then(|| self.corners.check(self.ground, self.from, leg))?;
            ties(leg).then(|| (place(leg.corner), Some(leg.corner)))
        });
        let (_, mut next) = self.furthest_aside(self.from, firsts)?;
        while let Some(corner) = next {
            path.push(place(corner).into());
            let left = to_go(corner);
            let ends = last_legs.iter().any(|leg| leg.corner == corner && leg.checked && leg.cost <= left + tolerance);
            let ties = |_: &_, other: u32, leg: f32| {
                let rest = to_go(other);
                leg + rest <= left + tolerance && rest < left && rest > tolerance
            };
            let (here, mut best) = (place(corner), None);
            self.corners.each_edge(self.ground, corner, &mut best, ties, |best, other, leg| {
                if ties(best, other, leg) {
                    *best = self.furthest_aside(here, best.take().into_iter().chain([(place(other), Some(other))]));
                }
            });
            (_, next) = self.furthest_aside(here, best.into_iter().chain(ends.then_some((self.to, None))))?;
        }
        Some(())
    }

    /// The option furthest to its side. Of places in one direction it takes the nearest, which keeps the rest open.
    fn furthest_aside<T>(&self, here: Vec2, options: impl Iterator<Item = (Vec2, T)>) -> Option<(Vec2, T)> {
        options.reduce(|(best, best_item), (place, item)| {
            let gain = self.turn(here, place) - self.turn(here, best);
            let is_nearer = here.distance_squared(place) < here.distance_squared(best);
            if gain > SAME_DIRECTION || (gain >= -SAME_DIRECTION && is_nearer) {
                (place, item)
            } else {
                (best, best_item)
            }
        })
    }

    /// A number from -2 to 2 that rises with the angle, towards the side, from the way to the end to that to `place`.
    fn turn(&self, here: Vec2, place: Vec2) -> f32 {
        let (ahead, direction) = (self.to - here, place - here);
        let (forward, aside) = (ahead.dot(direction), ahead.perp_dot(direction) * self.side);
        let share = aside / (forward.abs() + aside.abs());
        match forward >= 0.0 {
            true => share,
            // Straight back must not be left to the sign of a rounding error.
            false if share > -SAME_DIRECTION => 2.0 - share,
            false => -2.0 - share,
        }
    }
}

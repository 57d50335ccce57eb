//! Shortest-path trees, grown by A*, to the places where many routes of a large level end, such as its goals.
//!
//! A hurried player asks for such a route many times a second, and a search for each would cross the level.

use std::sync::OnceLock;

use glam::Vec2;

use super::candidates::CornerLeg;
use super::corners::{Corners, NextCorner};
use super::ground::Ground;
use super::queue::Queue;

/// Each tree covers the places that an origin's route could take in for so many more metres. Most routes need only the
/// first, which is a narrow part of the level.
const DETOURS: [f32; 3] = [8.0, 50.0, 250.0];
/// From within this many metres, a search is less work than a wider tree.
const NEAR: f32 = 40.0;

#[derive(Debug)]
pub(super) struct Destination {
    pub at: Vec2,
    /// The places that routes to it set out from.
    origins: Vec<Vec2>,
    trees: [OnceLock<Tree>; DETOURS.len()],
}

/// A shortest-path tree.
#[derive(Debug)]
pub(super) struct Tree {
    /// For each corner.
    pub hops: Box<[NextCorner]>,
    pub last_legs: Vec<CornerLeg>,
    /// It holds every route whose cost, with the straight line from its start to the nearest origin, is under this.
    bound: f32,
}

impl Destination {
    /// How many trees it may grow.
    pub const TREES: usize = DETOURS.len();

    pub fn new(ground: &Ground, at: Vec2, origins: impl Iterator<Item = Vec2>) -> Self {
        Self {
            at,
            origins: origins.filter(|&origin| ground.is_connected(origin, at)).collect(),
            trees: Default::default(),
        }
    }

    /// The trees that may hold the route from a place, each with the cost below which it does. They grow on demand.
    pub fn trees<'a>(
        &'a self,
        ground: &'a Ground,
        corners: &'a Corners,
        from: Vec2,
    ) -> impl Iterator<Item = (&'a Tree, f32)> {
        let (straight, to_origin) = (from.distance(self.at), self.to_origin(from));
        let tree = move |tier: usize| self.trees[tier].get_or_init(|| self.grow(ground, corners, DETOURS[tier]));
        let may_hold = move |&tier: &usize| {
            let is_within = || straight + to_origin < tree(0).bound + DETOURS[tier] - DETOURS[0];
            !self.origins.is_empty() && (tier == 0 || straight > NEAR && tree(0).bound.is_finite()) && is_within()
        };
        (0..Self::TREES).filter(may_hold).map(move |tier| (tree(tier), tree(tier).bound - to_origin))
    }

    fn to_origin(&self, from: Vec2) -> f32 {
        self.origins.iter().map(|origin| origin.distance_squared(from)).fold(f32::INFINITY, f32::min).sqrt()
    }

    /// A* from the destination back, until it is past all the origins.
    fn grow(&self, ground: &Ground, corners: &Corners, detour: f32) -> Tree {
        let legs_from = |end: Vec2| {
            let mut legs = Vec::new();
            corners.exact_legs(ground, end, end, &mut legs);
            legs
        };
        let mut first_legs: Vec<(u32, usize, f32)> = (self.origins.iter().enumerate())
            .flat_map(|(origin, &at)| legs_from(at).into_iter().map(move |leg| (leg.corner, origin, leg.cost)))
            .collect();
        first_legs.sort_by_key(|&(corner, ..)| corner);
        let mut costs: Vec<f32> =
            self.origins.iter().map(|&at| corners.leg(ground, at, self.at).unwrap_or(f32::INFINITY)).collect();
        let bound_for = |costs: &[f32]| costs.iter().copied().fold(0.0, f32::max) + detour;
        let estimate = |corner: u32, cost: f32| cost + self.to_origin(corners.all[corner as usize].at);

        let (mut hops, last_legs) = (vec![NextCorner::UNREACHED; corners.all.len()], legs_from(self.at));
        let (mut open, mut bound) = (Queue::default(), bound_for(&costs));
        for leg in &last_legs {
            hops[leg.corner as usize] = NextCorner::last(leg.cost);
            open.push(estimate(leg.corner, leg.cost), leg.corner);
        }
        while let Some((priority, corner)) = open.pop() {
            let cost = hops[corner as usize].cost;
            if priority >= bound {
                return Tree { hops: hops.into(), last_legs, bound };
            }
            if priority > estimate(corner, cost) {
                continue;
            }
            let first = first_legs.partition_point(|&(first, ..)| first < corner);
            for &(_, origin, leg) in first_legs[first..].iter().take_while(|&&(first, ..)| first == corner) {
                costs[origin] = costs[origin].min(cost + leg);
                bound = bound_for(&costs);
            }
            corners.relax(ground, corner, &mut hops, |other, cost| open.push(estimate(other, cost), other));
        }
        Tree { hops: hops.into(), last_legs, bound: f32::INFINITY }
    }
}

//! The fast marching method on the lattice, with links as shortcuts.

use glam::Vec2;

use crate::world::level::DoorSet;
use crate::world::nav::{DirectedLink, Lattice, NavMap, Queue};

/// The march stops this far beyond the cost from where the intruder sets out: a share of that, and seconds.
const EXTRA_SHARE: f32 = 0.1;
const EXTRA_SECONDS: f32 = 25.0;

/// The costs of getting to one goal, in seconds.
#[derive(Debug)]
pub(super) struct Marched {
    /// The cost from each node; infinite where the march did not reach.
    pub costs: Vec<f32>,
    /// Each node whose best way is by a link, in order, with the index of the link.
    pub links: Vec<(u32, usize)>,
    /// The cost from the furthest of the origins.
    pub from_origin: f32,
}

/// Spreads from a goal until it is well past all of `origins`. `rates` are the seconds that a metre costs at each node.
pub(super) fn march(map: &NavMap, rates: &[f32], locked: DoorSet, goal: Vec2, origins: &[Vec2]) -> Marched {
    let (lattice, front, by_link) = (map.lattice(), Queue::default(), Vec::new());
    let costs = vec![f32::INFINITY; lattice.count()];
    let mut march = March { map, lattice, rates, locked, offers: costs.clone(), costs, front, by_link };
    for node in lattice.in_reach(&map.ground, locked, goal) {
        march.offer(node, lattice.at(node).distance(goal) * rates[node as usize]);
    }
    let from_origin = march.run(origins);
    let taken = march.by_link.iter().filter(|&&(node, _, cost)| march.costs[node as usize] == cost);
    let mut links: Vec<(u32, usize)> = taken.map(|&(node, index, _)| (node, index)).collect();
    links.sort_unstable();
    Marched { costs: march.costs, links, from_origin }
}

/// The front that spreads from one goal.
struct March<'a> {
    map: &'a NavMap,
    lattice: &'a Lattice,
    rates: &'a [f32],
    /// The doors that cannot be passed.
    locked: DoorSet,
    costs: Vec<f32>,
    /// Each node's tentative cost: the least that it has been offered.
    offers: Vec<f32>,
    front: Queue,
    /// Each node that a link made an offer to, with the link's index and the offer.
    by_link: Vec<(u32, usize, f32)>,
}

impl March<'_> {
    #[inline]
    fn offer(&mut self, node: u32, cost: f32) {
        if cost < self.offers[node as usize] {
            self.offers[node as usize] = cost;
            self.front.push(cost, node);
        }
    }

    /// Spreads until it is well past all of `origins`, and gives the cost from the last of them that it reached.
    fn run(&mut self, origins: &[Vec2]) -> f32 {
        let Self { map, lattice, .. } = *self;
        let nearest = |at: Vec2| {
            let is_open = |node: &u32| self.rates[*node as usize].is_finite();
            let gap = |node: &u32| lattice.at(*node).distance_squared(at);
            lattice.in_reach(&map.ground, self.locked, at).filter(is_open).min_by(|a, b| gap(a).total_cmp(&gap(b)))
        };
        let directed = map.intruder_links().iter().enumerate();
        let mut exits: Vec<(u32, usize)> =
            directed.filter_map(|(index, link)| Some((nearest(link.exit)?, index))).collect();
        exits.sort_unstable();
        let mut awaited: Vec<u32> = origins.iter().filter_map(|&at| nearest(at)).collect();
        awaited.sort_unstable();
        awaited.dedup();
        let (mut left, mut from_origin, mut limit) = (awaited.len(), 0.0, f32::INFINITY);
        while let Some((cost, node)) = self.front.pop().filter(|&(cost, _)| cost < limit) {
            if self.costs[node as usize].is_finite() {
                continue;
            }
            self.settle(node, cost);
            let first = exits.partition_point(|&(exit, _)| exit < node);
            for &(_, index) in exits[first..].iter().take_while(|&&(exit, _)| exit == node) {
                self.cross_back(index, &map.intruder_links()[index], cost);
            }
            if awaited.binary_search(&node).is_ok() {
                (left, from_origin) = (left - 1, cost);
                limit = if left == 0 { cost * (1.0 + EXTRA_SHARE) + EXTRA_SECONDS } else { limit };
            }
        }
        from_origin
    }

    /// Fixes a node's cost, and solves the eikonal equation at each neighbour.
    #[inline]
    fn settle(&mut self, node: u32, cost: f32) {
        let (lattice, steps) = (self.lattice, self.lattice.steps());
        self.costs[node as usize] = cost;
        for step in (0..4).filter(|&step| lattice.is_joined(node, step)) {
            let next = node.wrapping_add_signed(steps[step]);
            if self.costs[next as usize].is_finite() {
                continue;
            }
            let beside = |step: usize| {
                let other = next.wrapping_add_signed(steps[step]);
                (if lattice.is_joined(next, step) { self.costs[other as usize] } else { f32::INFINITY }, other)
            };
            let [first @ (first_cost, _), second @ (second_cost, _)] = [beside(step ^ 2), beside(step ^ 3)];
            let (across, other) = if first_cost < second_cost { first } else { second };
            let (at, rate) = (lattice.at(next), self.rates[next as usize]);
            let between =
                across.is_finite().then(|| by_edge([lattice.at(node), lattice.at(other)], [cost, across], at, rate));
            let offer = between.flatten().unwrap_or_else(|| cost + lattice.at(node).distance(at) * rate);
            // A node must cost more than the one that it leads to, whatever the rounding.
            self.offer(next, offer.max(cost.next_up()));
        }
    }

    fn cross_back(&mut self, index: usize, link: &DirectedLink, from_exit: f32) {
        let Self { map, lattice, .. } = *self;
        for node in lattice.in_reach(&map.ground, self.locked, link.entry) {
            // The walk from the exit to its node is counted too, so that a link with no time is not free both ways.
            let metres = lattice.at(node).distance(link.entry) + lattice.spacing;
            let cost = from_exit + link.cost.time + metres * self.rates[node as usize];
            self.by_link.push((node, index, cost));
            self.offer(node, cost);
        }
    }
}

/// The least cost at a place by way of some point strictly between two others, whose costs are known. Nodes by walls
/// are moved, so the three need not make a right angle.
#[inline]
fn by_edge([first, second]: [Vec2; 2], costs: [f32; 2], at: Vec2, rate: f32) -> Option<f32> {
    let (edge, length) = (second - first).normalize_and_length();
    // The cosine and sine of the angle between the edge and the way that the front is moving.
    let cos = (costs[1] - costs[0]) / (length * rate);
    let sin = (1.0 - cos * cos).sqrt();
    let (along, aside) = (edge.dot(at - first), edge.perp_dot(at - first).abs());
    let meets = along * sin - aside * cos;
    (meets > 0.0 && meets < length * sin).then_some(costs[0] + rate * (along * cos + aside * sin))
}

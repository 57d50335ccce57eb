//! The cost of getting from anywhere to the last goal, by the fast marching method on the lattice.
//!
//! A metre costs the time to walk it, and more where it is dangerous. Going downhill on the field therefore follows the
//! best whole route, however long a detour that is.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use glam::Vec2;

use super::variant::RouteVariant;
use crate::world::intruder::errand::Errand;
use crate::world::nav::{BORDER, Crossing, Lattice, Map, Queue, elbow};

/// The march stops this far beyond the cost from where the intruder sets out: a share of that, and seconds.
const OVERSHOOT: (f32, f32) = (0.3, 40.0);
/// A hop's own cost is counted at this share, which favours long hops and so straight lines.
const HOP_DISCOUNT: f32 = 0.9;
/// A metre to the player's own side counts for this many metres less.
const SIDE_BIAS: f32 = 0.03;
/// The goal is made for directly from this many nodes away.
const GOAL_RANGE: f32 = 3.2;

/// The columns and rows to each node that one hop can reach, from the nearest out.
static HOPS: LazyLock<Vec<(i32, i32)>> = LazyLock::new(|| {
    let (reach, squared) = (BORDER - 1, |&(across, down): &(i32, i32)| across * across + down * down);
    let square = (-reach..=reach).flat_map(|down| (-reach..=reach).map(move |across| (across, down)));
    let mut hops: Vec<_> = square.filter(|hop| (1..=reach * reach + 1).contains(&squared(hop))).collect();
    hops.sort_by_key(squared);
    hops
});

/// The next move down a field.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Hop {
    /// Straight to a node.
    Node(u32),
    /// To a node by way of an [`elbow`].
    Elbow(u32),
    /// Straight to the entry of the crossing with this index, and across it.
    Link(usize),
    /// Straight to the goal.
    Goal,
    /// The field does not reach here.
    None,
}

/// Hops are stored as bytes: these, or else [`FIRST_NODE`] plus an index into [`HOPS`], with [`ELBOW`] added if it bends.
const UNKNOWN: u8 = 0;
const TO_GOAL: u8 = 1;
const TO_LINK: u8 = 2;
const NOWHERE: u8 = 3;
const FIRST_NODE: u8 = 4;
const ELBOW: u8 = 128;

#[derive(Debug)]
pub(super) struct CostField {
    legs: Vec<GoalField>,
    /// Seconds that a metre costs at each node.
    rates: Vec<f32>,
    /// 1 if the player keeps right where either way would do, and -1 if left.
    pub side: f32,
    /// Seconds for a metre of plain, safe floor.
    pace: f32,
    /// What each of [`HOPS`] adds to a node.
    hop_steps: Vec<i32>,
}

#[derive(Debug)]
struct GoalField {
    goal: Vec2,
    /// Seconds from each node to this goal; infinite where the march did not reach.
    costs: Vec<f32>,
    /// Seconds from this goal to the last.
    onward: f32,
    /// Each node whose best way is by a link, in order, with the index of the crossing.
    links: Vec<(u32, usize)>,
    /// Filled in as they are needed. Whichever thread fills one in gives the same answer.
    hops: Vec<AtomicU8>,
}

/// A field with what it was made from.
#[derive(Debug, Clone, Copy)]
pub(super) struct Descent<'a> {
    pub map: &'a Map,
    pub lattice: &'a Lattice,
    pub danger: &'a [f32],
    pub field: &'a CostField,
}

impl CostField {
    pub fn new(
        map: &Map,
        errand: &Errand,
        danger: &[f32],
        danger_weight: f32,
        variant: &RouteVariant,
        walk_speed: f32,
    ) -> Self {
        let lattice = map.lattice();
        let hop_steps = HOPS.iter().map(|&(across, down)| lattice.step(across, down)).collect();
        let (ground, pace) = (&map.ground, 1.0 / walk_speed);
        let rate = |(node, &danger): (u32, &f32)| {
            let at = lattice.at(node);
            let slowness = if ground.has_slow_ground() { ground.terrain(at).slowness() } else { 1.0 };
            if danger.is_finite() { (1.0 + danger_weight * danger) * variant.taste(at) * pace * slowness } else { 0.0 }
        };
        let rates = (0..).zip(danger).map(rate).collect();
        let mut field = Self { legs: Vec::new(), rates, side: variant.side, pace, hop_steps };
        let (mut legs, mut onward) = (Vec::new(), 0.0);
        for (index, &goal) in errand.goals.iter().enumerate().rev() {
            let origins = if index == 0 { &errand.starts[..] } else { &errand.goals[index - 1..index] };
            let mut march = March::new(Descent { map, lattice, danger, field: &field }, goal);
            let from_origin = march.run(origins);
            legs.push(march.finish(goal, onward));
            onward += from_origin;
        }
        legs.reverse();
        field.legs = legs;
        field
    }
}

impl Descent<'_> {
    pub fn goals(&self) -> usize {
        self.field.legs.len()
    }

    pub fn goal(&self, goal: usize) -> Vec2 {
        self.field.legs[goal].goal
    }

    /// Seconds from a goal to the last one.
    pub fn cost_beyond(&self, goal: usize) -> f32 {
        self.field.legs[goal].onward
    }

    /// Seconds for a metre of plain, safe floor.
    pub fn pace(&self) -> f32 {
        self.field.pace
    }

    /// Seconds from a node to the last goal, by way of this one.
    #[inline]
    pub fn cost_from(&self, goal: usize, node: u32) -> f32 {
        let leg = &self.field.legs[goal];
        leg.costs[node as usize] + leg.onward
    }

    /// Seconds that a metre costs at a node.
    #[inline]
    pub fn rate(&self, node: u32) -> f32 {
        self.field.rates[node as usize]
    }

    /// The node at which to join the field from a position, and the seconds from that position to the last goal.
    pub fn join(&self, goal: usize, at: Vec2) -> Option<(u32, f32)> {
        let (lattice, ground) = (self.lattice, &self.map.ground);
        let by_way_of = |node: u32| self.cost_from(goal, node) + at.distance(lattice.at(node)) * self.rate(node);
        let under = lattice.under(at);
        if self.cost_from(goal, under).is_finite() {
            if let Hop::Node(next) = self.hop(goal, under)
                && ground.is_free(at, lattice.at(next))
            {
                let further = at.distance(lattice.at(next)) - lattice.at(under).distance(lattice.at(next));
                return Some((next, self.cost_from(goal, under) + further * self.rate(under)));
            }
        }
        let reached = lattice.in_reach(ground, at).filter(|&node| self.cost_from(goal, node).is_finite());
        reached.map(|node| (node, by_way_of(node))).min_by(|a, b| a.1.total_cmp(&b.1))
    }

    #[inline]
    pub fn hop(&self, goal: usize, node: u32) -> Hop {
        let leg = &self.field.legs[goal];
        let stored = &leg.hops[node as usize];
        let mut code = stored.load(Relaxed);
        if code == UNKNOWN {
            code = self.choose_hop(leg, node);
            stored.store(code, Relaxed);
        }
        let end = |code: u8| node.wrapping_add_signed(self.field.hop_steps[usize::from(code - FIRST_NODE)]);
        match code {
            FIRST_NODE..ELBOW => Hop::Node(end(code)),
            ELBOW.. => Hop::Elbow(end(code - ELBOW)),
            TO_GOAL => Hop::Goal,
            TO_LINK => leg.link_from(node).map_or(Hop::None, Hop::Link),
            _ => Hop::None,
        }
    }

    #[cold]
    fn choose_hop(&self, leg: &GoalField, node: u32) -> u8 {
        let (lattice, ground, at) = (self.lattice, &self.map.ground, self.lattice.at(node));
        if at.distance(leg.goal) < GOAL_RANGE * lattice.spacing() && ground.is_free(at, leg.goal) {
            return TO_GOAL;
        }
        if leg.link_from(node).is_some() {
            return TO_LINK;
        }
        let own_side = (leg.goal - at).normalize_or_zero().perp() * self.field.side * SIDE_BIAS;
        let end = |hop: usize| node.wrapping_add_signed(self.field.hop_steps[hop]);
        let is_lower = |&hop: &usize| leg.costs[end(hop) as usize] < leg.costs[node as usize];
        let (mut offers, mut count) = ([(0.0, 0); ELBOW as usize], 0);
        for hop in (0..HOPS.len()).filter(is_lower) {
            let (half, way) = (lattice.step(HOPS[hop].0 / 2, HOPS[hop].1 / 2), lattice.at(end(hop)) - at);
            let samples = [node, node.wrapping_add_signed(half), end(hop).wrapping_add_signed(-half), end(hop)];
            // A line that clips a corner can pass over an unusable node, which has no rate of its own.
            let or_here = |rate: f32| if rate > 0.0 { rate } else { self.rate(node) };
            let rate = samples.iter().map(|&sample| or_here(self.rate(sample))).sum::<f32>() / 4.0;
            let metres = way.length() * HOP_DISCOUNT - way.dot(own_side);
            offers[count] = (leg.costs[end(hop) as usize] + metres * rate, hop);
            count += 1;
        }
        while let Some(best) = (0..count).min_by(|&a, &b| offers[a].0.total_cmp(&offers[b].0)) {
            if ground.is_free(at, lattice.at(end(offers[best].1))) {
                return FIRST_NODE + offers[best].1 as u8;
            }
            count -= 1;
            offers[best] = offers[count];
        }
        // The march came here from a neighbour, so this fails only where it did not come at all.
        let bent = (0..HOPS.len()).filter(is_lower).find(|&hop| elbow(ground, at, lattice.at(end(hop))).is_some());
        bent.map_or(NOWHERE, |hop| ELBOW + FIRST_NODE + hop as u8)
    }
}

impl GoalField {
    fn link_from(&self, node: u32) -> Option<usize> {
        self.links.binary_search_by_key(&node, |link| link.0).ok().map(|found| self.links[found].1)
    }
}

/// The front that spreads from one goal.
struct March<'a> {
    descent: Descent<'a>,
    costs: Vec<f32>,
    /// The least cost that each node has been offered.
    offers: Vec<f32>,
    front: Queue,
    /// Each node that a link made an offer to, with the crossing and the offer.
    by_link: Vec<(u32, usize, f32)>,
}

impl<'a> March<'a> {
    fn new(descent: Descent<'a>, goal: Vec2) -> Self {
        let unreached = vec![f32::INFINITY; descent.lattice.count()];
        let mut march =
            Self { descent, costs: unreached.clone(), offers: unreached, front: Queue::default(), by_link: Vec::new() };
        for node in descent.lattice.in_reach(&descent.map.ground, goal) {
            march.offer(node, descent.lattice.at(node).distance(goal) * descent.rate(node));
        }
        march
    }

    #[inline]
    fn offer(&mut self, node: u32, cost: f32) {
        if cost < self.offers[node as usize] {
            self.offers[node as usize] = cost;
            self.front.push(cost, node);
        }
    }

    /// Spreads until it is well past all of `origins`, and gives the cost from the last of them that it reached.
    fn run(&mut self, origins: &[Vec2]) -> f32 {
        let Descent { map, lattice, .. } = self.descent;
        let nearest = |at: Vec2| {
            let gap = |node: &u32| lattice.at(*node).distance_squared(at);
            lattice.in_reach(&map.ground, at).min_by(|a, b| gap(a).total_cmp(&gap(b)))
        };
        let crossings = map.intruder_crossings().iter().enumerate();
        let mut exits: Vec<(u32, usize)> =
            crossings.filter_map(|(index, way)| Some((nearest(way.exit)?, index))).collect();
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
                self.cross_back(index, &map.intruder_crossings()[index], cost);
            }
            if awaited.binary_search(&node).is_ok() {
                (left, from_origin) = (left - 1, cost);
                limit = if left == 0 { cost * (1.0 + OVERSHOOT.0) + OVERSHOOT.1 } else { limit };
            }
        }
        from_origin
    }

    /// Fixes a node's cost, and solves the eikonal equation at each neighbour.
    #[inline]
    fn settle(&mut self, node: u32, cost: f32) {
        let (lattice, steps) = (self.descent.lattice, self.descent.lattice.steps());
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
            let (first, second) = (beside(step ^ 2), beside(step ^ 3));
            let (across, other) = if first.0 < second.0 { first } else { second };
            let (at, rate) = (lattice.at(next), self.descent.rate(next));
            let between =
                across.is_finite().then(|| by_edge([lattice.at(node), lattice.at(other)], [cost, across], at, rate));
            let offer = between.flatten().unwrap_or_else(|| cost + lattice.at(node).distance(at) * rate);
            // A node must cost more than the one that it leads to, whatever the rounding.
            self.offer(next, offer.max(cost.next_up()));
        }
    }

    fn cross_back(&mut self, index: usize, crossing: &Crossing, from_exit: f32) {
        let Descent { map, lattice, .. } = self.descent;
        for node in lattice.in_reach(&map.ground, crossing.entry) {
            // The walk from the exit to its node is counted too, so that a link with no time is not free both ways.
            let metres = lattice.at(node).distance(crossing.entry) + lattice.spacing();
            let cost = from_exit + crossing.passage.time + metres * self.descent.rate(node);
            self.by_link.push((node, index, cost));
            self.offer(node, cost);
        }
    }

    fn finish(self, goal: Vec2, onward: f32) -> GoalField {
        let taken = self.by_link.iter().filter(|&&(node, _, cost)| self.costs[node as usize] == cost);
        let mut links: Vec<(u32, usize)> = taken.map(|&(node, index, _)| (node, index)).collect();
        links.sort_unstable();
        let hops = self.costs.iter().map(|_| AtomicU8::new(UNKNOWN)).collect();
        GoalField { goal, costs: self.costs, onward, links, hops }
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
    let crossing = along * sin - aside * cos;
    (crossing > 0.0 && crossing < length * sin).then_some(costs[0] + rate * (along * cos + aside * sin))
}

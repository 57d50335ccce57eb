//! A cost field (the cost to go from anywhere to the last goal), and steepest descent on it.
//!
//! A metre costs the time to walk it, and more where it is dangerous. Going downhill on the field therefore follows the
//! best whole route, however long a detour that is.

use std::borrow::Cow;
use std::hint::select_unpredictable;
use std::sync::LazyLock;
use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

use glam::Vec2;

use super::fast_marching::{Marched, march};
use super::variant::RouteVariant;
use crate::world::intruder::objectives::Objectives;
use crate::world::level::DoorSet;
use crate::world::nav::{BORDER, Lattice, NavMap, elbow};

/// A hop's own cost is counted at this share, which favours long hops and so straight lines.
const HOP_DISCOUNT: f32 = 0.9;
/// A metre to the player's own side counts for this many metres less.
const SIDE_BIAS: f32 = 0.03;
/// The goal is made for directly from this many nodes away.
const GOAL_RANGE: f32 = 3.2;
/// A node is in a doorway within this share of the spacing, so that even the thinnest door takes in a row of them.
const DOORWAY: f32 = 0.58;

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
pub(super) enum DescentStep {
    /// Straight to a node.
    Node(u32),
    /// To a node by way of an [`elbow`].
    Elbow(u32),
    /// Straight to the entry of the link with this index, and across it.
    Link(usize),
    /// Straight to the goal.
    Goal,
    /// The field does not reach here.
    None,
}

/// A hop is stored as a byte: one of these, or [`FIRST_NODE`] plus an index into [`HOPS`], plus [`ELBOW`] if it turns.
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
    /// What each of [`HOPS`] adds to a node, and what half of it does.
    hop_steps: Vec<[i32; 2]>,
}

#[derive(Debug)]
struct GoalField {
    goal: Vec2,
    /// The doors that are locked on the way there.
    locked: DoorSet,
    marched: Marched,
    /// Seconds from this goal to the last.
    onward: f32,
    /// Filled in as they are needed. Whichever thread fills one in gives the same answer.
    hops: Vec<AtomicU8>,
}

/// A field with the map that it lies on.
#[derive(Debug, Clone, Copy)]
pub(super) struct Descent<'a> {
    pub map: &'a NavMap,
    pub lattice: &'a Lattice,
    pub field: &'a CostField,
}

impl CostField {
    pub fn new(
        map: &NavMap,
        objectives: &Objectives,
        danger: &[f32],
        danger_weight: f32,
        variant: &RouteVariant,
        walk_speed: f32,
    ) -> Self {
        let lattice = map.lattice();
        let steps = |&(across, down): &(i32, i32)| [lattice.step(across, down), lattice.step(across / 2, down / 2)];
        let hop_steps = HOPS.iter().map(steps).collect();
        let (ground, pace) = (&map.ground, 1.0 / walk_speed);
        let rate = |(node, &danger): (u32, &f32)| {
            let at = lattice.at(node);
            let slowness = if ground.has_slow_ground() { ground.terrain(at).slowness() } else { 1.0 };
            if danger.is_finite() { (1.0 + danger_weight * danger) * variant.bias(at) * pace * slowness } else { 0.0 }
        };
        let mut rates: Vec<f32> = (0..).zip(danger).map(rate).collect();
        let doorways = doorways(map);
        for &(node, _) in &doorways {
            rates[node as usize] += ground.doors.toll(lattice.at(node), DOORWAY * lattice.spacing);
        }
        let (mut legs, mut onward) = (Vec::new(), 0.0);
        for (index, &goal) in objectives.places.iter().enumerate().rev() {
            let origins = if index == 0 { &objectives.starts[..] } else { &objectives.places[index - 1..index] };
            let (locked, mut leg_rates) = (objectives.itinerary[index].locked, Cow::from(&rates));
            for &(node, _) in doorways.iter().filter(|(_, doors)| doors & locked != 0) {
                leg_rates.to_mut()[node as usize] = f32::INFINITY;
            }
            let marched = march(map, &leg_rates, locked, goal, origins);
            let (from_origin, hops) = (marched.from_origin, rates.iter().map(|_| AtomicU8::new(UNKNOWN)).collect());
            legs.push(GoalField { goal, locked, marched, onward, hops });
            onward += from_origin;
        }
        legs.reverse();
        Self { legs, rates, side: variant.side, pace, hop_steps }
    }
}

/// Each usable node that is in a door or just by one, with those doors.
fn doorways(map: &NavMap) -> Vec<(u32, DoorSet)> {
    let (lattice, doors) = (map.lattice(), &map.ground.doors);
    let nodes =
        (0..if doors.is_empty() { 0 } else { lattice.count() as u32 }).filter(|&node| !lattice.at(node).is_nan());
    let near = nodes.map(|node| (node, doors.near(lattice.at(node), DOORWAY * lattice.spacing)));
    near.filter(|&(_, doors)| doors != 0).collect()
}

impl Descent<'_> {
    /// Whether a body can walk straight between two positions on its way to a goal.
    #[inline]
    pub fn is_free(&self, goal: usize, from: Vec2, to: Vec2) -> bool {
        self.map.ground.is_free_of(self.field.legs[goal].locked, from, to)
    }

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
        leg.marched.costs[node as usize] + leg.onward
    }

    /// Seconds that a metre costs at a node.
    #[inline]
    fn rate(&self, node: u32) -> f32 {
        self.field.rates[node as usize]
    }

    /// The node at which to join the field from a position, and the seconds from that position to the last goal.
    pub fn join(&self, goal: usize, at: Vec2) -> Option<(u32, f32)> {
        let (lattice, ground) = (self.lattice, &self.map.ground);
        let by_way_of = |node: u32| self.cost_from(goal, node) + at.distance(lattice.at(node)) * self.rate(node);
        let under = lattice.under(at);
        if self.cost_from(goal, under).is_finite()
            && let DescentStep::Node(next) = self.hop(goal, under)
            && self.is_free(goal, at, lattice.at(next))
        {
            let further = at.distance(lattice.at(next)) - lattice.at(under).distance(lattice.at(next));
            return Some((next, self.cost_from(goal, under) + further * self.rate(under)));
        }
        let reached = lattice
            .in_reach(ground, self.field.legs[goal].locked, at)
            .filter(|&node| self.cost_from(goal, node).is_finite());
        reached.map(|node| (node, by_way_of(node))).min_by(|(_, a), (_, b)| a.total_cmp(b))
    }

    #[inline]
    pub fn hop(&self, goal: usize, node: u32) -> DescentStep {
        let leg = &self.field.legs[goal];
        let stored = &leg.hops[node as usize];
        let mut code = stored.load(Relaxed);
        if code == UNKNOWN {
            code = self.choose_hop(leg, node);
            stored.store(code, Relaxed);
        }
        let end = |code: u8| node.wrapping_add_signed(self.field.hop_steps[usize::from(code - FIRST_NODE)][0]);
        match code {
            FIRST_NODE..ELBOW => DescentStep::Node(end(code)),
            ELBOW.. => DescentStep::Elbow(end(code - ELBOW)),
            TO_GOAL => DescentStep::Goal,
            TO_LINK => leg.link_from(node).map_or(DescentStep::None, DescentStep::Link),
            _ => DescentStep::None,
        }
    }

    #[cold]
    fn choose_hop(&self, leg: &GoalField, node: u32) -> u8 {
        let (lattice, ground, at) = (self.lattice, &self.map.ground, self.lattice.at(node));
        if at.distance(leg.goal) < GOAL_RANGE * lattice.spacing && ground.is_free_of(leg.locked, at, leg.goal) {
            return TO_GOAL;
        }
        if leg.link_from(node).is_some() {
            return TO_LINK;
        }
        let own_side = (leg.goal - at).normalize_or_zero().perp() * self.field.side * SIDE_BIAS;
        let (steps, costs) = (&self.field.hop_steps[..], &leg.marched.costs[..]);
        let end = |hop: u8| node.wrapping_add_signed(steps[usize::from(hop)][0]);
        let (mut lower, mut count) = ([0; ELBOW as usize], 0);
        for hop in 0..steps.len() as u8 {
            lower[count] = hop;
            count += usize::from(costs[end(hop) as usize] < costs[node as usize]);
        }
        let (lower, mut offers) = (&lower[..count], [(0, 0); ELBOW as usize]);
        for (offer, &hop) in offers.iter_mut().zip(lower) {
            let (half, offset) = (steps[usize::from(hop)][1], lattice.at(end(hop)) - at);
            let samples = [node, node.wrapping_add_signed(half), end(hop).wrapping_add_signed(-half), end(hop)];
            // A line that clips a corner can pass over an unusable node, which has no rate of its own.
            let or_here = |rate: f32| select_unpredictable(rate > 0.0, rate, self.rate(node));
            let rate = samples.iter().map(|&sample| or_here(self.rate(sample))).sum::<f32>() / 4.0;
            let metres = offset.length() * HOP_DISCOUNT - offset.dot(own_side);
            // Costs are not negative, so their bits sort as they do, and integers are quicker to compare.
            *offer = ((costs[end(hop) as usize] + metres * rate).to_bits(), hop);
        }
        let key = |(&(cost, _), index): (&(u32, u8), u64)| u64::from(cost) << 32 | index;
        while let Some(best) = offers[..count].iter().zip(0..).map(key).min().map(|key| key as u32 as usize) {
            let (_, hop) = offers[best];
            if ground.is_free_of(leg.locked, at, lattice.at(end(hop))) {
                return FIRST_NODE + hop;
            }
            count -= 1;
            offers[best] = offers[count];
        }
        // The march came here from a neighbour, so this fails only where it did not come at all.
        let bends = |to: Vec2| {
            let turn = elbow(ground, at, to);
            turn.is_some_and(|turn| ground.is_free_of(leg.locked, at, turn) && ground.is_free_of(leg.locked, turn, to))
        };
        let bent = lower.iter().find(|&&hop| bends(lattice.at(end(hop))));
        bent.map_or(NOWHERE, |hop| ELBOW + FIRST_NODE + hop)
    }
}

impl GoalField {
    fn link_from(&self, node: u32) -> Option<usize> {
        let (_, link) = self.marched.links[self.marched.links.binary_search_by_key(&node, |&(node, _)| node).ok()?];
        Some(link)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::world::level::{Grid, Level, Terrain};

    fn descend<T>(level: &Level, offset: Vec2, inspect: impl Fn(Descent) -> T) -> T {
        let map = NavMap::new(level);
        map.shift_lattice(offset);
        let (objectives, lattice) = (Objectives::new(&map, level), map.lattice());
        let plain = RouteVariant::new(super::super::ROUTE_VARIANTS as usize, 2, &objectives);
        let field = CostField::new(&map, &objectives, &vec![0.0; lattice.count()], 0.0, &plain, 1.0);
        inspect(Descent { map: &map, lattice, field: &field })
    }

    #[test]
    fn the_cost_of_safe_floor_is_the_taut_length() {
        let mut level = Level::new("test", Grid::from_drawing("......... ....#.... ....#.... ....#....").unwrap());
        (level.starts, level.goals) = (vec![[0.0, 3.0]], vec![[8.0, 3.0]]);
        // Round the wall's end: twice hypot(3.2, 2.8), and 1.6 m between its corners. Marching overestimates a little.
        let cost = descend(&level, Vec2::ZERO, |descent| descent.join(0, Vec2::new(0.5, 3.5)).unwrap().1);
        assert!((10.1..10.8).contains(&cost), "{cost}");
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 100, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn every_node_that_can_reach_the_goal_has_a_free_hop_downhill(
            cells in prop::collection::vec(prop::sample::select(&[Terrain::Wall, Terrain::Floor, Terrain::Floor, Terrain::Floor][..]), 64),
            offset in prop::array::uniform2(-0.25..0.25_f32),
            cell_size in prop::sample::select(&[0.7, 1.0, 1.6][..]),
        ) {
            let mut level = Level::new("test", Grid::new(8, 8, cells).unwrap());
            (level.starts, level.goals, level.cell_size) = (vec![[4.0, 4.0]], vec![[4.0, 4.0]], cell_size);
            level.settle().unwrap();
            descend(&level, offset.into(), |descent| {
                let (ground, lattice, goal) = (&descent.map.ground, descent.lattice, descent.goal(0));
                let is_near = |at: Vec2| ground.is_connected(at, goal) && at.distance(goal) < 3.0;
                for node in (0..lattice.count() as u32).filter(|&node| !lattice.at(node).is_nan()) {
                    let (at, cost) = (lattice.at(node), descent.cost_from(0, node));
                    assert!(cost.is_finite() || !is_near(at) || !ground.is_free(at, goal), "{at} was not reached");
                    match descent.hop(0, node) {
                        _ if cost.is_infinite() => {}
                        DescentStep::Goal => assert!(ground.is_free(at, goal)),
                        DescentStep::Node(next) => assert!(descent.cost_from(0, next) < cost && ground.is_free(at, lattice.at(next))),
                        DescentStep::Elbow(next) => assert!(descent.cost_from(0, next) < cost),
                        other => panic!("{other:?} at {at}"),
                    }
                }
            });
        }
    }
}

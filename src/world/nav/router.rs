//! Any-angle shortest paths between two positions, on the visibility graph. A small level looks them up in a table that
//! Dijkstra's algorithm fills, and a large one runs A*.

use std::sync::OnceLock;

use glam::Vec2;

use super::candidates::{CandidateCorners, CornerLeg};
use super::corners::{Corners, NextCorner};
use super::destination::{Destination, Tree};
use super::ground::{Ground, NoRoute};
use super::path_point::PathPoint;
use super::queue::Queue;
use super::ties::{TIE, Tie, tolerance};

/// The trees of all destinations hold no more hops than this, which is 512 MB, unless one alone does.
const MOST_TREE_HOPS: usize = 64 << 20;
/// Marks an item of the open list as the index of a last leg that has yet to be checked, and not a corner.
const LAST_LEG: u32 = 1 << 31;

#[derive(Debug)]
pub(super) struct Router {
    corners: Corners,
    /// For each corner as a destination, the way there from every corner. Empty on a large level, where each query
    /// searches instead.
    table: Vec<OnceLock<Box<[NextCorner]>>>,
    /// The places that have shortest-path trees, which only a large level needs.
    destinations: Vec<Destination>,
}

/// What a route is asked for.
#[derive(Debug, Clone, Copy)]
pub(super) struct RouteRequest {
    pub from: Vec2,
    pub to: Vec2,
    /// Chooses among routes that tie, as in a [`Traveller`](super::Traveller).
    pub side: f32,
    /// A route that costs more is of no use, and may be reported as none.
    pub most: f32,
}

/// Working space that queries reuse.
#[derive(Debug)]
pub(super) struct Scratch {
    first_legs: Vec<CornerLeg>,
    last_legs: Vec<CornerLeg>,
    frontier: Frontier,
}

/// The working space of an A* search over the corners.
#[derive(Debug)]
struct Frontier {
    hops: Vec<NextCorner>,
    touched: Vec<u32>,
    open: Queue,
}

struct BestRoute<'a> {
    cost: f32,
    first_corner: u32,
    /// The next corner from each corner.
    hops: &'a [NextCorner],
}

/// One query's ends, and the cost to beat.
#[derive(Clone, Copy)]
struct Query<'a> {
    ground: &'a Ground,
    from: Vec2,
    to: Vec2,
    limit: f32,
    side: f32,
    most: f32,
}

impl Router {
    /// A `weighted` router finds the quickest route, and any other the shortest.
    pub fn new(ground: &Ground, weighted: bool) -> Self {
        Self::over(Corners::new(ground, weighted))
    }

    fn over(corners: Corners) -> Self {
        let rows = if corners.is_large() { 0 } else { corners.all.len() };
        Self { corners, table: (0..rows).map(|_| OnceLock::new()).collect(), destinations: Vec::new() }
    }

    /// Tells it where many routes will end, the most important first.
    pub fn expect(&mut self, destinations: impl Iterator<Item = Destination>) {
        if self.corners.is_large() {
            let room = MOST_TREE_HOPS.div_ceil(Destination::TREES * self.corners.all.len().max(1));
            self.destinations = destinations.take(room).collect();
        }
    }

    /// Working space that is large enough for any query of this router or of one with fewer corners.
    pub fn scratch(&self) -> Scratch {
        let corners = self.corners.all.len();
        let searched = if self.table.is_empty() { corners } else { 0 };
        Scratch {
            first_legs: CandidateCorners::room(corners),
            last_legs: CandidateCorners::room(corners),
            frontier: Frontier {
                hops: vec![NextCorner::UNREACHED; searched],
                touched: Vec::with_capacity(8 * searched),
                open: Queue::with_capacity(8 * searched),
            },
        }
    }

    /// Appends the route's points and then `to` to `path`, and returns its cost in metres of plain floor.
    #[inline]
    pub fn route(
        &self,
        ground: &Ground,
        RouteRequest { from, to, side, most }: RouteRequest,
        scratch: &mut Scratch,
        path: &mut Vec<PathPoint>,
    ) -> Result<f32, NoRoute> {
        match self.corners.leg(ground, from, to) {
            Some(cost) if !self.corners.weighted || cost - TIE <= from.distance(to) => {
                path.push(to.into());
                Ok(cost)
            }
            straight => {
                let query = Query { ground, from, to, limit: straight.unwrap_or(f32::INFINITY) - TIE, side, most };
                self.bent_route(query, straight, scratch, path)
            }
        }
    }

    /// `straight` is the cost of the straight line, if that is free.
    fn bent_route(
        &self,
        query: Query,
        straight: Option<f32>,
        scratch: &mut Scratch,
        path: &mut Vec<PathPoint>,
    ) -> Result<f32, NoRoute> {
        let Query { ground, from, to, limit, .. } = query;
        let cell = |position| ground.floor_index(position).ok_or(NoRoute::OffFloor);
        let (from_cell, to_cell) = (cell(from)?, cell(to)?);
        if !ground.are_joined(from_cell, to_cell) {
            return Err(NoRoute::Disconnected);
        }
        if !(ground.fits(from) && ground.fits(to)) {
            return self.route_by_standing_room(query, scratch, path);
        }
        let Scratch { first_legs, last_legs, frontier } = scratch;
        let firsts = self.corners.in_reach(ground, from_cell).legs(from, to, limit, first_legs);
        let trees = |root: Vec2, other_end: Vec2| {
            let destination = self.destinations.iter().find(|destination| destination.at == root);
            destination.into_iter().flat_map(move |destination| destination.trees(ground, &self.corners, other_end))
        };
        for (tree, holds) in trees(to, from) {
            let by_tree = self.by_tree(Query { limit: limit.min(holds), ..query }, firsts, tree, path);
            if let Some(cost) = by_tree.or(straight.filter(|&cost| cost < holds)) {
                path.push(to.into());
                return Ok(cost);
            }
        }
        let lasts = self.corners.in_reach(ground, to_cell).legs(to, from, limit, last_legs);
        for (tree, holds) in trees(from, to) {
            let back = Query { from: to, to: from, side: -query.side, limit: limit.min(holds), ..query };
            let length = path.len();
            if let Some(cost) = self.by_tree(back, lasts, tree, path).or(straight.filter(|&cost| cost < holds)) {
                path[length..].reverse();
                path.push(to.into());
                return Ok(cost);
            }
        }
        let cost = self.by_corners(query, firsts, lasts, frontier, path).or(straight).or_else(|| {
            // A search that was cut short is no sign that the lists missed a corner.
            if self.table.is_empty() && query.most.is_finite() {
                return None;
            }
            self.corners.exact_legs(ground, from, to, first_legs);
            self.corners.exact_legs(ground, to, from, last_legs);
            self.by_corners(query, first_legs, last_legs, frontier, path)
        });
        cost.inspect(|_| path.push(to.into())).ok_or(NoRoute::Disconnected)
    }

    /// For ends that are too near a wall for a body, such as where a noise was made.
    #[cold]
    fn route_by_standing_room(
        &self,
        query: Query,
        scratch: &mut Scratch,
        path: &mut Vec<PathPoint>,
    ) -> Result<f32, NoRoute> {
        let Query { ground, from, to, side, most, .. } = query;
        let (start, end, length) = (ground.standing_room(from), ground.standing_room(to), path.len());
        if !(ground.fits(start) && ground.fits(end)) {
            return Err(NoRoute::Disconnected);
        }
        path.extend((start != from).then_some(PathPoint::from(start)));
        let trip = RouteRequest { from: start, to: end, side, most };
        let cost = self.route(ground, trip, scratch, path).inspect_err(|_| path.truncate(length))?;
        path.extend((end != to).then_some(PathPoint::from(to)));
        Ok(from.distance(start) + cost + end.distance(to))
    }

    /// Appends the path points of the best route that begins and ends with the given legs.
    fn by_corners(
        &self,
        query: Query,
        first_legs: &mut [CornerLeg],
        last_legs: &mut [CornerLeg],
        frontier: &mut Frontier,
        path: &mut Vec<PathPoint>,
    ) -> Option<f32> {
        let Query { ground, from, to, side, .. } = query;
        let BestRoute { cost, first_corner, hops } = match self.table.is_empty() {
            true => self.search(query, first_legs, last_legs, frontier)?,
            false => self.look_up(query, first_legs, last_legs)?,
        };
        if side != 0.0 {
            let (tie, length) = (Tie { ground, corners: &self.corners, from, to, cost, side }, path.len());
            let settled = if self.table.is_empty() {
                tie.settle(first_legs, last_legs, |corner| hops[corner as usize].cost, path)
            } else {
                let tying = self.tying_last_legs(query, cost, first_legs, last_legs);
                let last_legs = &last_legs[..tying];
                let by =
                    |last: &CornerLeg, corner: u32| self.hops_to(ground, last.corner)[corner as usize].cost + last.cost;
                let to_go = |corner| last_legs.iter().map(|last| by(last, corner)).fold(f32::INFINITY, f32::min);
                tie.settle(first_legs, last_legs, to_go, path)
            };
            if settled.is_some() {
                return Some(cost);
            }
            path.truncate(length);
        }
        self.corners.follow(hops, first_corner, path);
        Some(cost)
    }

    /// The same for a route that ends at a tree's destination, if the tree holds it.
    fn by_tree(
        &self,
        query: Query,
        first_legs: &mut [CornerLeg],
        tree: &Tree,
        path: &mut Vec<PathPoint>,
    ) -> Option<f32> {
        let Query { ground, from, to, side, .. } = query;
        let to_go = |corner: u32| tree.hops[corner as usize].cost;
        let lower_bound = |leg: &CornerLeg| leg.cost + to_go(leg.corner);
        first_legs.sort_unstable_by_key(|leg| u64::from(lower_bound(leg).to_bits()) << 32 | u64::from(leg.corner));
        let (mut limit, mut best) = (query.limit, None);
        for leg in first_legs.iter_mut() {
            if lower_bound(leg) >= limit {
                break;
            }
            self.corners.check(ground, from, leg);
            if lower_bound(leg) < limit {
                (limit, best) = (lower_bound(leg) - TIE, Some((lower_bound(leg), leg.corner)));
            }
        }
        let (Some((cost, first)), length) = (best, path.len()) else {
            // A search needs them in their first order.
            first_legs.sort_unstable_by_key(|leg| leg.corner);
            return None;
        };
        let tie = Tie { ground, corners: &self.corners, from, to, cost, side };
        if side == 0.0 || tie.settle(first_legs, &tree.last_legs, to_go, path).is_none() {
            path.truncate(length);
            self.corners.follow(&tree.hops, first, path);
        }
        Some(cost)
    }

    /// Checks the last legs with which a route may tie with `cost`, moves them to the front, and counts them.
    fn tying_last_legs(&self, query: Query, cost: f32, first_legs: &[CornerLeg], last_legs: &mut [CornerLeg]) -> usize {
        let (limit, mut count) = (cost + tolerance(cost), 0);
        for index in 0..last_legs.len() {
            let last = &mut last_legs[index];
            if last.bound <= limit && self.least_by(query.ground, first_legs, last) <= limit {
                self.corners.check(query.ground, query.to, last);
                last_legs.swap(count, index);
                count += 1;
            }
        }
        count
    }

    /// The least that a route with a last leg can cost.
    #[inline]
    fn least_by(&self, ground: &Ground, first_legs: &[CornerLeg], last: &CornerLeg) -> f32 {
        let hops = self.hops_to(ground, last.corner);
        // Costs are not negative, so their bits sort as they do, and integers are quicker to compare.
        let cost = |first: &CornerLeg| (first.cost + hops[first.corner as usize].cost).to_bits();
        f32::from_bits(first_legs.iter().map(cost).fold(f32::INFINITY.to_bits(), u32::min)) + last.cost
    }

    /// Picks the best pair of a first and a last leg from the table, again whenever a check rules one out.
    fn look_up(
        &self,
        query: Query,
        first_legs: &mut [CornerLeg],
        last_legs: &mut [CornerLeg],
    ) -> Option<BestRoute<'_>> {
        // Slow ground makes the lists long, and trying the most promising legs first rules most of the rest out.
        if self.corners.weighted {
            first_legs.sort_unstable_by_key(|leg| (leg.bound.to_bits(), leg.corner));
            last_legs.sort_unstable_by_key(|leg| (leg.bound.to_bits(), leg.corner));
        }
        loop {
            let least_by = |last: &CornerLeg| self.least_by(query.ground, first_legs, last);
            // The most promising last leg rules out most others, but not those that tie with it.
            let keys = (0..).zip(&*last_legs).map(|(index, leg)| u64::from(leg.bound.to_bits()) << 32 | index);
            let favourite = keys.min()? as u32 as usize;
            let to_beat = least_by(&last_legs[favourite]);
            let (mut limit, mut best) = (query.limit.min(to_beat * (1.0 + 1e-6) + TIE), None);
            for (last, last_leg) in last_legs.iter().enumerate() {
                if last_leg.bound < limit || last == favourite {
                    let least = if last == favourite { to_beat } else { least_by(last_leg) };
                    if least < limit {
                        (limit, best) = (least - TIE, Some((least, last)));
                    }
                }
            }
            let (least, last) = best?;
            let last = &mut last_legs[last];
            let hops = self.hops_to(query.ground, last.corner);
            let rest = least - last.cost + TIE.max(least * 1e-6);
            let first = first_legs.iter_mut().find(|leg| leg.cost + hops[leg.corner as usize].cost <= rest)?;
            if self.corners.check(query.ground, query.from, first) & self.corners.check(query.ground, query.to, last) {
                let cost = first.cost + hops[first.corner as usize].cost + last.cost;
                return Some(BestRoute { cost, first_corner: first.corner, hops });
            }
        }
    }

    fn hops_to(&self, ground: &Ground, destination: u32) -> &[NextCorner] {
        self.table[destination as usize].get_or_init(|| {
            let mut hops = vec![NextCorner::UNREACHED; self.corners.all.len()];
            hops[destination as usize].cost = 0.0;
            let mut open = Queue::default();
            open.push(0.0, destination);
            while let Some((cost, corner)) = open.pop() {
                if cost <= hops[corner as usize].cost {
                    self.corners.relax(ground, corner, &mut hops, |other, cost| open.push(cost, other));
                }
            }
            hops.into()
        })
    }

    /// A* over the corners, from the destination back.
    fn search<'a>(
        &self,
        query: Query,
        first_legs: &mut [CornerLeg],
        last_legs: &mut [CornerLeg],
        frontier: &'a mut Frontier,
    ) -> Option<BestRoute<'a>> {
        let Frontier { hops, touched, open } = frontier;
        touched.drain(..).for_each(|corner| hops[corner as usize] = NextCorner::UNREACHED);
        open.clear();
        let estimate = |corner: u32, cost: f32| cost + self.corners.all[corner as usize].at.distance(query.from);
        for (index, leg) in (0..).zip(&*last_legs) {
            open.push(leg.bound, index | LAST_LEG);
        }
        let (mut limit, mut best) = (query.limit.min(query.most + tolerance(query.most)), None);
        // To choose among routes that tie, it must go on until it has found them all.
        let beyond = |limit: f32| if query.side == 0.0 { limit } else { limit + TIE + tolerance(limit) };
        while let Some((bound, corner)) = open.pop().filter(|&(bound, _)| bound < beyond(limit)) {
            if corner & LAST_LEG != 0 {
                let leg = &mut last_legs[(corner ^ LAST_LEG) as usize];
                self.corners.check(query.ground, query.to, leg);
                if leg.cost < hops[leg.corner as usize].cost {
                    hops[leg.corner as usize] = NextCorner::last(leg.cost);
                    touched.push(leg.corner);
                    open.push(estimate(leg.corner, leg.cost), leg.corner);
                }
                continue;
            }
            let so_far = hops[corner as usize].cost;
            if bound > estimate(corner, so_far) {
                continue;
            }
            if let Ok(first) = first_legs.binary_search_by_key(&corner, |leg| leg.corner) {
                self.corners.check(query.ground, query.from, &mut first_legs[first]);
                let cost = so_far + first_legs[first].cost;
                if cost < limit {
                    (limit, best) = (cost - TIE, Some((cost, corner)));
                }
            }
            self.corners.relax(query.ground, corner, hops, |other, cost| {
                touched.push(other);
                open.push(estimate(other, cost), other);
            });
        }
        best.map(|(cost, first_corner)| BestRoute { cost, first_corner, hops })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::world::level::{Grid, Terrain};
    use crate::world::nav::corner::find_all;

    fn cells(symbols: &'static [u8]) -> impl Strategy<Value = Vec<u8>> {
        prop::collection::vec(prop::sample::select(symbols), 100)
    }

    fn searching(ground: &Ground, weighted: bool) -> Router {
        Router::over(Corners::of(ground, find_all(ground, weighted), weighted, true))
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn searching_finds_routes_as_quick_as_the_table_does(
            cells in prop_oneof![cells(b"#...."), cells(b"#~......")],
            ends in prop::array::uniform4(0.0f32..10.0),
        ) {
            let cells = cells.iter().map(|&symbol| Terrain::from_symbol(symbol.into()).unwrap()).collect();
            let ground = Ground::new(&Grid::new(10, 10, cells).unwrap(), 1.0);
            let [from, to] = [0, 2].map(|end| ground.standing_room(Vec2::from_slice(&ends[end..])));
            let cost = |router: Router| router.route(&ground, RouteRequest { from, to, side: 0.0, most: f32::INFINITY }, &mut router.scratch(), &mut Vec::new());
            let tolerance = if ground.has_slow_ground() { 0.03 } else { 1e-4 };
            match (cost(Router::new(&ground, true)), cost(searching(&ground, true))) {
                (Ok(by_table), Ok(by_search)) => prop_assert!((by_table - by_search).abs() <= tolerance * by_search),
                (by_table, by_search) => prop_assert_eq!(by_table, by_search),
            }
        }

        #[test]
        fn searching_and_the_table_choose_alike_among_routes_that_tie(
            ends in prop::array::uniform4(0..5_u8),
            side in prop::sample::select(&[-1.0_f32, 1.0][..]),
        ) {
            let pillars = format!("{}.........", "......... .#.#.#.#. ".repeat(4));
            let ground = Ground::new(&Grid::from_drawing(&pillars).unwrap(), 1.0);
            let [from, to] = [0, 2].map(|end| ground.position([ends[end], ends[end + 1]].map(|n| f32::from(2 * n))));
            let points = |router: Router| {
                let mut path = Vec::new();
                router.route(&ground, RouteRequest { from, to, side, most: f32::INFINITY }, &mut router.scratch(), &mut path).map(|_| path)
            };
            let by_search = points(searching(&ground, false));
            prop_assert_eq!(points(Router::new(&ground, false)), by_search);
        }
    }
}

//! Quickest taut routes between any two positions.

use std::sync::OnceLock;

use glam::Vec2;

use super::bend::Bend;
use super::corners::Corners;
use super::ground::{Ground, NoRoute};
use super::queue::Queue;

/// Above this many corners a table between all pairs would pass 70 MB, so each query searches instead.
const MAX_TABLE_CORNERS: usize = 3000;
/// Routes within this many metres of each other tie, and the one found first wins.
const TIE: f32 = 1e-4;
const NONE: u32 = u32::MAX;
/// Marks an item of the open list as the index of a last leg that has yet to be checked, and not a corner.
const LAST_LEG: u32 = 1 << 31;

#[derive(Debug)]
pub(super) struct Router {
    corners: Corners,
    /// For each corner as a destination, the way there from every corner. Empty on levels with too many.
    table: Vec<OnceLock<Box<[Hop]>>>,
}

/// The cost from a corner to a destination, and the next corner on the way.
#[derive(Debug, Clone, Copy)]
struct Hop {
    cost: f32,
    next: u32,
}

const UNREACHED: Hop = Hop { cost: f32::INFINITY, next: NONE };

/// A straight leg between one end of a route and a corner. Until it is checked, its cost is a hopeful estimate.
#[derive(Debug, Clone, Copy)]
struct Leg {
    corner: u32,
    cost: f32,
    /// No route that has this leg costs less.
    bound: f32,
    checked: bool,
}

/// Working space that queries reuse.
#[derive(Debug)]
pub(super) struct Scratch {
    first_legs: Vec<Leg>,
    last_legs: Vec<Leg>,
    hops: Vec<Hop>,
    touched: Vec<u32>,
    open: Queue,
}

/// One query's ends, and the cost to beat.
#[derive(Clone, Copy)]
struct Query<'a> {
    ground: &'a Ground,
    from: Vec2,
    to: Vec2,
    limit: f32,
}

impl Router {
    /// A `weighted` router finds the quickest route, and any other the shortest.
    pub fn new(ground: &Ground, weighted: bool) -> Self {
        let corners = Corners::new(ground, weighted);
        let rows = if corners.all.len() <= MAX_TABLE_CORNERS { corners.all.len() } else { 0 };
        Self { corners, table: (0..rows).map(|_| OnceLock::new()).collect() }
    }

    /// Working space that is large enough for any query of this router or of one with fewer corners.
    pub fn scratch(&self) -> Scratch {
        let corners = self.corners.all.len();
        let searched = if self.table.is_empty() { corners } else { 0 };
        Scratch {
            first_legs: Vec::with_capacity(corners),
            last_legs: Vec::with_capacity(corners),
            hops: vec![UNREACHED; searched],
            touched: Vec::with_capacity(8 * searched),
            open: Queue::with_capacity(8 * searched),
        }
    }

    /// Appends the route's bends and then `to` to `path`, and returns its cost in metres of plain floor.
    pub fn route(
        &self,
        ground: &Ground,
        (from, to): (Vec2, Vec2),
        scratch: &mut Scratch,
        path: &mut Vec<Bend>,
    ) -> Result<f32, NoRoute> {
        let cell = |position| ground.floor_index(position).ok_or(NoRoute::OffFloor);
        if !ground.are_joined(cell(from)?, cell(to)?) {
            return Err(NoRoute::Disconnected);
        }
        if let Some(cost) = self.taut(ground, from, to, scratch, path) {
            return Ok(cost);
        }
        // A cell's list of corners is complete only for its centre, which all of the cell can walk straight to.
        let centres = [from, to].map(|end| ground.centre(ground.cell(end)));
        path.push(centres[0].into());
        let Some(cost) = self.taut(ground, centres[0], centres[1], scratch, path) else {
            path.pop();
            return Err(NoRoute::Disconnected);
        };
        path.push(to.into());
        Ok(from.distance(centres[0]) + cost + centres[1].distance(to))
    }

    fn taut(&self, ground: &Ground, from: Vec2, to: Vec2, scratch: &mut Scratch, path: &mut Vec<Bend>) -> Option<f32> {
        let straight = self.corners.leg(ground, from, to);
        let query = Query { ground, from, to, limit: straight.unwrap_or(f32::INFINITY) - TIE };
        let mut bent = None;
        if query.limit > from.distance(to) {
            self.list_legs(query, (from, to), &mut scratch.first_legs);
            self.list_legs(query, (to, from), &mut scratch.last_legs);
            bent = if self.table.is_empty() {
                self.search(query, scratch, path)
            } else {
                self.look_up(query, scratch, path)
            };
        }
        bent.or(straight).inspect(|_| path.push(to.into()))
    }

    fn list_legs(&self, query: Query, (end, other_end): (Vec2, Vec2), legs: &mut Vec<Leg>) {
        legs.clear();
        let Some(cell) = query.ground.floor_index(end) else { return };
        for &(index, delay) in self.corners.in_reach(query.ground, cell).iter() {
            let corner = &self.corners.all[index as usize];
            let cost = end.distance(corner.at) + delay;
            let bound = cost + other_end.distance(corner.at);
            // Which legs are kept is too random to branch on.
            legs.push(Leg { corner: index, cost, bound, checked: false });
            legs.truncate(legs.len() - usize::from(!(corner.is_tangent(end) & (bound < query.limit))));
        }
    }

    /// Makes a leg's cost exact, and says whether that was no worse than hoped.
    fn check(&self, ground: &Ground, end: Vec2, leg: &mut Leg) -> bool {
        let bound = leg.cost;
        if !std::mem::replace(&mut leg.checked, true) {
            leg.cost = self.corners.leg(ground, end, self.corners.all[leg.corner as usize].at).unwrap_or(f32::INFINITY);
        }
        leg.cost <= bound + TIE
    }

    /// Picks the best pair of a first and a last leg from the table, again whenever a check rules one out.
    fn look_up(&self, query: Query, scratch: &mut Scratch, path: &mut Vec<Bend>) -> Option<f32> {
        // Slow ground makes the lists long, and trying the most promising legs first rules most of the rest out.
        if self.corners.weighted {
            for legs in [&mut scratch.first_legs, &mut scratch.last_legs] {
                legs.sort_unstable_by_key(|leg| (leg.bound.to_bits(), leg.corner));
            }
        }
        loop {
            let (mut limit, mut best) = (query.limit, None);
            for (last, last_leg) in scratch.last_legs.iter().enumerate() {
                if last_leg.bound >= limit {
                    continue;
                }
                let hops = self.hops_to(query.ground, last_leg.corner);
                let cost = |leg: &Leg| leg.cost + hops[leg.corner as usize].cost + last_leg.cost;
                let least = scratch
                    .first_legs
                    .iter()
                    .map(cost)
                    .fold(limit, |least, cost| if cost < least { cost } else { least });
                if least < limit {
                    (limit, best) = (least - TIE, Some((least, last)));
                }
            }
            let (least, last) = best?;
            let hops = self.hops_to(query.ground, scratch.last_legs[last].corner);
            let rest = least - scratch.last_legs[last].cost + TIE.max(least * 1e-6);
            let first = scratch.first_legs.iter().position(|leg| leg.cost + hops[leg.corner as usize].cost <= rest)?;
            let (first, last) = (&mut scratch.first_legs[first], &mut scratch.last_legs[last]);
            if self.check(query.ground, query.from, first) & self.check(query.ground, query.to, last) {
                self.follow(hops, first.corner, path);
                return Some(first.cost + hops[first.corner as usize].cost + last.cost);
            }
        }
    }

    fn hops_to(&self, ground: &Ground, destination: u32) -> &[Hop] {
        self.table[destination as usize].get_or_init(|| {
            let mut hops = vec![UNREACHED; self.corners.all.len()];
            hops[destination as usize].cost = 0.0;
            let mut open = Queue::default();
            open.push(0.0, destination);
            while let Some((cost, corner)) = open.pop() {
                if cost <= hops[corner as usize].cost {
                    self.relax(ground, corner, &mut hops, |other, cost| open.push(cost, other));
                }
            }
            hops.into()
        })
    }

    /// A* over the corners, from the destination back.
    fn search(&self, query: Query, scratch: &mut Scratch, path: &mut Vec<Bend>) -> Option<f32> {
        let Scratch { first_legs, last_legs, hops, touched, open } = scratch;
        touched.drain(..).for_each(|corner| hops[corner as usize] = UNREACHED);
        open.clear();
        let estimate = |corner: u32, cost: f32| cost + self.corners.all[corner as usize].at.distance(query.from);
        for (index, leg) in (0..).zip(&*last_legs) {
            open.push(leg.bound, index | LAST_LEG);
        }
        let (mut limit, mut best) = (query.limit, None);
        while let Some((bound, corner)) = open.pop().filter(|&(bound, _)| bound < limit) {
            if corner & LAST_LEG != 0 {
                let leg = &mut last_legs[(corner ^ LAST_LEG) as usize];
                self.check(query.ground, query.to, leg);
                if leg.cost < hops[leg.corner as usize].cost {
                    hops[leg.corner as usize] = Hop { cost: leg.cost, next: NONE };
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
                self.check(query.ground, query.from, &mut first_legs[first]);
                let cost = so_far + first_legs[first].cost;
                if cost < limit {
                    (limit, best) = (cost - TIE, Some((cost, corner)));
                }
            }
            self.relax(query.ground, corner, hops, |other, cost| {
                touched.push(other);
                open.push(estimate(other, cost), other);
            });
        }
        let (cost, first) = best?;
        self.follow(hops, first, path);
        Some(cost)
    }

    fn relax(&self, ground: &Ground, corner: u32, hops: &mut [Hop], mut improved: impl FnMut(u32, f32)) {
        for &(other, leg) in self.corners.edges(ground, corner) {
            let cost = hops[corner as usize].cost + leg;
            if cost < hops[other as usize].cost - TIE {
                hops[other as usize] = Hop { cost, next: corner };
                improved(other, cost);
            }
        }
    }

    fn follow(&self, hops: &[Hop], mut corner: u32, path: &mut Vec<Bend>) {
        while corner != NONE {
            path.push(self.corners.all[corner as usize].at.into());
            corner = hops[corner as usize].next;
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::world::level::{Grid, Terrain};

    fn cells(symbols: &'static [u8]) -> impl Strategy<Value = Vec<u8>> {
        prop::collection::vec(prop::sample::select(symbols), 100)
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
            let cost = |router: Router| router.route(&ground, (from, to), &mut router.scratch(), &mut Vec::new());
            let allowance = if ground.has_slow_ground() { 0.03 } else { 1e-4 };
            match (cost(Router::new(&ground, true)), cost(Router { table: Vec::new(), ..Router::new(&ground, true) })) {
                (Ok(by_table), Ok(by_search)) => prop_assert!((by_table - by_search).abs() <= allowance * by_search),
                (by_table, by_search) => prop_assert_eq!(by_table, by_search),
            }
        }
    }
}

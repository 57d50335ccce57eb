//! Quickest taut routes between any two positions.

use std::sync::OnceLock;

use glam::Vec2;

use super::bend::Bend;
use super::corners::Corners;
use super::ground::{Ground, NoRoute};
use super::queue::Queue;
use super::reach::{Leg, Reach};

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

/// Working space that queries reuse.
#[derive(Debug)]
pub(super) struct Scratch {
    first_legs: Vec<Leg>,
    last_legs: Vec<Leg>,
    frontier: Frontier,
}

/// That of a search over the corners.
#[derive(Debug)]
struct Frontier {
    hops: Vec<Hop>,
    touched: Vec<u32>,
    open: Queue,
}

/// The legs that a route might begin with, and those that it might end with.
type Ends<'a> = (&'a mut [Leg], &'a mut [Leg]);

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
            first_legs: Reach::room(corners),
            last_legs: Reach::room(corners),
            frontier: Frontier {
                hops: vec![UNREACHED; searched],
                touched: Vec::with_capacity(8 * searched),
                open: Queue::with_capacity(8 * searched),
            },
        }
    }

    /// Appends the route's bends and then `to` to `path`, and returns its cost in metres of plain floor.
    #[inline]
    pub fn route(
        &self,
        ground: &Ground,
        (from, to): (Vec2, Vec2),
        scratch: &mut Scratch,
        path: &mut Vec<Bend>,
    ) -> Result<f32, NoRoute> {
        match self.corners.leg(ground, from, to) {
            Some(cost) if !self.corners.weighted || cost - TIE <= from.distance(to) => {
                path.push(to.into());
                Ok(cost)
            }
            straight => self.bent_route(ground, (from, to), straight, scratch, path),
        }
    }

    /// `straight` is the cost of the straight line, if that is free.
    fn bent_route(
        &self,
        ground: &Ground,
        (from, to): (Vec2, Vec2),
        straight: Option<f32>,
        scratch: &mut Scratch,
        path: &mut Vec<Bend>,
    ) -> Result<f32, NoRoute> {
        let cell = |position| ground.floor_index(position).ok_or(NoRoute::OffFloor);
        let cells = (cell(from)?, cell(to)?);
        if !ground.are_joined(cells.0, cells.1) {
            return Err(NoRoute::Disconnected);
        }
        let reach = (self.corners.in_reach(ground, cells.0), self.corners.in_reach(ground, cells.1));
        let mut taut = |from: Vec2, to: Vec2, straight: Option<f32>, path: &mut Vec<Bend>| {
            let query = Query { ground, from, to, limit: straight.unwrap_or(f32::INFINITY) - TIE };
            let first_legs = reach.0.legs((from, to), query.limit, &mut scratch.first_legs);
            let last_legs = reach.1.legs((to, from), query.limit, &mut scratch.last_legs);
            let bent = match self.table.is_empty() {
                true => self.search(query, (first_legs, last_legs), &mut scratch.frontier, path),
                false => self.look_up(query, (first_legs, last_legs), path),
            };
            bent.or(straight).inspect(|_| path.push(to.into()))
        };
        if let Some(cost) = taut(from, to, straight, path) {
            return Ok(cost);
        }
        // A cell's list of corners is complete only for its centre, which all of the cell can walk straight to.
        let [start, end] = [from, to].map(|end| ground.centre(ground.cell(end)));
        path.push(start.into());
        let Some(cost) = taut(start, end, self.corners.leg(ground, start, end), path) else {
            path.pop();
            return Err(NoRoute::Disconnected);
        };
        path.push(to.into());
        Ok(from.distance(start) + cost + end.distance(to))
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
    fn look_up(&self, query: Query, (first_legs, last_legs): Ends, path: &mut Vec<Bend>) -> Option<f32> {
        // Slow ground makes the lists long, and trying the most promising legs first rules most of the rest out.
        if self.corners.weighted {
            first_legs.sort_unstable_by_key(|leg| (leg.bound.to_bits(), leg.corner));
            last_legs.sort_unstable_by_key(|leg| (leg.bound.to_bits(), leg.corner));
        }
        loop {
            let least_by = |last: &Leg| {
                let hops = self.hops_to(query.ground, last.corner);
                // Costs are not negative, so their bits sort as they do, and integers are quicker to compare.
                let cost = |first: &Leg| (first.cost + hops[first.corner as usize].cost).to_bits();
                f32::from_bits(first_legs.iter().map(cost).fold(f32::INFINITY.to_bits(), u32::min)) + last.cost
            };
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
    fn search(&self, query: Query, legs: Ends, frontier: &mut Frontier, path: &mut Vec<Bend>) -> Option<f32> {
        let ((first_legs, last_legs), Frontier { hops, touched, open }) = (legs, frontier);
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

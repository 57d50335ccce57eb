//! A reduced visibility graph of corners, which keeps only tangent edges, and the legs that join any position to it.

use std::borrow::Cow;
use std::sync::atomic::{AtomicUsize, Ordering};

use glam::Vec2;

use super::candidates::{CandidateCorners, CornerLeg};
use super::corner::{Corner, find_all};
use super::corner_index::CornerIndex;
use super::ground::Ground;
use super::paged::Paged;
use super::path_point::PathPoint;
use super::slow_edges;
use super::thinning::shorten_ranges;
use super::ties::TIE;

/// A level with more corners than this is large: a table between all pairs would pass 70 MB.
const MOST_CORNERS: usize = 3000;
/// A level is also large with more corners than this on slow ground, where nearly every pair has a leg.
const MOST_SLOW_CORNERS: usize = 800;
/// The most bytes of lists kept for cells, and for corners. Past it, lists are worked out again for each query.
const MAX_CACHED: usize = 160_000_000;
/// Beyond this many cells from a corner, the part of a cell makes little difference to what slow ground adds.
const NEAR: f32 = 6.0;

/// The cost from a corner to a destination, and the next corner on the way.
#[derive(Debug, Clone, Copy)]
pub(super) struct NextCorner {
    pub cost: f32,
    next: u32,
}

impl NextCorner {
    const NO_CORNER: u32 = u32::MAX;
    pub const UNREACHED: Self = Self::last(f32::INFINITY);

    /// The entry for a corner that leads straight to the destination.
    pub const fn last(cost: f32) -> Self {
        Self { cost, next: Self::NO_CORNER }
    }
}

/// Lists are filled on first use, since play visits little of a large level.
#[derive(Debug)]
pub(super) struct Corners {
    pub all: Vec<Corner>,
    /// Whether slow ground costs more than floor.
    pub weighted: bool,
    /// A spatial index of the corners, which only a large level has.
    index: Option<CornerIndex>,
    edges: Paged<Box<[(u32, f32)]>>,
    in_reach: Paged<CandidateCorners>,
    /// The bytes held in `edges` and in `in_reach`.
    cached: [AtomicUsize; 2],
}

impl Corners {
    pub fn new(ground: &Ground, weighted: bool) -> Self {
        let mut all = find_all(ground, weighted);
        let slow_corners = all.iter().filter(|corner| !corner.is_of_wall()).count();
        if slow_corners > MOST_SLOW_CORNERS {
            all.retain(Corner::is_of_wall);
            all.extend(slow_edges::corners(ground, true).into_iter().filter(|corner| ground.fits(corner.at)));
            shorten_ranges(ground, &mut all);
        }
        let is_large = all.len() > MOST_CORNERS || slow_corners > MOST_SLOW_CORNERS;
        Self::of(ground, all, weighted, is_large)
    }

    pub fn of(ground: &Ground, all: Vec<Corner>, weighted: bool, is_large: bool) -> Self {
        Self {
            index: is_large.then(|| CornerIndex::new(ground, &all)),
            edges: Paged::new(all.len()),
            in_reach: Paged::new(ground.grid.cells().len()),
            all,
            weighted,
            cached: Default::default(),
        }
    }

    /// Whether there are too many for anything to look at them all.
    pub fn is_large(&self) -> bool {
        self.index.is_some()
    }

    /// In order, every corner that a taut leg from one of some neighbouring places can reach, and maybe others. A large
    /// level leaves out those of slow ground unless asked.
    fn candidates(
        &self,
        ground: &Ground,
        places: &[Corner],
        with_slow: bool,
    ) -> impl Iterator<Item = (u32, &Corner)> + use<'_> {
        let mut found = Vec::new();
        match &self.index {
            Some(index) => {
                let slack = places.iter().fold(0.0, |most, place| place.at.distance(places[0].at).max(most));
                places.iter().for_each(|place| index.walls_from(ground, place, &mut found));
                let is_taut = |corner: &Corner| places.iter().any(|place| corner.is_tangent(place.at));
                found.retain(|&corner| is_taut(&self.all[corner as usize]));
                if with_slow {
                    index.slow_from(&places[0], slack, |corner, index| found.extend(is_taut(corner).then_some(index)));
                }
                found.sort_unstable();
                found.dedup();
            }
            None => found.extend(0..self.all.len() as u32),
        }
        found.into_iter().map(|corner| (corner, &self.all[corner as usize]))
    }

    /// The cost of a straight leg, or `None` if a body cannot walk it.
    pub fn leg(&self, ground: &Ground, from: Vec2, to: Vec2) -> Option<f32> {
        ground.is_free(from, to).then(|| if self.weighted { ground.walk_cost(from, to) } else { from.distance(to) })
    }

    /// Makes the cost of a leg from `end` exact, and says whether that was no more than its lower bound.
    pub fn check(&self, ground: &Ground, end: Vec2, leg: &mut CornerLeg) -> bool {
        let estimate = leg.cost;
        if !std::mem::replace(&mut leg.checked, true) {
            leg.cost = self.leg(ground, end, self.all[leg.corner as usize].at).unwrap_or(f32::INFINITY);
        }
        leg.cost <= estimate + TIE
    }

    /// Replaces `legs` with every taut leg from `end`.
    pub fn exact_legs(&self, ground: &Ground, end: Vec2, other_end: Vec2, legs: &mut Vec<CornerLeg>) {
        legs.clear();
        let taut = self.candidates(ground, &[Corner::free(end)], true).filter(|(_, to)| to.is_tangent(end));
        legs.extend(taut.filter_map(|(corner, to)| {
            let cost = self.leg(ground, end, to.at)?;
            Some(CornerLeg { corner, cost, bound: cost + to.at.distance(other_end), checked: true })
        }));
    }

    /// Visits each corner one taut leg away from a corner, with the leg's cost. It may pass over one that `is_wanted`
    /// refuses at the leg's length, which is the least that it can cost. Both are given `state`.
    #[inline]
    pub fn each_edge<T: ?Sized>(
        &self,
        ground: &Ground,
        corner: u32,
        state: &mut T,
        is_wanted: impl Fn(&T, u32, f32) -> bool,
        mut visit: impl FnMut(&mut T, u32, f32),
    ) {
        let Some(index) = self.index.as_ref().filter(|_| self.weighted) else {
            return self.edges(ground, corner).iter().for_each(|&(other, leg)| visit(state, other, leg));
        };
        // Legs among slow ground are many and expensive to measure, and a search needs few of them.
        let from = &self.all[corner as usize];
        if from.is_of_wall() {
            for &(other, length) in self.edges(ground, corner).iter() {
                if is_wanted(state, other, length) {
                    visit(state, other, ground.walk_cost(from.at, self.all[other as usize].at));
                }
            }
        }
        let mut consider = |to: &Corner, other: u32| {
            if from.is_tangent(to.at) & to.is_tangent(from.at)
                && is_wanted(state, other, from.at.distance(to.at))
                && other != corner
                && let Some(leg) = self.leg(ground, from.at, to.at)
            {
                visit(state, other, leg);
            }
        };
        index.slow_from(from, 0.0, &mut consider);
        if !from.is_of_wall() {
            index.walls_from_slow(from, consider);
        }
    }

    /// The edges that are kept. On a large level they are those between walls, and cost their length.
    #[inline]
    fn edges(&self, ground: &Ground, corner: u32) -> Cow<'_, [(u32, f32)]> {
        self.edges.get(corner as usize).map_or_else(|| self.find_edges(ground, corner), |edges| Cow::Borrowed(edges))
    }

    #[cold]
    fn find_edges(&self, ground: &Ground, corner: u32) -> Cow<'_, [(u32, f32)]> {
        let from = self.all[corner as usize];
        let others = self.candidates(ground, &[from], false).filter(|&(other, _)| other != corner);
        let taut = others.filter(|(_, to)| from.is_tangent(to.at) && to.is_tangent(from.at));
        let cost = |to: Vec2| match self.is_large() {
            true => ground.is_free(from.at, to).then(|| from.at.distance(to)),
            false => self.leg(ground, from.at, to),
        };
        let list: Vec<_> = taut.filter_map(|(other, to)| Some((other, cost(to.at)?))).collect();
        match has_room(&self.cached[0], size_of_val(&*list)) {
            true => Cow::Borrowed(self.edges.fill(corner as usize, list.into())),
            false => Cow::Owned(list),
        }
    }

    /// Relaxes a corner's edges, as in Dijkstra's algorithm, and calls `improved` for each corner whose cost falls.
    pub fn relax(&self, ground: &Ground, corner: u32, hops: &mut [NextCorner], mut improved: impl FnMut(u32, f32)) {
        let so_far = hops[corner as usize].cost;
        let improves = |hops: &[NextCorner], other: u32, leg: f32| so_far + leg < hops[other as usize].cost - TIE;
        self.each_edge(ground, corner, hops, improves, |hops, other, leg| {
            if improves(hops, other, leg) {
                hops[other as usize] = NextCorner { cost: so_far + leg, next: corner };
                improved(other, so_far + leg);
            }
        });
    }

    /// Appends a corner and those that its hops lead through.
    pub fn follow(&self, hops: &[NextCorner], mut corner: u32, path: &mut Vec<PathPoint>) {
        while corner != NextCorner::NO_CORNER {
            path.push(self.all[corner as usize].at.into());
            corner = hops[corner as usize].next;
        }
    }

    /// The corners that a route from somewhere in a cell might make for first, each with the least that slow
    /// ground adds to that leg. It is made from five places in the cell, so it can miss a corner.
    #[inline]
    pub fn in_reach(&self, ground: &Ground, cell: usize) -> Cow<'_, CandidateCorners> {
        self.in_reach.get(cell).map_or_else(|| self.find_reach(ground, cell), Cow::Borrowed)
    }

    #[cold]
    fn find_reach(&self, ground: &Ground, cell: usize) -> Cow<'_, CandidateCorners> {
        let centre = ground.centre(ground.grid.cell(cell));
        let offsets = [(0.0, 0.0), (-0.49, -0.49), (0.49, -0.49), (-0.49, 0.49), (0.49, 0.49)];
        let samples = offsets.map(|offset| ground.standing_room(centre + Vec2::from(offset) * ground.cell_size));
        let reach = |(index, corner): (u32, &Corner)| {
            samples.iter().find(|&&sample| corner.is_tangent(sample))?;
            let delay = |&sample: &Vec2| Some(self.leg(ground, sample, corner.at)? - sample.distance(corner.at));
            // A search checks only the legs that it comes to, which is less work than weighing them all.
            if !self.weighted || self.is_large() {
                return samples.iter().any(|&sample| ground.is_free(sample, corner.at)).then_some((index, 0.0));
            }
            let is_far = centre.distance(corner.at) >= NEAR * ground.cell_size;
            let from_afar = is_far.then(|| delay(&samples[0])).flatten();
            let least = from_afar.or_else(|| samples.iter().filter_map(delay).reduce(f32::min))?;
            Some((index, (least - if is_far { ground.cell_size } else { 0.0 }).max(0.0)))
        };
        let listed: Vec<_> = self.candidates(ground, &samples.map(Corner::free), true).filter_map(reach).collect();
        let list = CandidateCorners::new(&self.all, &listed);
        match has_room(&self.cached[1], list.bytes()) {
            true => Cow::Borrowed(self.in_reach.fill(cell, list)),
            false => Cow::Owned(list),
        }
    }
}

/// Whether a cache that holds `cached` bytes takes more, which are then counted.
fn has_room(cached: &AtomicUsize, bytes: usize) -> bool {
    let add = |held: usize| (held <= MAX_CACHED).then_some(held + bytes);
    cached.fetch_update(Ordering::Relaxed, Ordering::Relaxed, add).is_ok()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::world::level::{Grid, Terrain};

    fn cells(symbols: &'static [u8]) -> impl Strategy<Value = Vec<u8>> {
        prop::collection::vec(prop::sample::select(symbols), 21 * 17)
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 60, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn the_index_finds_the_legs_that_a_test_of_every_corner_does(
            cells in prop_oneof![cells(b"#.."), cells(b"#=........................."), cells(b"#~..........")],
            cell_size in prop::sample::select(&[0.1_f32, 0.25, 0.7, 1.0, 4.0][..]),
        ) {
            let cells = cells.iter().map(|&symbol| Terrain::from_symbol(symbol.into()).unwrap()).collect();
            let ground = Ground::new(&Grid::new(21, 17, cells).unwrap(), cell_size);
            let mut all = find_all(&ground, true);
            shorten_ranges(&ground, &mut all);
            let [plain, indexed] = [false, true].map(|is_large| Corners::of(&ground, all.clone(), true, is_large));
            for corner in 0..all.len() as u32 {
                let edges = |corners: &Corners| {
                    let mut edges = Vec::new();
                    corners.each_edge(&ground, corner, &mut edges, |_, _, _| true, |all, to, leg| all.push((to, leg.to_bits())));
                    edges.sort_unstable();
                    edges
                };
                prop_assert_eq!(edges(&plain), edges(&indexed));
            }
            for cell in (0..21 * 17).filter(|&cell| ground.grid.cells()[cell].is_walkable()) {
                let at = ground.standing_room(ground.centre(ground.grid.cell(cell)));
                let legs = |corners: &Corners| {
                    let mut legs = Vec::new();
                    corners.exact_legs(&ground, at, at, &mut legs);
                    legs.iter().map(|leg| leg.corner).collect::<Vec<_>>()
                };
                prop_assert_eq!(legs(&plain), legs(&indexed));
            }
        }
    }
}

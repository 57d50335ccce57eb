//! The graph of corners, and the ways onto it.

use std::borrow::Cow;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use glam::Vec2;

use super::corner::{Corner, find_all};
use super::ground::Ground;
use super::reach::{Leg, Reach};
use super::ties::TIE;

/// The most bytes of lists kept for cells. Past it, lists are worked out again for each query.
const MAX_CACHED: usize = 160_000_000;
/// Beyond this many cells from a corner, the part of a cell makes little difference to what slow ground adds.
const NEAR: f32 = 6.0;

type List = OnceLock<Box<[(u32, f32)]>>;

/// Lists are filled on first use, since play visits little of a large level.
#[derive(Debug)]
pub(super) struct Corners {
    pub all: Vec<Corner>,
    /// Whether slow ground costs more than floor.
    pub weighted: bool,
    edges: Vec<List>,
    in_reach: Vec<OnceLock<Reach>>,
    cached: AtomicUsize,
}

impl Corners {
    pub fn new(ground: &Ground, weighted: bool) -> Self {
        let all = find_all(ground, weighted);
        Self {
            edges: all.iter().map(|_| OnceLock::new()).collect(),
            in_reach: ground.grid().cells().iter().map(|_| OnceLock::new()).collect(),
            all,
            weighted,
            cached: AtomicUsize::new(0),
        }
    }

    /// The cost of a straight leg, or `None` if a body cannot walk it.
    pub fn leg(&self, ground: &Ground, from: Vec2, to: Vec2) -> Option<f32> {
        ground.is_free(from, to).then(|| if self.weighted { ground.effort(from, to) } else { from.distance(to) })
    }

    /// Makes the cost of a leg from `end` exact, and says whether that was no worse than hoped.
    pub fn check(&self, ground: &Ground, end: Vec2, leg: &mut Leg) -> bool {
        let hoped = leg.cost;
        if !std::mem::replace(&mut leg.checked, true) {
            leg.cost = self.leg(ground, end, self.all[leg.corner as usize].at).unwrap_or(f32::INFINITY);
        }
        leg.cost <= hoped + TIE
    }

    /// Replaces `legs` with every taut leg from `end`, which takes a test of each corner.
    pub fn exact_legs(&self, ground: &Ground, (end, other_end): (Vec2, Vec2), legs: &mut Vec<Leg>) {
        legs.clear();
        legs.extend((0..).zip(&self.all).filter(|(_, to)| to.is_tangent(end)).filter_map(|(corner, to)| {
            let cost = self.leg(ground, end, to.at)?;
            Some(Leg { corner, cost, bound: cost + to.at.distance(other_end), checked: true })
        }));
    }

    /// The corners one taut leg away from a corner, with each leg's cost.
    pub fn edges(&self, ground: &Ground, corner: u32) -> &[(u32, f32)] {
        self.edges[corner as usize].get_or_init(|| {
            let from = self.all[corner as usize];
            let others = (0..).zip(&self.all).filter(|&(other, _)| other != corner);
            let taut = others.filter(|(_, to)| from.is_tangent(to.at) && to.is_tangent(from.at));
            taut.filter_map(|(other, to)| Some((other, self.leg(ground, from.at, to.at)?))).collect()
        })
    }

    /// The corners that a route from somewhere in a cell might make for first, each with the least that slow
    /// ground adds to that leg. It is made from five places in the cell, so it can miss a corner.
    #[inline]
    pub fn in_reach(&self, ground: &Ground, cell: usize) -> Cow<'_, Reach> {
        self.in_reach[cell].get().map_or_else(|| self.find_reach(ground, cell), Cow::Borrowed)
    }

    #[cold]
    fn find_reach(&self, ground: &Ground, cell: usize) -> Cow<'_, Reach> {
        let centre = ground.centre(ground.grid().cell(cell));
        let offsets = [(0.0, 0.0), (-0.49, -0.49), (0.49, -0.49), (-0.49, 0.49), (0.49, 0.49)];
        let samples = offsets.map(|offset| ground.standing_room(centre + Vec2::from(offset) * ground.cell_size()));
        let reach = |(index, corner): (u32, &Corner)| {
            samples.iter().find(|&&sample| corner.is_tangent(sample))?;
            let delay = |&sample: &Vec2| Some(self.leg(ground, sample, corner.at)? - sample.distance(corner.at));
            if !self.weighted {
                return samples.iter().find_map(delay).map(|_| (index, 0.0));
            }
            let is_far = centre.distance(corner.at) >= NEAR * ground.cell_size();
            let from_afar = is_far.then(|| delay(&samples[0])).flatten();
            let least = from_afar.or_else(|| samples.iter().filter_map(delay).reduce(f32::min))?;
            Some((index, (least - if is_far { ground.cell_size() } else { 0.0 }).max(0.0)))
        };
        let list = Reach::new(&self.all, &(0..).zip(&self.all).filter_map(reach).collect::<Vec<_>>());
        if self.cached.load(Ordering::Relaxed) > MAX_CACHED {
            return Cow::Owned(list);
        }
        self.cached.fetch_add(list.bytes(), Ordering::Relaxed);
        Cow::Borrowed(self.in_reach[cell].get_or_init(|| list))
    }
}

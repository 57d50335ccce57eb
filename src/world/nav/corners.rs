//! The graph of corners, and the ways onto it.

use std::borrow::Cow;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use glam::Vec2;

use super::corner::{BANK_RANGE, Corner, find_all};
use super::ground::Ground;
use super::reach::Reach;

/// The most bytes of lists kept for cells. Past it, lists are worked out again for each query.
const MAX_CACHED: usize = 160_000_000;

type List = OnceLock<Box<[(u32, f32)]>>;

/// Corners in reading order. Their lists are filled on first use, since play visits little of a large level.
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
    /// ground adds to that leg. The list has all the corners that the cell's centre needs.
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
            // From far off, the part of the cell makes little difference.
            let (is_near, slack) =
                (self.weighted && centre.distance(corner.at) < BANK_RANGE * ground.cell_size(), ground.cell_size());
            let mut delays = samples
                .iter()
                .filter_map(|&sample| Some(self.leg(ground, sample, corner.at)? - sample.distance(corner.at)));
            Some((index, if is_near { delays.reduce(f32::min)? } else { (delays.next()? - slack).max(0.0) }))
        };
        let list = Reach::new(&self.all, &(0..).zip(&self.all).filter_map(reach).collect::<Vec<_>>());
        if self.cached.load(Ordering::Relaxed) > MAX_CACHED {
            return Cow::Owned(list);
        }
        self.cached.fetch_add(list.bytes(), Ordering::Relaxed);
        Cow::Borrowed(self.in_reach[cell].get_or_init(|| list))
    }
}

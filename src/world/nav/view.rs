//! What can be seen from a spot, laid out to be tested four spots at a time.

use std::array::from_fn;
use std::sync::OnceLock;

use super::ground::Ground;
use super::spots::Spots;
use crate::world::level::Terrain;

pub(in crate::world) const LANES: usize = 4;
/// How far a spot's view is listed, in metres: the first of these that is far enough, or else the last.
const RANGES: [f32; 2] = [18.0, 32.0];

/// Four spots that follow each other, the first of which is a multiple of four. Masks are all ones or all zeros.
#[derive(Debug)]
#[repr(align(16))]
pub(in crate::world) struct Quad {
    pub x: [f32; LANES],
    pub y: [f32; LANES],
    pub in_cover: [u32; LANES],
    pub in_shadow: [u32; LANES],
}

/// A quad that is at least partly in sight.
#[derive(Debug)]
pub(in crate::world) struct Glimpse {
    pub quad: u32,
    /// Metres to the nearest of its spots that is in sight.
    pub distance: f32,
    /// A mask of those that are.
    pub in_sight: [u32; LANES],
}

/// Its glimpses, and the lowest and highest of their quads.
type View = (Box<[Glimpse]>, (u32, u32));

#[derive(Debug)]
pub(in crate::world) struct Views {
    pub quads: Vec<Quad>,
    lists: Vec<[OnceLock<View>; RANGES.len()]>,
}

impl Views {
    pub fn new(spots: &Spots) -> Self {
        let quad = |first: usize| {
            let spot = |lane: usize| spots.get((first + lane).min(spots.count() - 1) as u32);
            Quad {
                x: from_fn(|lane| spot(lane).at.x),
                y: from_fn(|lane| spot(lane).at.y),
                in_cover: from_fn(|lane| mask(spot(lane).terrain == Terrain::Cover)),
                in_shadow: from_fn(|lane| mask(spot(lane).terrain == Terrain::Shadow)),
            }
        };
        let quads = (0..spots.count()).step_by(LANES).map(quad).collect();
        Self { quads, lists: (0..spots.count()).map(|_| Default::default()).collect() }
    }

    /// What is in sight within `range` metres of a spot, from the nearest out, and two quads that all of it lies between.
    pub fn from(&self, (ground, spots): (&Ground, &Spots), spot: u32, range: f32) -> (&[Glimpse], (u32, u32)) {
        let tier = usize::from(range > RANGES[0]);
        let (list, span) = self.lists[spot as usize][tier].get_or_init(|| {
            let eye = spots.get(spot).at;
            let gap = |other: u32| spots.get(other).at.distance(eye);
            let cells = ground.cells_around(eye, RANGES[tier]);
            let mut seen: Vec<u32> = cells.filter_map(|cell| spots.under(ground, ground.centre(cell))).collect();
            seen.sort_unstable();
            seen.dedup();
            seen.retain(|&other| gap(other) <= RANGES[tier] && ground.has_line(eye, spots.get(other).at));
            let quad_of = |spot: u32| spot / LANES as u32;
            let glimpse = |seen: &[u32]| Glimpse {
                quad: quad_of(seen[0]),
                distance: seen.iter().map(|&other| gap(other)).fold(f32::INFINITY, f32::min),
                in_sight: from_fn(|lane| mask(seen.iter().any(|&other| other as usize % LANES == lane))),
            };
            let mut list: Box<[Glimpse]> = seen.chunk_by(|&a, &b| quad_of(a) == quad_of(b)).map(glimpse).collect();
            list.sort_by(|first, second| first.distance.total_cmp(&second.distance));
            (list, (quad_of(*seen.first().unwrap_or(&spot)), quad_of(*seen.last().unwrap_or(&spot))))
        });
        (&list[..list.partition_point(|glimpse| glimpse.distance <= range)], *span)
    }
}

#[inline]
pub(in crate::world) fn mask(holds: bool) -> u32 {
    u32::from(holds).wrapping_neg()
}

//! The graph of places where a taut route can bend.

use std::borrow::Cow;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use glam::Vec2;

use super::ground::Ground;
use crate::world::level::Terrain;
use crate::world::random::Stream;

/// Corners on the edge of slow ground sit this many cells onto the dry side, so that walking along it is quick.
const BANK_OFFSET: f32 = 0.01;
/// Every such corner is used by legs of up to this many cells.
const BANK_RANGE: f32 = 6.0;
/// The most list entries kept for cells, at eight bytes each. Past it, lists are worked out again for each query.
const MAX_CACHED: usize = 16_000_000;

#[derive(Debug, Clone, Copy)]
pub(super) struct Corner {
    pub at: Vec2,
    /// The product of the signs of the direction to its wall; 0 beside slow ground, where any bend can pay.
    diagonal: f32,
    /// Legs longer than this many metres, squared, do not use it.
    range_squared: f32,
}

impl Corner {
    /// Whether a line to `other` passes the corner's wall rather than pointing into it. Only such lines are taut.
    /// One that is out of its range does not count.
    pub fn is_tangent(&self, other: Vec2) -> bool {
        let line = other - self.at;
        (line.x * line.y * self.diagonal <= 0.005 * (line.x.abs() + line.y.abs()))
            & (line.length_squared() <= self.range_squared)
    }

    /// A corner along a bank. From afar one serves as well as its neighbour, so only half of them are used from twice
    /// the least range, a quarter from four times, and so on.
    fn on_bank(ground: &Ground, at: Vec2) -> Self {
        let mut draws = Stream::new(at.x.to_bits().into(), at.y.to_bits().into());
        let range = BANK_RANGE * ground.cell_size() / (1.0 - draws.share());
        Self { at, diagonal: 0.0, range_squared: range * range }
    }
}

type List = OnceLock<Box<[(u32, f32)]>>;

/// Corners in reading order. Their lists are filled on first use, since play visits little of a large level.
#[derive(Debug)]
pub(super) struct Corners {
    pub all: Vec<Corner>,
    /// Whether slow ground costs more than floor.
    pub weighted: bool,
    edges: Vec<List>,
    in_reach: Vec<List>,
    cached: AtomicUsize,
}

impl Corners {
    pub fn new(ground: &Ground, weighted: bool) -> Self {
        let grid = ground.grid();
        let mut all = Vec::new();
        for row in 0..grid.height() as i32 {
            for column in 0..grid.width() as i32 {
                all.extend(at_vertex(ground, column, row, weighted));
                if weighted {
                    all.extend(on_banks(ground, column, row));
                }
            }
        }
        Self {
            edges: all.iter().map(|_| OnceLock::new()).collect(),
            in_reach: grid.cells().iter().map(|_| OnceLock::new()).collect(),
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
    pub fn in_reach(&self, ground: &Ground, cell: usize) -> Cow<'_, [(u32, f32)]> {
        if let Some(list) = self.in_reach[cell].get() {
            return Cow::Borrowed(list);
        }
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
        let list: Vec<(u32, f32)> = (0..).zip(&self.all).filter_map(reach).collect();
        if self.cached.load(Ordering::Relaxed) > MAX_CACHED {
            return Cow::Owned(list);
        }
        self.cached.fetch_add(list.len(), Ordering::Relaxed);
        Cow::Borrowed(self.in_reach[cell].get_or_init(|| list.into()))
    }
}

/// The corner, if any, at the top left vertex of a cell.
fn at_vertex(ground: &Ground, column: i32, row: i32, weighted: bool) -> Option<Corner> {
    let vertex = Vec2::new(column as f32, row as f32) * ground.cell_size();
    let around = [(-1, -1), (0, -1), (-1, 0), (0, 0)].map(|(across, down)| {
        (Vec2::new(across as f32, down as f32) * 2.0 + 1.0, ground.grid().at(column + across, row + down))
    });
    let count_and_side = |wanted: fn(Terrain) -> bool| {
        let sides = around.iter().filter(|(_, terrain)| wanted(*terrain)).map(|(side, _)| *side);
        (sides.clone().count(), sides.sum::<Vec2>().clamp(Vec2::NEG_ONE, Vec2::ONE))
    };
    let (walls, wall_side) = count_and_side(|terrain| !terrain.is_walkable());
    let (slow, slow_side) = count_and_side(|terrain| terrain == Terrain::Slow);
    match (walls, slow) {
        (1, _) => Some(Corner {
            at: vertex - wall_side * ground.clearance(),
            diagonal: wall_side.x * wall_side.y,
            range_squared: f32::INFINITY,
        }),
        (0, 1..=3) if weighted => {
            let bank = Corner::on_bank(ground, vertex - slow_side * BANK_OFFSET * ground.cell_size());
            // A route round the tip of slow ground needs that very corner, from any distance.
            Some(if slow == 1 { Corner { range_squared: f32::INFINITY, ..bank } } else { bank })
        }
        _ => None,
    }
}

/// The middle of each side that a dry cell shares with slow ground.
fn on_banks(ground: &Ground, column: i32, row: i32) -> impl Iterator<Item = Corner> {
    let here = ground.grid().at(column, row);
    let is_bank = move |&(across, down): &(i32, i32)| {
        here.is_walkable() && here != Terrain::Slow && ground.grid().at(column + across, row + down) == Terrain::Slow
    };
    [(0, -1), (-1, 0), (1, 0), (0, 1)].into_iter().filter(is_bank).map(move |(across, down)| {
        let offset = Vec2::new(across as f32, down as f32) * (0.5 - BANK_OFFSET) * ground.cell_size();
        Corner::on_bank(ground, ground.centre((column, row)) + offset)
    })
}

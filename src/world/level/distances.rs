//! Rough walking distances over a level's cells and links, by Dijkstra's algorithm. They settle the order of things,
//! and nobody walks by them.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use super::door::{DoorSet, members};
use super::grid::{Grid, Point};
use super::layout::Level;
use super::link::Who;

/// In metres a second. A link's or a door's time counts as so much distance.
pub(super) const WALKING_SPEED: f32 = 2.2;

/// The metres from some cells to each cell.
pub(super) struct Distances<'a> {
    grid: &'a Grid,
    pub metres: Vec<f32>,
}

impl<'a> Distances<'a> {
    /// For an intruder that can get as far as the `locked` doors, and not through them.
    pub fn new(level: &'a Level, sources: impl Iterator<Item = (i32, i32)>, locked: DoorSet) -> Self {
        let grid = &level.grid;
        let index_of = |point: Point| grid.index(Grid::cell_of(point).0, Grid::cell_of(point).1);
        let mut is_locked = vec![false; grid.cells().len()];
        members(locked).flat_map(|door| &level.doors[door].at).for_each(|&cell| is_locked[index_of(cell)] = true);
        let mut crossings = BTreeMap::<usize, Vec<(usize, f32)>>::new();
        for link in &level.links {
            for (entry, exit) in link.directions(Who::Intruders) {
                crossings.entry(index_of(entry)).or_default().push((index_of(exit), link.time * WALKING_SPEED));
            }
        }

        let (mut metres, mut open) = (vec![f32::INFINITY; is_locked.len()], BinaryHeap::new());
        for (column, row) in sources {
            metres[grid.index(column, row)] = 0.0;
            // Distances are not negative, so their bits sort as they do.
            open.push(Reverse((0, grid.index(column, row))));
        }
        while let Some(Reverse((bits, index))) = open.pop() {
            let (so_far, (column, row)) = (f32::from_bits(bits), grid.cell(index));
            if so_far > metres[index] || is_locked[index] {
                continue;
            }
            let is_open = |x, y| !is_locked[grid.index(x, y)];
            let steps = grid.neighbours((column, row)).filter_map(|(x, y)| match x == column || y == row {
                true => Some((grid.index(x, y), level.cell_size)),
                false => (is_open(x, row) && is_open(column, y))
                    .then(|| (grid.index(x, y), level.cell_size * std::f32::consts::SQRT_2)),
            });
            for (next, length) in steps.chain(crossings.get(&index).into_iter().flatten().copied()) {
                if so_far + length < metres[next] {
                    metres[next] = so_far + length;
                    open.push(Reverse((metres[next].to_bits(), next)));
                }
            }
        }
        Self { grid, metres }
    }

    /// To the nearest of some points on the floor; infinite if none can be reached.
    pub fn to(&self, points: &[Point]) -> f32 {
        let cells = points.iter().map(|&point| Grid::cell_of(point));
        cells.map(|(column, row)| self.metres[self.grid.index(column, row)]).fold(f32::INFINITY, f32::min)
    }
}

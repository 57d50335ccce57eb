//! A connected stretch of floor, and walking distances over it.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

use crate::world::Grid;

/// A column and a row.
pub type Cell = (i32, i32);

/// The walking distance to each cell from one of them, in cells.
pub type Distances = BTreeMap<Cell, f64>;

/// Step costs in whole numbers, so that they can be ordered; 7/5 is within 1% of √2.
const STRAIGHT: u32 = 5;
const DIAGONAL: u32 = 7;
/// More space than this between a point and the walls, in cells, makes it no better.
const AMPLE_ROOM: i32 = 2;
/// What each of those cells is worth: a little more than the diagonal step out of a corner.
const ROOM_BONUS: f64 = 1.5;

/// Cells that can all be walked between. There is at least one.
pub struct Floor<'a> {
    grid: &'a Grid,
    cells: BTreeSet<Cell>,
    pub middle: Cell,
}

impl<'a> Floor<'a> {
    /// The cells of the grid's largest region that lie within a walk of `reach` from its middle.
    pub fn largest(grid: &'a Grid, reach: f64) -> Option<Self> {
        let regions = grid.regions();
        let mut sizes = BTreeMap::<u32, usize>::new();
        regions.iter().filter(|&&region| region != 0).for_each(|&region| *sizes.entry(region).or_default() += 1);
        let (&largest, &size) = sizes.iter().max_by_key(|&(_, size)| size)?;

        let cell = |index: usize| ((index % grid.width()) as i32, (index / grid.width()) as i32);
        let members = || (0..regions.len()).filter(|&index| regions[index] == largest).map(cell);
        let mean = |axis: fn(Cell) -> i32| members().map(|cell| f64::from(axis(cell))).sum::<f64>() / size as f64;
        let centre = (mean(|cell| cell.0) as i32, mean(|cell| cell.1) as i32);
        let middle = members().min_by_key(|cell| (cell.0 - centre.0).pow(2) + (cell.1 - centre.1).pow(2))?;

        let cells = walk(middle, reach, |(column, row)| grid.at(column, row).is_walkable()).into_keys().collect();
        Some(Self { grid, cells, middle })
    }

    pub fn area(&self) -> usize {
        self.cells.len()
    }

    /// Covers every cell: those beside a diagonal step are nearer the middle than its end, so they are in reach too.
    pub fn distances(&self, from: Cell) -> Distances {
        walk(from, f64::INFINITY, |cell| self.cells.contains(&cell))
    }

    /// The cell with the highest score, after a bonus for standing clear of walls.
    pub fn best(&self, score: impl Fn(Cell) -> f64) -> Cell {
        let scored = self.cells.iter().map(|&cell| (score(cell) + ROOM_BONUS * f64::from(self.room(cell)), cell));
        scored.max_by(|first, second| first.0.total_cmp(&second.0)).map_or(self.middle, |(_, cell)| cell)
    }

    /// How many rings of floor surround a cell.
    fn room(&self, cell: Cell) -> u32 {
        let is_clear = |&ring: &i32| square(cell, ring).all(|(column, row)| self.grid.at(column, row).is_walkable());
        (1..=AMPLE_ROOM).take_while(is_clear).count() as u32
    }
}

fn square((column, row): Cell, radius: i32) -> impl Iterator<Item = Cell> {
    (-radius..=radius).flat_map(move |down| (-radius..=radius).map(move |across| (column + across, row + down)))
}

/// Dijkstra's search over the `open` cells, as far as `reach`, never cutting a corner.
fn walk(from: Cell, reach: f64, open: impl Fn(Cell) -> bool) -> Distances {
    let mut distances = Distances::new();
    let mut frontier = BinaryHeap::from([Reverse((0, from))]);
    while let Some(Reverse((cost, cell))) = frontier.pop() {
        let distance = f64::from(cost) / f64::from(STRAIGHT);
        if distance > reach || distances.contains_key(&cell) {
            continue;
        }
        distances.insert(cell, distance);
        for next in square(cell, 1).filter(|next| !distances.contains_key(next)) {
            if open(next) && open((next.0, cell.1)) && open((cell.0, next.1)) {
                let step = if next.0 == cell.0 || next.1 == cell.1 { STRAIGHT } else { DIAGONAL };
                frontier.push(Reverse((cost + step, next)));
            }
        }
    }
    distances
}

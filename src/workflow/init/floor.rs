//! Walking distances over a grid, for choosing places on it.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use crate::world::{Grid, Point};

/// A column and a row.
pub type Cell = (i32, i32);

/// Step costs in whole numbers, so that they can be ordered; 7/5 is within 1% of √2.
const STRAIGHT: u32 = 5;
const DIAGONAL: u32 = 7;
/// More space than this between a point and the walls, in cells, makes it no better.
const AMPLE_ROOM: i32 = 2;
/// What each of those cells is worth: a little more than the diagonal step out of a corner.
const ROOM_BONUS: f64 = 1.5;

#[derive(Clone, Copy)]
pub struct WalkGrid<'a> {
    pub grid: &'a Grid,
    /// The part of it where places are chosen. Walks between them may leave it.
    pub inside: &'a Grid,
    /// In metres.
    pub cell_size: f64,
}

/// The floor within a walk of one cell. Its size does not depend on the size of the map.
pub struct Surroundings<'a> {
    pub floor: WalkGrid<'a>,
    pub centre: Cell,
    reach: f64,
    distances: BTreeMap<Cell, f64>,
}

impl<'a> Surroundings<'a> {
    /// Dijkstra's search from `centre` as far as `reach` metres, never cutting a corner.
    pub fn new(floor: WalkGrid<'a>, centre: Cell, reach: f64) -> Self {
        let open = |column, row| floor.grid.at(column, row).is_walkable();
        let mut distances = BTreeMap::new();
        let mut frontier = BinaryHeap::from([Reverse((0, centre))]);
        while let Some(Reverse((cost, (column, row)))) = frontier.pop() {
            let distance = f64::from(cost) / f64::from(STRAIGHT) * floor.cell_size;
            if distance > reach || distances.contains_key(&(column, row)) {
                continue;
            }
            distances.insert((column, row), distance);
            for (x, y) in square((column, row), 1) {
                if open(x, y) && open(x, row) && open(column, y) && !distances.contains_key(&(x, y)) {
                    frontier.push(Reverse((cost + if x == column || y == row { STRAIGHT } else { DIAGONAL }, (x, y))));
                }
            }
        }
        Self { floor, centre, reach, distances }
    }

    /// The number of cells that could be chosen.
    pub fn area(&self) -> usize {
        self.cells().count()
    }

    fn cells(&self) -> impl Iterator<Item = Cell> {
        self.distances.keys().copied().filter(|&(column, row)| self.floor.inside.at(column, row).is_walkable())
    }

    /// The walk from the centre to a cell, or the reach if that is less.
    pub fn distance(&self, cell: Cell) -> f64 {
        self.distances.get(&cell).copied().unwrap_or(self.reach)
    }

    /// The cell other than the centre with the highest score, after a bonus for standing clear of walls.
    pub fn best(&self, score: impl Fn(Cell) -> f64) -> Cell {
        self.first_of(&self.ranked(score))
    }

    /// The cells other than the centre, each with its score and that bonus, the highest first.
    pub fn ranked(&self, score: impl Fn(Cell) -> f64) -> Vec<(f64, Cell)> {
        let others = self.cells().filter(|&cell| cell != self.centre);
        let mut scored: Vec<_> =
            others.map(|cell| (score(cell) + ROOM_BONUS * self.floor.cell_size * self.room(cell), cell)).collect();
        scored.sort_by(|first, second| second.0.total_cmp(&first.0).then(second.1.cmp(&first.1)));
        scored
    }

    /// The centre, if there is no other cell.
    pub fn first_of(&self, ranked: &[(f64, Cell)]) -> Cell {
        ranked.first().map_or(self.centre, |&(_, cell)| cell)
    }

    /// How many rings of floor surround a cell.
    fn room(&self, cell: Cell) -> f64 {
        let is_clear =
            |&ring: &i32| square(cell, ring).all(|(column, row)| self.floor.grid.at(column, row).is_walkable());
        (1..=AMPLE_ROOM).take_while(is_clear).count() as f64
    }
}

/// The cells of the largest connected floor, row by row.
pub fn largest_region(grid: &Grid) -> Vec<Cell> {
    let regions = grid.regions();
    let mut sizes = BTreeMap::<u32, usize>::new();
    regions.iter().filter(|&&region| region != 0).for_each(|&region| *sizes.entry(region).or_default() += 1);
    let largest = sizes.into_iter().max_by_key(|&(_, size)| size).map(|(region, _)| region);
    let cell = |index: usize| ((index % grid.width()) as i32, (index / grid.width()) as i32);
    (0..regions.len()).filter(|&index| Some(regions[index]) == largest).map(cell).collect()
}

/// The cell nearest the middle of the largest connected floor; `None` if there is no floor.
pub fn middle(grid: &Grid) -> Option<Cell> {
    let members = largest_region(grid);
    let sum = |axis: fn(&Cell) -> i32| members.iter().map(|cell| f64::from(axis(cell))).sum::<f64>();
    let [column, row] = [sum(|cell| cell.0), sum(|cell| cell.1)].map(|sum| (sum / members.len() as f64) as i32);
    members.into_iter().min_by_key(|(x, y)| (x - column).pow(2) + (y - row).pow(2))
}

pub fn point((column, row): Cell) -> Point {
    [column as f32, row as f32]
}

/// The cells that are at most `radius` across and down from one.
pub fn square((column, row): Cell, radius: i32) -> impl Iterator<Item = Cell> {
    (-radius..=radius).flat_map(move |down| (-radius..=radius).map(move |across| (column + across, row + down)))
}

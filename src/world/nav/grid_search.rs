//! Jump point search (A* on a grid, skipping symmetric paths), for comparing with published grid benchmarks.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::f64::consts::SQRT_2;

use glam::IVec2;

use super::graph_search::{GraphSearchResult, search};
use crate::world::level::{Algorithm, Grid, STEPS};

/// Shortest eight-way paths on a grid, with steps of 1 and √2 that never cut a corner. Slow ground counts as floor.
#[derive(Debug)]
pub struct GridSearch<'a> {
    grid: &'a Grid,
    floor: WalkableCells,
    regions: Vec<u32>,
    lengths: Vec<f64>,
    /// The cells whose length the last search set, so that the next one resets only those.
    touched: Vec<usize>,
}

impl<'a> GridSearch<'a> {
    /// Prepares for any number of searches.
    pub fn new(grid: &'a Grid) -> Self {
        Self {
            grid,
            floor: WalkableCells::new(grid),
            regions: grid.regions(),
            lengths: vec![f64::INFINITY; grid.cells().len()],
            touched: Vec::new(),
        }
    }

    /// The length in cells between two `(column, row)` cells; `None` if either is off the floor or no path joins them.
    pub fn length(&mut self, from: (i32, i32), to: (i32, i32)) -> Option<f64> {
        let grid = self.grid;
        let (start, goal) = (self.floor_index(from)?, self.floor_index(to)?);
        if self.regions[start] != self.regions[goal] {
            return None;
        }
        for cell in self.touched.drain(..) {
            self.lengths[cell] = f64::INFINITY;
        }
        self.lengths[start] = 0.0;
        self.touched.push(start);
        // The bits of positive floats sort as the floats do. On a tie, the longer path so far is nearer the goal.
        let mut open = BinaryHeap::from([(Reverse(0), 0, start, (0, 0))]);
        while let Some((_, length, here, heading)) = open.pop() {
            let (length, cell) = (f64::from_bits(length), grid.cell(here));
            if here == goal {
                return Some(length);
            }
            if length > self.lengths[here] {
                continue;
            }
            // A shortest path never turns by more than a right angle.
            for step in STEPS.into_iter().filter(|&step| IVec2::from(step).dot(heading.into()) >= 0) {
                let Some(next @ (column, row)) = self.floor.jump(cell, step, to) else { continue };
                let (there, length) = (grid.index(column, row), length + octile(cell, next));
                if length < self.lengths[there] - 1e-9 {
                    self.lengths[there] = length;
                    self.touched.push(there);
                    open.push((Reverse((length + octile(next, to)).to_bits()), length.to_bits(), there, step));
                }
            }
        }
        None
    }

    /// Searches cell by cell, for comparing algorithms. The path holds indices into [`Grid::cells`].
    pub fn search(&self, algorithm: Algorithm, from: (i32, i32), to: (i32, i32)) -> GraphSearchResult {
        let grid = self.grid;
        let Some((start, goal)) = self.floor_index(from).zip(self.floor_index(to)) else {
            return GraphSearchResult { path: Vec::new(), cost: None, expanded: 0 };
        };
        let neighbours = |index| {
            let cell = grid.cell(index);
            grid.neighbours(cell).map(move |next @ (column, row)| (grid.index(column, row), octile(cell, next)))
        };
        search(algorithm, grid.cells().len(), start, goal, neighbours, |index| octile(grid.cell(index), to))
    }

    fn floor_index(&self, (column, row): (i32, i32)) -> Option<usize> {
        self.grid.at(column, row).is_walkable().then(|| self.grid.index(column, row))
    }
}

/// Which cells are walkable, with a ring of walls round the grid so that a step needs no test of its bounds.
#[derive(Debug)]
struct WalkableCells {
    open: Vec<bool>,
    width: isize,
}

impl WalkableCells {
    fn new(grid: &Grid) -> Self {
        let (width, height) = (grid.width() as i32, grid.height() as i32);
        let open = (-1..=height).flat_map(|row| (-1..=width).map(move |column| grid.at(column, row).is_walkable()));
        Self { open: open.collect(), width: width as isize + 2 }
    }

    /// The next cell in one direction at which a shortest path might turn or end, if there is one before a wall.
    fn jump(&self, from: (i32, i32), (across, down): (i32, i32), goal: (i32, i32)) -> Option<(i32, i32)> {
        let [from, goal] = [from, goal].map(|(column, row)| (row as isize + 1) * self.width + column as isize + 1);
        let found = match (across as isize, down as isize * self.width) {
            (across, 0) => self.straight(from, across, self.width, goal),
            (0, down) => self.straight(from, down, 1, goal),
            (across, down) => self.diagonal(from, across, down, goal),
        };
        found.map(|at| ((at % self.width - 1) as i32, (at / self.width - 1) as i32))
    }

    fn straight(&self, mut at: isize, step: isize, side: isize, goal: isize) -> Option<isize> {
        let open = |at: isize| self.open[at as usize];
        while open(at + step) {
            at += step;
            let wall_ends = |beside: isize| open(beside) && !open(beside - step);
            if at == goal || wall_ends(at + side) || wall_ends(at - side) {
                return Some(at);
            }
        }
        None
    }

    fn diagonal(&self, mut at: isize, across: isize, down: isize, goal: isize) -> Option<isize> {
        let open = |at: isize| self.open[at as usize];
        while open(at + across) && open(at + down) && open(at + across + down) {
            at += across + down;
            if at == goal
                || self.straight(at, across, down, goal).is_some()
                || self.straight(at, down, across, goal).is_some()
            {
                return Some(at);
            }
        }
        None
    }
}

fn octile(from: (i32, i32), to: (i32, i32)) -> f64 {
    let [across, down] = (IVec2::from(from) - IVec2::from(to)).to_array().map(i32::unsigned_abs);
    f64::from(across.abs_diff(down)) + f64::from(across.min(down)) * SQRT_2
}

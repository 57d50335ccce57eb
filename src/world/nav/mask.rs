//! Exact tests of a segment against a set of cells.

use glam::Vec2;

use crate::world::level::{Grid, Terrain};

/// The cells that stop something, with a ring of them round the grid.
#[derive(Debug)]
pub(super) struct Mask {
    cells_per_metre: f32,
    /// Runs along rows, then along columns.
    runs: [Runs; 2],
}

/// For each cell, how many open cells follow in its line, itself included.
#[derive(Debug)]
struct Runs {
    line_length: usize,
    open: Vec<u16>,
}

impl Mask {
    pub fn new(grid: &Grid, cell_size: f32, stops: impl Fn(Terrain) -> bool) -> Self {
        let (width, height) = (grid.width() + 2, grid.height() + 2);
        let blocked = |column: usize, row: usize| stops(grid.at(column as i32 - 1, row as i32 - 1));
        let runs = [Runs::new(height, width, |row, column| blocked(column, row)), Runs::new(width, height, blocked)];
        Self { cells_per_metre: 1.0 / cell_size, runs }
    }

    /// Whether a segment, in metres, misses every blocked cell grown by `margin` cells on each side.
    pub fn is_clear(&self, from: Vec2, to: Vec2, margin: f32) -> bool {
        self.all_stretches(from, to, margin, |by_column, line, first, last| {
            let runs = &self.runs[usize::from(by_column)];
            runs.open.get(line * runs.line_length + first).is_some_and(|&open| usize::from(open) > last - first)
        })
    }

    /// Whether `allowed` holds for the `(column, row)` of every cell within `margin` cells of a segment.
    pub fn all_cells(&self, from: Vec2, to: Vec2, margin: f32, allowed: impl Fn(i32, i32) -> bool) -> bool {
        self.all_stretches(from, to, margin, |by_column, line, first, last| {
            let mut cells = (first..=last).map(|along| (along as i32 - 1, line as i32 - 1));
            cells.all(|(along, line)| if by_column { allowed(line, along) } else { allowed(along, line) })
        })
    }

    /// Visits each row that the segment touches, or each column if those are fewer, starting at `from`'s end.
    #[inline]
    fn all_stretches(
        &self,
        from: Vec2,
        to: Vec2,
        margin: f32,
        test: impl Fn(bool, usize, usize, usize) -> bool,
    ) -> bool {
        let (mut from, mut to) = (from * self.cells_per_metre + 1.0, to * self.cells_per_metre + 1.0);
        let by_column = (to.x - from.x).abs() < (to.y - from.y).abs();
        if by_column {
            (from, to) = (Vec2::new(from.y, from.x), Vec2::new(to.y, to.x));
        }
        let (top, bottom) = if from.y < to.y { (from, to) } else { (to, from) };
        let slope = if bottom.y > top.y { (bottom.x - top.x) / (bottom.y - top.y) } else { 0.0 };
        let cell = |position: f32| position as u32 as usize;
        let (first_line, last_line) = (cell(top.y - margin), cell(bottom.y + margin));
        (0..=last_line - first_line).all(|step| {
            let line = if from.y < to.y { first_line + step } else { last_line - step };
            let (above, below) = (line as f32 - margin, line as f32 + 1.0 + margin);
            let enters = if above > top.y { top.x + (above - top.y) * slope } else { top.x };
            let leaves = if below < bottom.y { top.x + (below - top.y) * slope } else { bottom.x };
            let (left, right) = if enters < leaves { (enters, leaves) } else { (leaves, enters) };
            test(by_column, line, cell(left - margin), cell(right + margin))
        })
    }
}

impl Runs {
    fn new(lines: usize, line_length: usize, blocked: impl Fn(usize, usize) -> bool) -> Self {
        let mut open = vec![0; lines * line_length];
        for (line, cells) in open.chunks_mut(line_length).enumerate() {
            let mut run = 0;
            for (along, cell) in cells.iter_mut().enumerate().rev() {
                run = if blocked(line, along) { 0 } else { run + 1 };
                *cell = run;
            }
        }
        Self { line_length, open }
    }
}

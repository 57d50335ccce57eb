//! Exact tests of a segment against a set of cells.

use glam::Vec2;

use crate::world::level::{Grid, Terrain};

/// Positions are counted in units of which this many bits make a cell. The widest grid then just fits 32 bits.
const SHIFT: u32 = 18;
const CELL: i64 = 1 << SHIFT;

/// The cells that stop something, with a ring of them round the grid.
#[derive(Debug)]
pub(super) struct Mask {
    units_per_metre: f32,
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
        Self { units_per_metre: CELL as f32 / cell_size, runs }
    }

    /// Whether a segment, in metres, misses every blocked cell grown by `margin` cells on each side.
    pub fn is_clear(&self, from: Vec2, to: Vec2, margin: f32) -> bool {
        self.all_stretches(from, to, margin, |by_column, line, first, last| {
            let runs = &self.runs[usize::from(by_column)];
            let open = runs.open.get(line * runs.line_length + first);
            first < runs.line_length && open.is_some_and(|&open| usize::from(open) > last - first)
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
        // In fixed point a line's bounds take an addition and a shift, and the loop has one branch to mispredict.
        let fixed = |metres: f32| i64::from((metres * self.units_per_metre) as i32) + CELL;
        let (from, to) = ([from.x, from.y].map(fixed), [to.x, to.y].map(fixed));
        let margin = i64::from((margin * CELL as f32) as i32);
        let by_column = (to[0] - from[0]).abs() < (to[1] - from[1]).abs();
        let ([x0, y0], [x1, y1]) = if by_column { ([from[1], from[0]], [to[1], to[0]]) } else { (from, to) };

        let onward = if y1 < y0 { -1 } else { 1 };
        let (first_line, last_line) = ((y0 - onward * margin) >> SHIFT, (y1 + onward * margin) >> SHIFT);
        let rise = (y1 - y0).abs();
        // Across for each unit along, itself in fixed point.
        let slope = ((x1 - x0) as f64 * CELL as f64 / rise.max(1) as f64) as i64;
        // How far along the segment each line's grown band begins.
        let mut begins = if y1 < y0 { y0 - (first_line + 1) * CELL } else { first_line * CELL - y0 } - margin;
        let mut line = first_line;
        loop {
            let ends = begins + CELL + 2 * margin;
            let enters = x0 + ((begins.max(0) * slope) >> SHIFT);
            let leaves = if ends < rise { x0 + ((ends * slope) >> SHIFT) } else { x1 };
            let (left, right) = ((enters.min(leaves) - margin) >> SHIFT, (enters.max(leaves) + margin) >> SHIFT);
            if left < 0 || line < 0 || !test(by_column, line as usize, left as usize, right as usize) {
                return false;
            }
            if line == last_line {
                return true;
            }
            (line, begins) = (line + onward, begins + CELL);
        }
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

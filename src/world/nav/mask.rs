//! Exact tests of a segment against a set of cells, by conservative rasterisation in fixed point.

use std::ops::Range;

use glam::Vec2;

use super::fixed_point::{CELL, FixedPoint, SHIFT, rounded};
use crate::world::level::{Grid, Terrain};

/// The cells that stop something, with a ring of them round the grid.
#[derive(Debug)]
pub(super) struct Mask {
    fixed_point: FixedPoint,
    /// For each cell, how far along its line the first blocked cell from there on is: the rows, and then the columns.
    stops: Vec<u16>,
    /// For rows and for columns: where the first that is on the grid begins in `stops`, and the length of each.
    layouts: [(i64, i64); 2],
    /// The ring's thickness in cells, which no margin may reach.
    ring: i64,
}

/// How far blocked cells are grown on each side, in units.
#[derive(Debug, Clone, Copy)]
pub(super) struct Inflation(i64);

impl Inflation {
    pub const fn cells(cells: f32) -> Self {
        Self((cells * CELL as f32) as i64)
    }
}

/// The cells that a segment touches, as a stretch of each row, or of each column if those are fewer.
struct Stretches {
    by_column: bool,
    /// The first line, the step to the next, and how many follow it.
    line: i64,
    onward: i64,
    more: i64,
    /// Where the segment's line enters the first, how far it goes in each, and how much further on the next begins.
    enters: i64,
    width: i64,
    slope: i64,
    /// Where the segment itself begins and ends. Like `enters`, these count from the outside of the ring.
    ends: (i64, i64),
}

impl Mask {
    /// A mask of the terrains that `stops` picks, with a ring of walls one cell thick.
    pub fn new(grid: &Grid, cell_size: f32, stops: impl Fn(Terrain) -> bool) -> Self {
        Self::with_ring(grid, cell_size, 1, |column, row| stops(grid.at(column, row)))
    }

    /// `stops` takes the column and row of each cell of the grid, and of `ring` more cells on each side.
    pub fn with_ring(grid: &Grid, cell_size: f32, ring: i32, stops: impl Fn(i32, i32) -> bool) -> Self {
        let (width, height) = (grid.width() + 2 * ring as usize, grid.height() + 2 * ring as usize);
        let blocked = |column: usize, row: usize| stops(column as i32 - ring, row as i32 - ring);
        let mut all = vec![0; 2 * width * height];
        let (rows, columns) = all.split_at_mut(width * height);
        fill(rows, width, |row, column| blocked(column, row));
        fill(columns, height, blocked);
        let (width, height, ring) = (width as i64, height as i64, i64::from(ring));
        let layouts = [(ring * width, width), (width * height + ring * height, height)];
        Self { fixed_point: FixedPoint::new(grid.width(), grid.height(), cell_size), stops: all, layouts, ring }
    }

    /// Whether a cell of the grid or the ring is blocked.
    #[inline]
    pub fn is_blocked(&self, column: i32, row: i32) -> bool {
        let ((start, length), along) = (self.layouts[0], i64::from(column) + self.ring);
        !self.is_open(start + i64::from(row) * length + along, along)
    }

    /// The first blocked cell of a row, or of a column, from a cell of the grid or the ring on.
    #[inline]
    pub fn next_blocked(&self, by_column: bool, line: i32, along: i32) -> i32 {
        let (start, length) = self.layouts[usize::from(by_column)];
        let stop = self.stops[(start + i64::from(line) * length + i64::from(along) + self.ring) as usize];
        i32::from(stop) - self.ring as i32
    }

    /// The columns and the rows that have another before them, counting those of the ring.
    pub fn inner_lines(&self) -> [Range<i32>; 2] {
        self.layouts.map(|(_, length)| (1 - self.ring) as i32..(length - self.ring) as i32)
    }

    /// Whether a segment, in metres, is on the grid and misses every blocked cell.
    pub fn is_clear(&self, from: Vec2, to: Vec2, margin: Inflation) -> bool {
        self.stretches(from, to, margin).is_some_and(|stretches| {
            let (start, length) = self.layouts[usize::from(stretches.by_column)];
            stretches.all(start, length, |line, first, last| self.is_open(line + first, last))
        })
    }

    /// The same for one position.
    #[inline]
    pub fn is_clear_at(&self, position: Vec2, Inflation(margin): Inflation) -> bool {
        self.fixed_point.units(position).is_some_and(|[x, y]| {
            let (start, length) = self.layouts[0];
            let [first, last] = [x - margin, x + margin].map(|x| (x >> SHIFT) + self.ring);
            let [top, bottom] = [y - margin, y + margin].map(|y| y >> SHIFT);
            let is_open = |row: i64| self.is_open(start + row * length + first, last);
            is_open(top) & is_open(bottom) && (top + 1..bottom).all(is_open)
        })
    }

    /// Whether a segment is on the grid, and `allowed` holds for the `(column, row)` of every cell that it touches.
    pub fn all_cells(&self, from: Vec2, to: Vec2, margin: Inflation, allowed: impl Fn(i32, i32) -> bool) -> bool {
        self.stretches(from, to, margin).is_some_and(|stretches| {
            let by_column = stretches.by_column;
            stretches.all(0, 1, |line, first, last| {
                let mut cells = (first..=last).map(|along| ((along - self.ring) as i32, line as i32));
                cells.all(|(along, line)| if by_column { allowed(line, along) } else { allowed(along, line) })
            })
        })
    }

    #[inline]
    fn is_open(&self, first: i64, last: i64) -> bool {
        self.stops.get(first as usize).is_some_and(|&stop| i64::from(stop) > last)
    }

    #[inline(always)]
    fn stretches(&self, from: Vec2, to: Vec2, Inflation(margin): Inflation) -> Option<Stretches> {
        // The way that a segment points is too random to branch on.
        let either = |swap: bool, a: i64, b: i64| {
            (std::hint::select_unpredictable(swap, b, a), std::hint::select_unpredictable(swap, a, b))
        };
        let ([x0, y0], [x1, y1]) = (self.fixed_point.units(from)?, self.fixed_point.units(to)?);
        let by_column = (x1 - x0).abs() < (y1 - y0).abs();
        let ((x0, y0), (x1, y1)) = (either(by_column, x0, y0), either(by_column, x1, y1));
        let ((x0, x1), (y0, y1)) = (either(x1 < x0, x0, x1), either(x1 < x0, y0, y1));
        // Complementing both heights mirrors a falling segment into a rising one.
        let mirror = (y1 - y0) >> 63;
        let (y0, y1, run) = (y0 ^ mirror, y1 ^ mirror, x1 - x0);

        let line = (y0 - margin) >> SHIFT;
        // The least rise keeps the slope within 42 bits.
        let slope = rounded((run << SHIFT) as f64 / (y1 - y0).max(1 + (run >> 24)) as f64);
        let run_over = |rise: i64| ((i128::from(rise) * i128::from(slope)) >> SHIFT) as i64;
        let (x0, x1) = (x0 + self.ring * CELL, x1 + self.ring * CELL);
        Some(Stretches {
            by_column,
            line: line ^ mirror,
            onward: mirror | 1,
            more: ((y1 + margin) >> SHIFT) - line,
            enters: x0 - margin + run_over((line << SHIFT) - margin - y0),
            width: slope + 2 * margin + run_over(2 * margin) + 2,
            slope,
            ends: (x0 - margin, x1 + margin),
        })
    }
}

impl Stretches {
    /// `test` gets each line as `start` plus `length` times its number, and then the first and last cell along it.
    #[inline(always)]
    fn all(self, start: i64, length: i64, test: impl Fn(i64, i64, i64) -> bool) -> bool {
        let Self { mut enters, width, slope, ends: (begins, ends), .. } = self;
        let (mut line, step) = (start + self.line * length, self.onward * length);
        let mut first = begins;
        for _ in 0..self.more {
            if !test(line, first >> SHIFT, (enters + width).min(ends) >> SHIFT) {
                return false;
            }
            (line, enters) = (line + step, enters + slope);
            first = enters.max(begins);
        }
        test(line, first.min(ends) >> SHIFT, ends >> SHIFT)
    }
}

fn fill(stops: &mut [u16], line_length: usize, blocked: impl Fn(usize, usize) -> bool) {
    for (line, cells) in stops.chunks_mut(line_length).enumerate() {
        let mut stop = line_length;
        for (along, cell) in cells.iter_mut().enumerate().rev() {
            stop = if blocked(line, along) { along } else { stop };
            *cell = stop as u16;
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// Clips the segment to each blocked square in turn.
    fn plainly_clear(grid: &Grid, from: Vec2, to: Vec2, margin: f64) -> bool {
        let hits = |cell: [i32; 2]| {
            let (mut enters, mut leaves) = (0.0_f64, 1.0_f64);
            for axis in 0..2 {
                let (start, travel) = (f64::from(from[axis]), f64::from(to[axis]) - f64::from(from[axis]));
                let sides = [-margin, 1.0 + margin].map(|side| (f64::from(cell[axis]) + side - start) / travel);
                (enters, leaves) = (enters.max(sides[0].min(sides[1])), leaves.min(sides[0].max(sides[1])));
            }
            enters <= leaves
        };
        let cells = (-1..=grid.width() as i32).flat_map(|x| (-1..=grid.height() as i32).map(move |y| [x, y]));
        !cells.filter(|&[x, y]| grid.at(x, y) == Terrain::Wall).any(hits)
    }

    /// Halves and tenths are common, since they make segments that are level or touch corners.
    fn coordinate() -> impl Strategy<Value = f32> {
        prop_oneof![
            0.0f32..9.0,
            (0..18_u8).prop_map(|n| f32::from(n) / 2.0),
            (0..90_u8).prop_map(|n| f32::from(n) / 10.0)
        ]
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 20_000, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn segments_agree_with_clipping_against_every_square(
            walls in prop::collection::vec(0..99_usize, 0..12),
            ends in prop::array::uniform4(coordinate()),
            margin in prop::sample::select(&[0.001_f32, 0.296, 0.446, 0.596, 1.196, 2.996][..]),
        ) {
            let cells = (0..99).map(|cell| if walls.contains(&cell) { Terrain::Wall } else { Terrain::Floor });
            let grid = Grid::new(11, 9, cells.collect()).unwrap();
            let mask = Mask::with_ring(&grid, 1.0, margin as i32 + 1, |x, y| grid.at(x, y) == Terrain::Wall);
            let margin_cells = f64::from(margin);
            let (from, to, margin) = (Vec2::from_slice(&ends), Vec2::from_slice(&ends[2..]), Inflation::cells(margin));
            let [surely, perhaps] = [1e-4, -1e-4].map(|error| plainly_clear(&grid, from, to, margin_cells + error));
            let clear = mask.is_clear(from, to, margin);
            prop_assert!(surely <= clear && clear <= perhaps);
            prop_assert_eq!(clear, mask.all_cells(from, to, margin, |x, y| grid.at(x, y) != Terrain::Wall));
            prop_assert_eq!(mask.is_clear_at(from, margin), mask.is_clear(from, from, margin));
        }
    }
}

//! The floor, cut into square blocks that do not depend on the cells, the padding or the handedness of a level.

use glam::Vec2;

use super::ground::Ground;
use crate::world::level::{Grid, Terrain};

/// The side of a block, in metres.
const SIDE: f32 = 1.0;
/// A level whose floor spans more blocks than this gets larger ones.
const MAX_BLOCKS: f32 = 300_000.0;
/// Lines closer than this share of a cell or block are one line.
const SAME_LINE: f32 = 0.01;

/// The sides of cells and of blocks together cut the floor's bounds into tiles, each within one of both.
#[derive(Debug)]
pub(super) struct Blocks {
    /// In metres.
    pub side: f32,
    columns: Strips,
    rows: Strips,
    /// Whether each tile is floor, row by row.
    open: Vec<bool>,
}

/// The tiles' columns, or their rows.
#[derive(Debug)]
struct Strips {
    /// Where each begins, in metres, and then where the last ends.
    edges: Vec<f32>,
    /// The column or row of blocks that each is in.
    block: Vec<u32>,
}

impl Blocks {
    /// Centres them on the floor.
    pub fn new(ground: &Ground) -> Self {
        let cell = ground.cell_size;
        let [least, most] = floor_cells(&ground.grid);
        let side = SIDE.max(((most - least).element_product() / MAX_BLOCKS).sqrt() * cell);
        let [columns, rows] = [0, 1].map(|axis| Strips::new(least[axis], most[axis], cell, side));
        let centres = rows.middles().flat_map(|y| columns.middles().map(move |x| Vec2::new(x, y)));
        let open = centres.map(|centre| ground.terrain(centre)).map(Terrain::is_walkable).collect();
        Self { side, columns, rows, open }
    }

    pub fn tile_count(&self) -> usize {
        self.open.len()
    }

    pub fn is_floor(&self, tile: usize) -> bool {
        self.open[tile]
    }

    /// The tile under a position, or the nearest.
    pub fn tile(&self, position: Vec2) -> usize {
        self.rows.under(position.y) * self.columns.block.len() + self.columns.under(position.x)
    }

    /// A tile's top left and bottom right corners.
    pub fn bounds(&self, tile: usize) -> (Vec2, Vec2) {
        let (column, row) = self.column_and_row(tile);
        let corner = |step: usize| Vec2::new(self.columns.edges[column + step], self.rows.edges[row + step]);
        (corner(0), corner(1))
    }

    /// The column and row of a tile's block.
    pub fn block(&self, tile: usize) -> (u32, u32) {
        let (column, row) = self.column_and_row(tile);
        (self.columns.block[column], self.rows.block[row])
    }

    /// A tile of floor and those one step from it. A diagonal step needs the two tiles beside it to be floor too.
    pub fn around(&self, tile: usize) -> impl Iterator<Item = usize> {
        let ((column, row), width) = (self.column_and_row(tile), self.columns.block.len());
        let span = |middle: usize, count: usize| middle.saturating_sub(1)..count.min(middle + 2);
        let near = span(row, self.rows.block.len()).flat_map(move |y| span(column, width).map(move |x| (x, y)));
        let is_open = move |x: usize, y: usize| self.open[y * width + x];
        near.filter(move |&(x, y)| is_open(x, y) && is_open(x, row) && is_open(column, y))
            .map(move |(x, y)| y * width + x)
    }

    fn column_and_row(&self, tile: usize) -> (usize, usize) {
        (tile % self.columns.block.len(), tile / self.columns.block.len())
    }
}

impl Strips {
    /// `least` and `most` are in cells.
    fn new(least: f32, most: f32, cell: f32, side: f32) -> Self {
        let (start, end) = (least * cell, most * cell);
        let count = ((end - start) / side - 1e-3).ceil();
        let origin = start.midpoint(end) - count * side / 2.0;
        let is_new = |line: &f32| (line - (line / cell).round() * cell).abs() > SAME_LINE * cell.min(side);
        let of_blocks = (1..count as u32).map(|line| origin + line as f32 * side).filter(is_new);
        let mut edges: Vec<f32> =
            (least as u32..=most as u32).map(|line| line as f32 * cell).chain(of_blocks).collect();
        edges.sort_by(f32::total_cmp);
        let block = edges.windows(2).map(|pair| ((pair[0].midpoint(pair[1]) - origin) / side) as u32).collect();
        Self { edges, block }
    }

    fn middles(&self) -> impl Iterator<Item = f32> {
        self.edges.windows(2).map(|pair| pair[0].midpoint(pair[1]))
    }

    fn under(&self, coordinate: f32) -> usize {
        self.edges[1..self.block.len()].partition_point(|&edge| edge <= coordinate)
    }
}

/// The corners, in cells, of the least rectangle that holds all the floor. It is at least one cell.
pub(super) fn floor_cells(grid: &Grid) -> [Vec2; 2] {
    let floor = (0..grid.cells().len()).filter(|&index| grid.cells()[index].is_walkable());
    let cells = floor.map(|index| glam::IVec2::from(grid.cell(index)).as_vec2());
    let (least, most) = cells.fold((Vec2::MAX, Vec2::ZERO), |(least, most), at| (least.min(at), most.max(at)));
    [least.min(most), most + 1.0]
}

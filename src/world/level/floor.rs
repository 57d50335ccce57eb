//! Floors that are above one another in the game, and side by side on the map.

use serde::{Deserialize, Serialize};

use super::grid::{Grid, Point, Terrain};

/// A rectangle of the map. Walls part it from every other, and only links lead out of it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Floor {
    pub name: String,
    /// Its top left and bottom right cells.
    pub from: Point,
    pub to: Point,
}

impl Floor {
    pub(crate) const MOST: usize = 16;

    pub(crate) fn holds(&self, point: Point) -> bool {
        let [(left, top), (right, bottom), (column, row)] = [self.from, self.to, point].map(Grid::cell_of);
        (left..=right).contains(&column) && (top..=bottom).contains(&row)
    }

    /// A cell on its edge from which one could walk or see to a cell outside it.
    pub(super) fn opening(&self, grid: &Grid) -> Option<(i32, i32)> {
        let [(left, top), (right, bottom)] = [self.from, self.to].map(Grid::cell_of);
        let is_open = |column, row| grid.at(column, row) != Terrain::Wall;
        let across = (left..=right).flat_map(|column| [[column, top, 0, -1], [column, bottom, 0, 1]]);
        let down = (top..=bottom).flat_map(|row| [[left, row, -1, 0], [right, row, 1, 0]]);
        let mut edge = across.chain(down);
        edge.find(|&[column, row, x, y]| is_open(column, row) && is_open(column + x, row + y))
            .map(|[column, row, ..]| (column, row))
    }
}

//! The places where walls stand close together.

use glam::IVec2;

use crate::world::level::Grid;

/// A rectangle of floor between two walls. All is in cells.
#[derive(Debug, Clone, Copy)]
pub(super) struct Gap {
    /// Its top left and bottom right vertices.
    pub least: IVec2,
    pub most: IVec2,
    /// How far apart the walls are, along the axis on which they are further apart.
    pub width: i32,
}

/// Every gap of fewer than `limit` cells: along a row, along a column, or diagonally from a convex corner.
pub(super) fn narrower_than(grid: &Grid, limit: i32) -> Vec<Gap> {
    let mut gaps = Vec::new();
    if limit <= 1 {
        return gaps;
    }
    let is_floor = |cell: IVec2| grid.at(cell.x, cell.y).is_walkable();
    for cell in (0..grid.cells().len()).map(|index| IVec2::from(grid.cell(index))) {
        if !is_floor(cell) {
            continue;
        }
        for along in [IVec2::X, IVec2::Y].into_iter().filter(|&along| !is_floor(cell - along)) {
            let width = (1..limit).find(|&width| !is_floor(cell + along * width));
            gaps.extend(width.map(|width| Gap { least: cell, most: cell + 1 + along * (width - 1), width }));
        }
        for away in [(1, 1), (-1, 1), (1, -1), (-1, -1)].map(IVec2::from) {
            if !is_floor(cell - away) && is_floor(cell - away.with_x(0)) && is_floor(cell - away.with_y(0)) {
                let rim = |width| (0..=width).flat_map(move |along| [(width, along), (along, width)]).map(IVec2::from);
                let width = (1..limit).find(|&width| !rim(width).all(|offset| is_floor(cell + away * offset)));
                gaps.extend(width.map(|width| {
                    let far = cell + away * (width - 1);
                    Gap { least: cell.min(far), most: cell.max(far) + 1, width }
                }));
            }
        }
    }
    gaps
}

/// A test of whether a column and row is within `reach` cells of a gap. It holds up to `ring` cells outside the grid.
pub(super) fn surroundings(grid: &Grid, gaps: &[Gap], reach: i32, ring: i32) -> impl Fn(i32, i32) -> bool + use<> {
    let size = IVec2::new(grid.width() as i32, grid.height() as i32) + 2 * ring + 1;
    let index = move |x: i32, y: i32| (y * size.x + x) as usize;
    // Each rectangle is marked at its corners, and a summed-area table then counts the rectangles over each cell.
    let mut counts = vec![0_i32; size.element_product() as usize];
    for gap in gaps {
        let [least, most] = [gap.least - reach, gap.most + reach].map(|at| (at + ring).clamp(IVec2::ZERO, size - 1));
        for (x, y, sign) in [(least.x, least.y, 1), (most.x, least.y, -1), (least.x, most.y, -1), (most.x, most.y, 1)] {
            counts[index(x, y)] += sign;
        }
    }
    for y in 0..size.y {
        let mut in_row = 0;
        for x in 0..size.x {
            in_row += counts[index(x, y)];
            counts[index(x, y)] = in_row + if y > 0 { counts[index(x, y - 1)] } else { 0 };
        }
    }
    move |column, row| counts[index(column + ring, row + ring)] > 0
}

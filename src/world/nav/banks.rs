//! The corners on the edge of slow ground, where a route can bend as light does at the surface of water.
//!
//! They are laid out along each straight bank from both of its ends, so moving, mirroring or redrawing a level in
//! smaller cells leaves them where they were. Lengths are in metres, or in cells where those are larger.

use glam::{IVec2, Vec2};

use super::borders;
use super::corner::{Corner, around_vertex};
use super::ground::Ground;
use crate::world::level::Terrain;

/// Corners sit this far onto the dry side, so that walking along a bank is quick.
const OFFSET: f32 = 0.01;
/// The most between two corners of a bank.
const SPACING: f32 = 0.5;
/// Every corner is used by legs up to this long. It is not a round number, so that no common leg is on the limit.
const LEAST_RANGE: f32 = 8.3;

/// If they are to be `sparse`, there are none in the inner angles of banks, nor along a bank of up to twice the spacing.
pub(super) fn corners(ground: &Ground, sparse: bool) -> Vec<Corner> {
    let (grid, cell) = (ground.grid(), ground.cell_size());
    let unit = cell.max(1.0);
    let corner = |at: Vec2, to_dry: Vec2, range: f32| Corner {
        at: at * cell + to_dry * OFFSET * unit,
        diagonal: 0.0,
        range_squared: (range * unit) * (range * unit),
    };
    let is_slow = |column, row| grid.at(column, row) == Terrain::Slow;
    let lines = [1..grid.width() as i32, 1..grid.height() as i32];
    let mut all = Vec::new();
    for (column, row) in lines[1].clone().flat_map(|row| lines[0].clone().map(move |column| (column, row))) {
        let vertex = Vec2::new(column as f32, row as f32);
        match around_vertex(column, row, is_slow) {
            // A route round the tip of slow ground needs that very corner, from any distance.
            (1, side) => all.push(corner(vertex, -side, f32::INFINITY)),
            // Two tips touch, and a route can pass dry between them.
            (2, Vec2::ZERO) => {
                let to_dry = Vec2::new(1.0, if is_slow(column, row) { -1.0 } else { 1.0 });
                all.extend([to_dry, -to_dry].map(|to_dry| corner(vertex, to_dry, f32::INFINITY)));
            }
            (3, side) if !sparse => all.push(corner(vertex, -side, 2.0 * LEAST_RANGE)),
            _ => {}
        }
    }
    let is_dry = |cell: IVec2| grid.at(cell.x, cell.y).is_walkable() && !is_slow(cell.x, cell.y);
    for bank in borders::find(lines, |inner, outer| is_slow(inner.x, inner.y) && is_dry(outer)) {
        let parts = (bank.length * cell / (SPACING * unit) - 1e-3).ceil() as u32;
        all.extend((1..parts).filter(|_| !sparse || parts > 2).map(|part| {
            // From afar one serves as well as its neighbour, so every second has twice the range, and so on.
            let range = LEAST_RANGE * (1 << part.min(parts - part).trailing_zeros()) as f32;
            corner(bank.start + bank.along * (bank.length * part as f32 / parts as f32), bank.outward, range)
        }));
    }
    all
}

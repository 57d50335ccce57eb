//! Corners of the visibility graph on the edges of slow ground, where a quickest route bends as refracted light does.
//!
//! They are laid out along each straight edge from both of its ends, so moving, mirroring or redrawing a level in
//! smaller cells leaves them where they were. Lengths are in metres, or in cells where those are larger.

use glam::{IVec2, Vec2};

use super::borders;
use super::corner::{Corner, around_vertex};
use super::ground::Ground;
use crate::world::level::Terrain;

/// Corners sit this far outside the slow ground, so that walking along its edge is quick.
const OFFSET: f32 = 0.01;
/// The greatest distance between two corners of an edge.
const SPACING: f32 = 0.5;
/// Every corner is used by legs up to this long. It is not a round number, so that no common leg is on the limit.
const LEAST_RANGE: f32 = 8.3;

/// With `sparse`, concave angles get no corners, and nor does an edge of up to twice the spacing.
pub(super) fn corners(ground: &Ground, sparse: bool) -> Vec<Corner> {
    let (grid, cell) = (&ground.grid, ground.cell_size);
    let unit = cell.max(1.0);
    let corner = |at: Vec2, outward: Vec2, range: f32| Corner {
        at: at * cell + outward * OFFSET * unit,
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
            // Two tips touch, and a route can pass on plain floor between them.
            (2, Vec2::ZERO) => {
                let outward = Vec2::new(1.0, if is_slow(column, row) { -1.0 } else { 1.0 });
                all.extend([outward, -outward].map(|outward| corner(vertex, outward, f32::INFINITY)));
            }
            (3, side) if !sparse => all.push(corner(vertex, -side, 2.0 * LEAST_RANGE)),
            _ => {}
        }
    }
    let is_plain = |cell: IVec2| grid.at(cell.x, cell.y).is_walkable() && !is_slow(cell.x, cell.y);
    for edge in borders::find(lines, |inner, outer| is_slow(inner.x, inner.y) && is_plain(outer)) {
        let parts = (edge.length * cell / (SPACING * unit) - 1e-3).ceil() as u32;
        all.extend((1..parts).filter(|_| !sparse || parts > 2).map(|part| {
            // From afar one serves as well as its neighbour, so every second has twice the range, and so on.
            let range = LEAST_RANGE * (1 << part.min(parts - part).trailing_zeros()) as f32;
            corner(edge.start + edge.along * (edge.length * part as f32 / parts as f32), edge.outward, range)
        }));
    }
    all
}

//! The places where a taut route can bend.

use glam::Vec2;

use super::ground::Ground;
use crate::world::level::Terrain;
use crate::world::random::Stream;

/// Corners on the edge of slow ground sit this many cells onto the dry side, so that walking along it is quick.
const BANK_OFFSET: f32 = 0.01;
/// Every such corner is used by legs of up to this many cells.
pub(super) const BANK_RANGE: f32 = 6.0;

#[derive(Debug, Clone, Copy)]
pub(super) struct Corner {
    pub at: Vec2,
    /// The product of the signs of the direction to its wall; 0 beside slow ground, where any bend can pay.
    pub diagonal: f32,
    /// Legs longer than this many metres, squared, do not use it.
    pub range_squared: f32,
}

impl Corner {
    /// Whether a line to `other` passes the corner's wall rather than pointing into it. Only such lines are taut.
    /// One that is out of its range does not count.
    pub fn is_tangent(&self, other: Vec2) -> bool {
        is_tangent(other - self.at, self.diagonal, self.range_squared)
    }

    /// A corner along a bank. From afar one serves as well as its neighbour, so only half of them are used from twice
    /// the least range, a quarter from four times, and so on.
    fn on_bank(ground: &Ground, at: Vec2) -> Self {
        let mut draws = Stream::new(at.x.to_bits().into(), at.y.to_bits().into());
        let range = BANK_RANGE * ground.cell_size() / (1.0 - draws.share());
        Self { at, diagonal: 0.0, range_squared: range * range }
    }
}

/// [`Corner::is_tangent`] for a line from a corner.
#[inline]
pub(super) fn is_tangent(line: Vec2, diagonal: f32, range_squared: f32) -> bool {
    (line.x * line.y * diagonal <= 0.005 * (line.x.abs() + line.y.abs())) & (line.length_squared() <= range_squared)
}

/// Every corner of a level, in reading order. Slow ground has corners only if it is `weighted`.
pub(super) fn find_all(ground: &Ground, weighted: bool) -> Vec<Corner> {
    let mut all = Vec::new();
    for row in 0..ground.grid().height() as i32 {
        for column in 0..ground.grid().width() as i32 {
            all.extend(at_vertex(ground, column, row, weighted));
            if weighted {
                all.extend(on_banks(ground, column, row));
            }
        }
    }
    all
}

/// The corner, if any, at the top left vertex of a cell.
fn at_vertex(ground: &Ground, column: i32, row: i32, weighted: bool) -> Option<Corner> {
    let vertex = Vec2::new(column as f32, row as f32) * ground.cell_size();
    let around = [(-1, -1), (0, -1), (-1, 0), (0, 0)].map(|(across, down)| {
        (Vec2::new(across as f32, down as f32) * 2.0 + 1.0, ground.grid().at(column + across, row + down))
    });
    let count_and_side = |wanted: fn(Terrain) -> bool| {
        let sides = around.iter().filter(|(_, terrain)| wanted(*terrain)).map(|(side, _)| *side);
        (sides.clone().count(), sides.sum::<Vec2>().clamp(Vec2::NEG_ONE, Vec2::ONE))
    };
    let (walls, wall_side) = count_and_side(|terrain| !terrain.is_walkable());
    let (slow, slow_side) = count_and_side(|terrain| terrain == Terrain::Slow);
    match (walls, slow) {
        (1, _) => Some(Corner {
            at: vertex - wall_side * ground.clearance(),
            diagonal: wall_side.x * wall_side.y,
            range_squared: f32::INFINITY,
        }),
        (0, 1..=3) if weighted => {
            let bank = Corner::on_bank(ground, vertex - slow_side * BANK_OFFSET * ground.cell_size());
            // A route round the tip of slow ground needs that very corner, from any distance.
            Some(if slow == 1 { Corner { range_squared: f32::INFINITY, ..bank } } else { bank })
        }
        _ => None,
    }
}

/// The middle of each side that a dry cell shares with slow ground.
fn on_banks(ground: &Ground, column: i32, row: i32) -> impl Iterator<Item = Corner> {
    let here = ground.grid().at(column, row);
    let is_bank = move |&(across, down): &(i32, i32)| {
        here.is_walkable() && here != Terrain::Slow && ground.grid().at(column + across, row + down) == Terrain::Slow
    };
    [(0, -1), (-1, 0), (1, 0), (0, 1)].into_iter().filter(is_bank).map(move |(across, down)| {
        let offset = Vec2::new(across as f32, down as f32) * (0.5 - BANK_OFFSET) * ground.cell_size();
        Corner::on_bank(ground, ground.centre((column, row)) + offset)
    })
}

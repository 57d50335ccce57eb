//! Shortens the ranges of crowded corners of slow ground, which hides nothing and so would join each corner to all.
//!
//! The floor is cut into ever larger blocks. In each that is crowded, the corners nearest to its own four corners go on
//! to the next size, and the rest get a range in proportion to this one. So a corner has about as many legs at any
//! density, and some corners still reach across the level. Blocks are centred on the floor and measured in metres, so
//! padding or mirroring a level changes no range.

use glam::Vec2;

use super::blocks::floor_cells;
use super::corner::Corner;
use super::ground::Ground;

/// Blocks are this many metres wide, times a power of two. It is not a round number, so that no corner is on a border.
const SIDE: f32 = 0.137_13;
/// A block with more corners than this is crowded.
const CROWD: usize = 8;
/// The range of a corner that goes no further, in sides of a block: for blocks of under [`SMALL`] metres, which hold
/// most of the corners, and for larger ones.
const RANGES: [f32; 2] = [1.1, 1.6];
const SMALL: f32 = 6.0;
/// Distances within this many metres tie.
const TIE: f32 = 1e-3;

pub(super) fn shorten_ranges(ground: &Ground, all: &mut [Corner]) {
    let [least, most] = floor_cells(&ground.grid).map(|corner| corner * ground.cell_size);
    let (middle, extent) = (least.midpoint(most), (most - least).max_element());
    let slow = all.iter().zip(0..).filter(|(corner, _)| !corner.is_of_wall());
    let mut left: Vec<(u64, u32)> = slow.map(|(_, index)| (0, index)).collect();
    let sides = std::iter::successors(Some(SIDE), |side| Some(2.0 * side));
    for side in sides.skip_while(|&side| side < ground.cell_size).take_while(|&side| side < extent) {
        let range = side * RANGES[usize::from(side >= SMALL)];
        // From 1 up, so that casting rounds down.
        let shift = (extent / side).ceil() + 1.5;
        let place = |corner: &Corner| (corner.at - middle) / side + shift;
        for (block, index) in &mut left {
            let at = place(&all[*index as usize]);
            *block = u64::from(at.y as u32) << 32 | u64::from(at.x as u32);
        }
        left.sort_unstable();
        let mut kept = Vec::new();
        for block in left.chunk_by(|(a, _), (b, _)| a == b) {
            if block.len() <= CROWD {
                kept.extend(block);
                continue;
            }
            let (key, _) = block[0];
            let origin = Vec2::new(key as u32 as f32, (key >> 32) as f32);
            let ends = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].map(|end| middle + (origin + end - shift) * side);
            let gaps = |corner: &Corner| ends.map(|end| corner.at.distance(end));
            let nearest = block.iter().fold([f32::INFINITY; 4], |nearest, &(_, index)| {
                let gaps = gaps(&all[index as usize]);
                std::array::from_fn(|end| nearest[end].min(gaps[end]))
            });
            for &(key, index) in block {
                let corner = &mut all[index as usize];
                match gaps(corner).iter().zip(nearest).any(|(gap, nearest)| *gap <= nearest + TIE) {
                    true => kept.push((key, index)),
                    false => corner.range_squared = corner.range_squared.min(range * range),
                }
            }
        }
        left = kept;
    }
}

//! Positions in fixed point, where a cell takes a shift to find.

use glam::Vec2;

/// Positions are counted in units of which this many bits make a cell.
pub(super) const SHIFT: u32 = 18;
pub(super) const CELL: i64 = 1 << SHIFT;
/// Adding this leaves a number's nearest integer in the low bits, for a third of the cost of a saturating cast.
const ROUNDER: f64 = (3_u64 << 51) as f64;

/// The scale and extent of a grid.
#[derive(Debug, Clone, Copy)]
pub(super) struct FixedPoint {
    units_per_metre: f64,
    /// The width and height, in units.
    extent: [u64; 2],
}

impl FixedPoint {
    pub fn new(width: usize, height: usize, cell_size: f32) -> Self {
        let extent = [width, height].map(|cells| (cells as u64) << SHIFT);
        Self { units_per_metre: CELL as f64 / f64::from(cell_size), extent }
    }

    /// A position in units, if it is on the grid.
    #[inline]
    pub fn units(&self, position: Vec2) -> Option<[i64; 2]> {
        let [x, y] = [position.x, position.y].map(|metres| rounded(f64::from(metres) * self.units_per_metre));
        ((x as u64) < self.extent[0] && (y as u64) < self.extent[1]).then_some([x, y])
    }

    /// The index of the cell under a position, if it is on the grid.
    #[inline]
    pub fn index(&self, position: Vec2) -> Option<usize> {
        let [x, y] = self.units(position)?;
        Some(((y >> SHIFT) * (self.extent[0] >> SHIFT) as i64 + (x >> SHIFT)) as usize)
    }

    /// The column and row under a position, which may be off the grid.
    pub fn cell(&self, position: Vec2) -> (i32, i32) {
        let cell = |metres: f32| {
            let units = (f64::from(metres) * self.units_per_metre).clamp(-1e12, 1e12);
            (rounded(units) >> SHIFT) as i32
        };
        (cell(position.x), cell(position.y))
    }
}

/// The nearest integer to a number under 2^51 in size. Any other number gives one that is at least as large.
#[inline]
pub(super) fn rounded(number: f64) -> i64 {
    ((number + ROUNDER).to_bits() as i64).wrapping_sub(ROUNDER.to_bits() as i64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_positions_on_the_grid_have_a_cell() {
        let fixed_point = FixedPoint::new(4, 3, 0.5);
        let index = |x, y| fixed_point.index(Vec2::new(x, y));
        assert_eq!([index(0.0, 0.0), index(0.5, 0.49), index(1.99, 1.49)], [Some(0), Some(1), Some(11)]);
        for outside in [-0.01, 2.0, 1e10, -1e10, 1e30, -1e30, f32::INFINITY, f32::NEG_INFINITY, f32::NAN] {
            assert_eq!((index(outside, 0.2), index(0.2, outside)), (None, None), "{outside}");
        }
    }
}

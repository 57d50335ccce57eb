//! Finds the corners that a leg from a place might reach, without a look at every corner of a large level.
//!
//! The corners of walls are found by shadow casting, and those of slow ground by their ranges.

use std::collections::BTreeMap;

use glam::{Vec2, Vec2Swizzles};

use super::corner::Corner;
use super::ground::Ground;

/// Shadows are cast by walls grown by this share of the clearance, so that rounding hides no corner.
const GROWTH: f32 = 0.75;
/// Metres by which a leg may stray to the wrong side of an axis and still be [tangent](Corner::is_tangent).
const STRAY: f32 = 0.011;

/// The corners of walls are kept in stretches of a row or column of this many cells.
const STRETCH: f32 = 4.0;

#[derive(Debug)]
pub(super) struct CornerIndex {
    /// The corners of walls by the rows of cells, and by the columns. Their coordinates are in cells.
    of_walls: [Buckets; 2],
    /// The corners of slow ground, in metres, in tiers that each have a greatest range.
    of_slow: Vec<(f32, Buckets)>,
    /// The corners of walls again, in metres, for the short legs from slow ground. A level without it needs none.
    beside_slow: Option<Buckets>,
}

/// Corners sorted into a grid of rectangles.
#[derive(Debug)]
struct Buckets {
    /// Rectangles for each unit along x and along y.
    scale: Vec2,
    columns: usize,
    rows: usize,
    /// Where each begins in `corners`, row by row, and then where the last ends.
    starts: Vec<u32>,
    corners: Vec<(Corner, u32)>,
}

impl Buckets {
    fn new(size: Vec2, mut corners: Vec<(Corner, u32)>) -> Self {
        let (scale, most) = (size.recip(), corners.iter().fold(Vec2::ZERO, |most, (corner, _)| most.max(corner.at)));
        let [columns, rows] = (most * scale).to_array().map(|last| last as usize + 1);
        let bucket = |corner: &Corner| (corner.at.y * scale.y) as usize * columns + (corner.at.x * scale.x) as usize;
        corners.sort_by_cached_key(|(corner, _)| bucket(corner));
        let mut starts = vec![0; columns * rows + 1];
        corners.iter().for_each(|(corner, _)| starts[bucket(corner) + 1] += 1);
        (1..starts.len()).for_each(|next| starts[next] += starts[next - 1]);
        Self { scale, columns, rows, starts, corners }
    }

    /// The corners of a row's rectangles from one x to another.
    #[inline]
    fn along(&self, row: usize, least: f32, most: f32) -> &[(Corner, u32)] {
        let column = |x: f32| ((x * self.scale.x) as u32 as usize).min(self.columns - 1);
        let [first, end] = [column(least), column(most) + 1].map(|column| self.starts[row * self.columns + column]);
        &self.corners[first as usize..end as usize]
    }

    /// Visits the corners of the rectangles within `reach` of a place along each axis.
    #[inline]
    fn around(&self, at: Vec2, reach: f32, mut visit: impl FnMut(&Corner, u32)) {
        let [first, last] = [-reach, reach].map(|down| ((at.y + down) * self.scale.y) as usize);
        for row in first..=last.min(self.rows - 1) {
            self.along(row, at.x - reach, at.x + reach).iter().for_each(|(corner, index)| visit(corner, *index));
        }
    }
}

impl CornerIndex {
    pub fn new(ground: &Ground, all: &[Corner]) -> Self {
        let (cell, grid) = (ground.cell_size, &ground.grid);
        let walls = |turn: fn(Vec2) -> Vec2| {
            let walls = all.iter().zip(0..).filter(|(corner, _)| corner.is_of_wall());
            let in_cells = walls.map(|(corner, index)| (Corner { at: turn(corner.at / cell), ..*corner }, index));
            Buckets::new(Vec2::new(STRETCH, 1.0), in_cells.collect())
        };
        let extent = (grid.width() + grid.height()) as f32 * cell;
        let range = |corner: &Corner| corner.range_squared.sqrt().min(extent);
        let mut tiers = BTreeMap::<u32, Vec<_>>::new();
        for (&corner, index) in all.iter().zip(0..).filter(|(corner, _)| !corner.is_of_wall()) {
            tiers.entry(((range(&corner) / cell) as u32).next_power_of_two()).or_default().push((corner, index));
        }
        let tier = |corners: Vec<(Corner, u32)>| {
            let greatest = corners.iter().map(|(corner, _)| range(corner)).fold(0.0, f32::max);
            (greatest, Buckets::new(Vec2::splat((greatest / 2.0).max(2.0 * cell)), corners))
        };
        let in_metres = all.iter().copied().zip(0..).filter(|(corner, _)| corner.is_of_wall());
        Self {
            of_walls: [walls(|at| at), walls(|at| at.yx())],
            beside_slow: (!tiers.is_empty()).then(|| Buckets::new(Vec2::splat(STRETCH * cell), in_metres.collect())),
            of_slow: tiers.into_values().map(tier).collect(),
        }
    }

    /// Adds every corner of a wall that a free leg, tangent to `from`, can reach. It may add others, and add one twice.
    pub fn walls_from(&self, ground: &Ground, from: &Corner, found: &mut Vec<u32>) {
        if self.of_walls[0].corners.is_empty() {
            return;
        }
        for (by_column, onward) in [(false, 1), (false, -1), (true, 1), (true, -1)] {
            self.cast(ground, from, by_column, onward, found);
        }
    }

    /// Visits every corner of slow ground that is in range of anywhere within `slack` metres of `from`, and others.
    #[inline]
    pub fn slow_from(&self, from: &Corner, slack: f32, mut visit: impl FnMut(&Corner, u32)) {
        let range = from.range_squared.sqrt();
        for (greatest, tier) in &self.of_slow {
            tier.around(from.at, range.min(*greatest) + slack + STRAY, &mut visit);
        }
    }

    /// Visits every corner of a wall that is in range of a corner of slow ground, and others.
    #[inline]
    pub fn walls_from_slow(&self, from: &Corner, visit: impl FnMut(&Corner, u32)) {
        if let Some(walls) = &self.beside_slow {
            walls.around(from.at, from.range_squared.sqrt() + STRAY, visit);
        }
    }

    /// Looks over a quarter of the circle, one row or column after another, until it is all in shadow. Here x runs
    /// along those lines and y across them, in cells, and a slope is the change in x for each line.
    fn cast(&self, ground: &Ground, from: &Corner, by_column: bool, onward: i32, found: &mut Vec<u32>) {
        let (walls, cell, grid) = (&ground.free_space.all, ground.cell_size, &ground.grid);
        let (buckets, eye) = (&self.of_walls[usize::from(by_column)], from.at / cell);
        let (eye, length) = if by_column { (eye.yx(), grid.height()) } else { (eye, grid.width()) };
        let (growth, stray) = (GROWTH * walls.clearance / cell, STRAY / cell);
        let lean = from.diagonal * onward as f32;
        let mut lit = vec![[if lean < 0.0 { 0.0 } else { -1.0 }, if lean > 0.0 { 0.0 } else { 1.0 }]];
        let (mut still_lit, mut line) = (Vec::new(), eye.y as i32);
        while !lit.is_empty() && line >= 0 && (onward < 0 || (line as usize) < buckets.rows) {
            let far = if onward > 0 { (line + 1) as f32 - eye.y } else { eye.y - line as f32 };
            let near = (far - 1.0).max(0.0);
            let [per_near, per_far] = [near, far].map(f32::recip);
            for [mut least, most] in lit.drain(..) {
                let left = eye.x + least * if least < 0.0 { far } else { near };
                let right = eye.x + most * if most < 0.0 { near } else { far };
                if (line as usize) < buckets.rows {
                    let span = left - stray..=right + stray;
                    let nearby = buckets.along(line as usize, *span.start(), *span.end()).iter();
                    found.extend(nearby.filter(|(corner, _)| span.contains(&corner.at.x)).map(|&(_, index)| index));
                }
                let (mut along, last) = ((left.max(0.0) as i32).min(length as i32), (right as i32).min(length as i32));
                // The line that the eye is in has no near side to cast a shadow from.
                while near > 0.0 && least < most && along <= last {
                    let wall = walls.mask.next_blocked(by_column, line, along);
                    if wall > last {
                        break;
                    }
                    let [begins, ends] = [wall as f32 - growth - eye.x, (wall + 1) as f32 + growth - eye.x];
                    let shadow = [(begins * per_near).min(begins * per_far), (ends * per_near).max(ends * per_far)];
                    still_lit.extend((least < shadow[0]).then_some([least, shadow[0].min(most)]));
                    (least, along) = (least.max(shadow[1]), wall + 1);
                }
                still_lit.extend((least < most && right >= 0.0).then_some([least, most]));
            }
            std::mem::swap(&mut lit, &mut still_lit);
            line += onward;
        }
    }
}

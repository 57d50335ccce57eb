//! The straight stretches of the border between two kinds of cell.

use std::ops::Range;

use glam::{IVec2, Vec2};

/// A stretch that cannot be made longer.
#[derive(Debug, Clone, Copy)]
pub(super) struct Border {
    /// Its top or left end, in cells from the grid's corner.
    pub start: Vec2,
    /// In cells.
    pub length: f32,
    /// The unit vector right or down.
    pub along: Vec2,
    /// The unit vector from the inner cells to the outer ones.
    pub outward: Vec2,
}

/// The borders on some of the lines between columns and between rows. `parts` takes an inner and an outer cell.
pub(super) fn find(lines: [Range<i32>; 2], parts: impl Fn(IVec2, IVec2) -> bool) -> Vec<Border> {
    let mut borders = Vec::new();
    for (axis, along, across) in [(0, IVec2::X, IVec2::Y), (1, IVec2::Y, IVec2::X)] {
        let cells = lines[axis].start - 1..lines[axis].end;
        for (line, flipped) in lines[1 - axis].clone().flat_map(|line| [(line, false), (line, true)]) {
            let is_border = |step: i32| {
                let cell = across * line + along * step;
                if flipped { parts(cell, cell - across) } else { parts(cell - across, cell) }
            };
            let mut steps = cells.clone();
            while let Some(first) = steps.find(|&step| is_border(step)) {
                let end = steps.find(|&step| !is_border(step)).unwrap_or(cells.end);
                borders.push(Border {
                    start: (across * line + along * first).as_vec2(),
                    length: (end - first) as f32,
                    along: along.as_vec2(),
                    outward: if flipped { -across } else { across }.as_vec2(),
                });
            }
        }
    }
    borders
}

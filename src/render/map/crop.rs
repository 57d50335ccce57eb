//! The part of a map in which play happens.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::world::{Grid, Level};

/// What is shown around it, in metres and at the least in cells.
const MARGIN: f32 = 2.0;
/// A map is shown whole unless that part is under this share of it.
const LARGEST_SHARE: f64 = 0.7;

/// The columns and the rows around all the floor that the intruder or a guard can get to.
pub(super) fn play_area(level: &Level) -> [Range<usize>; 2] {
    let (grid, sides) = (&level.grid, [level.grid.width(), level.grid.height()]);
    if !level.floors.is_empty() {
        return sides.map(|side| 0..side);
    }
    let regions = grid.regions();
    let ends = level.links.iter().flat_map(|link| [link.from, link.to]);
    let stops = level.guards.iter().flat_map(|guard| &guard.route).chain(&level.starts).chain(&level.goals).copied();
    let index = |(column, row): (i32, i32)| {
        grid.at(column, row).is_walkable().then(|| row as usize * sides[0] + column as usize)
    };
    let used: BTreeSet<_> =
        stops.chain(ends).filter_map(|point| index(Grid::cell_of(point))).map(|cell| regions[cell]).collect();
    let cells =
        (0..regions.len()).filter(|&cell| used.contains(&regions[cell])).map(|cell| [cell % sides[0], cell / sides[0]]);
    let fixtures = level
        .light
        .lamps
        .iter()
        .map(|lamp| lamp.at)
        .chain(level.doors.iter().flat_map(|door| door.at.iter().copied().chain(door.key)));
    let (mut least, mut most) = (sides, [0; 2]);
    for cell in cells.chain(fixtures.map(|point| point.map(|at| at as usize))) {
        (least, most) = ([0, 1].map(|axis| least[axis].min(cell[axis])), [0, 1].map(|axis| most[axis].max(cell[axis])));
    }
    let margin = (MARGIN / level.cell_size).max(MARGIN) as usize;
    let area =
        [0, 1].map(|axis| least[axis].saturating_sub(margin)..sides[axis].min(most[axis].saturating_add(margin + 1)));
    let is_small = ((area[0].len() * area[1].len()) as f64) < LARGEST_SHARE * regions.len() as f64;
    if is_small && !level.starts.is_empty() && !used.is_empty() { area } else { sides.map(|side| 0..side) }
}

//! From the samples of a height field to the cells of a grid.

use std::ops::Range;

use super::floors::Floors;
use super::height_field::{FloorSample, HeightField};
use crate::input::import::samples::runs_around;

/// The mean height of the floor in each cell that can be walked on.
pub fn cell_heights(floors: &Floors, range: &Range<f32>) -> Vec<Option<f32>> {
    let (samples, climb) = (floors.field.samples, floors.field.climb);
    let heights: Vec<f32> =
        (0..samples.extent.count()).map(|at| floors.height(at, range).unwrap_or(f32::NAN)).collect();
    let mut open: Vec<bool> = heights.iter().map(|height| !height.is_nan()).collect();
    let walkable = samples.walkable(&mut open, |a, b| (heights[a] - heights[b]).abs() <= climb);
    let mean = |cell| {
        let own = || samples.within(cell).filter(|&sample| open[sample]);
        (own().map(|sample| f64::from(heights[sample])).sum::<f64>() / own().count() as f64) as f32
    };
    let mut heights: Vec<_> =
        walkable.iter().enumerate().map(|(cell, walkable)| walkable.then(|| mean(cell))).collect();
    widen_to_walls(floors.field, range, walkable, &mut heights);
    heights
}

/// Gives the floor back the cells beside walls that only a body's radius took, since the simulator keeps bodies from
/// walls itself. No cell is added that would open a way or remove an obstacle.
fn widen_to_walls(field: &HeightField, range: &Range<f32>, mut walkable: Vec<bool>, heights: &mut [Option<f32>]) {
    let cells = field.samples.cells();
    let mut edge: Vec<usize> = (0..cells.count()).filter(|&cell| walkable[cell]).collect();
    while !edge.is_empty() {
        let beside: Vec<usize> =
            edge.drain(..).flat_map(|cell| cells.sides(cell)).filter(|&at| !walkable[at]).collect();
        for cell in beside {
            if walkable[cell] || runs_around(cells, &walkable, cell) != 1 {
                continue;
            }
            let ends = cells.sides(cell).filter_map(|from| Some(walk(field, (from, heights[from]?), cell)));
            let end = ends.reduce(|one, other| other.and(one)).flatten();
            if let Some(end) = end.filter(|end| end.is_blocked && range.contains(&end.height)) {
                (walkable[cell], heights[cell]) = (true, Some(end.height));
                edge.push(cell);
            }
        }
    }
}

/// The spot at the centre of a cell, if nothing stands between it and the centre of the cell beside it.
fn walk(field: &HeightField, (from, height): (usize, f32), to: usize) -> Option<FloorSample> {
    let per_cell = field.samples.per_cell;
    let [first, last] = [from, to].map(|cell| field.samples.within(cell).nth(per_cell * per_cell / 2));
    let (first, last) = (first? as isize, last? as isize);
    let step = |height: f32, index: usize| {
        let sample = first + (last - first) / per_cell as isize * index as isize;
        let is_free = |spot: &&FloorSample| !spot.is_taken && (spot.height - height).abs() <= field.climb;
        field.spots[field.at(sample as usize)].iter().find(is_free).copied()
    };
    (1..=per_cell).try_fold(step(height, 0)?, |spot, index| step(spot.height, index))
}

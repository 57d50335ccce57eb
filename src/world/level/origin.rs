//! Where a level's cells lie in the game's world.

use serde::Serialize;

use super::grid::{Grid, Point};
use super::layout::Level;

/// With no origins, the world begins at the top left corner of the map.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct WorldFrame {
    /// One for each floor, row by row.
    pub origins: Vec<FloorOrigin>,
    /// Runs of cells, row by row: how many, and their height in metres. Any further cells are at 0.
    pub heights: Vec<(usize, f32)>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct FloorOrigin {
    /// The floor's top left cell.
    pub cell: Point,
    /// Where that cell's top left corner is, in metres to the right and down.
    pub at: [f64; 2],
}

impl Level {
    /// The point at some metres to the right and down. Of floors above one another, it is on one that has ground there,
    /// and on the nearest to a `height`.
    pub(crate) fn point_in_world(&self, place: [f64; 2], height: Option<f64>) -> Point {
        let on = |&FloorOrigin { cell, at }: &FloorOrigin| {
            [0, 1].map(|axis| ((place[axis] - at[axis]) / f64::from(self.cell_size)) as f32 + cell[axis] - 0.5)
        };
        let gap = |&point: &Point| match Grid::cell_of(point) {
            (column, row) if !self.grid.at(column, row).is_walkable() => f64::INFINITY,
            _ => height.map_or(0.0, |height| (self.in_world(point)[2] - height).abs()),
        };
        let nearest = self.world.origins.iter().map(on).min_by(|one, other| gap(one).total_cmp(&gap(other)));
        nearest.unwrap_or_else(|| on(&FloorOrigin { cell: [0.0; 2], at: [0.0; 2] }))
    }

    /// Where a point is, in metres to the right, down the map and up from it.
    pub(crate) fn in_world(&self, point: Point) -> [f64; 3] {
        let is_before = |origin: &&FloorOrigin| (0..2).all(|axis| origin.cell[axis] <= point[axis] + 0.5);
        let origin = self.world.origins.iter().rfind(is_before).copied();
        let FloorOrigin { cell, at } = origin.unwrap_or(FloorOrigin { cell: [0.0; 2], at: [0.0; 2] });
        let along = |axis: usize| at[axis] + f64::from(point[axis] - cell[axis] + 0.5) * f64::from(self.cell_size);
        let (column, row) = Grid::cell_of(point);
        let mut ends = self.world.heights.iter().scan(0, |end, &(cells, height)| {
            *end = cells.saturating_add(*end);
            Some((*end, height))
        });
        let height = ends.find(|&(end, _)| end > self.grid.index(column, row)).map_or(0.0, |(_, height)| height);
        [along(0), along(1), height.into()]
    }
}

//! The nodes of the visibility graph: the places where a shortest route can bend.

use glam::Vec2;

use super::free_space::Obstacles;
use super::ground::Ground;
use super::slow_edges;

#[derive(Debug, Clone, Copy)]
pub(super) struct Corner {
    pub at: Vec2,
    /// The product of the signs of the direction to its wall; 0 beside slow ground, where any bend can pay.
    pub diagonal: f32,
    /// Legs longer than this many metres, squared, do not use it.
    pub range_squared: f32,
}

impl Corner {
    /// A place that any leg is tangent to.
    pub fn free(at: Vec2) -> Self {
        Self { at, diagonal: 0.0, range_squared: f32::INFINITY }
    }

    pub fn is_of_wall(&self) -> bool {
        self.diagonal != 0.0
    }

    /// Whether a line to `other` passes the corner's wall rather than pointing into it. Only such lines are taut.
    /// One that is out of its range does not count.
    pub fn is_tangent(&self, other: Vec2) -> bool {
        is_tangent(other - self.at, self.diagonal, self.range_squared)
    }
}

/// [`Corner::is_tangent`] for a line from a corner.
#[inline]
pub(super) fn is_tangent(line: Vec2, diagonal: f32, range_squared: f32) -> bool {
    (line.x * line.y * diagonal <= 0.005 * (line.x.abs() + line.y.abs())) & (line.length_squared() <= range_squared)
}

/// Every corner of a level at which a body fits. Slow ground has corners only if it is `weighted`.
pub(super) fn find_all(ground: &Ground, weighted: bool) -> Vec<Corner> {
    let mut all = Vec::new();
    for obstacles in ground.free_space.obstacles() {
        let [columns, rows] = obstacles.mask.inner_lines();
        for row in rows {
            all.extend(columns.clone().filter_map(|column| of_wall(ground, obstacles, column, row)));
        }
    }
    if weighted {
        all.extend(slow_edges::corners(ground, false));
    }
    all.retain(|corner| ground.fits(corner.at));
    all
}

/// Of the four cells round the top left vertex of a cell: how many are `counted`, and the signs of the way to those.
pub(super) fn around_vertex(column: i32, row: i32, counted: impl Fn(i32, i32) -> bool) -> (usize, Vec2) {
    let (mut count, mut side) = (0, Vec2::ZERO);
    for (across, down) in [(-1, -1), (0, -1), (-1, 0), (0, 0)] {
        if counted(column + across, row + down) {
            count += 1;
            side += Vec2::new(across as f32, down as f32) * 2.0 + 1.0;
        }
    }
    (count, side.clamp(Vec2::NEG_ONE, Vec2::ONE))
}

/// The corner off the top left vertex of a cell, if the obstacles are convex there.
fn of_wall(ground: &Ground, obstacles: &Obstacles, column: i32, row: i32) -> Option<Corner> {
    let (walls, side) = around_vertex(column, row, |column, row| obstacles.mask.is_blocked(column, row));
    (walls == 1).then(|| Corner {
        at: Vec2::new(column as f32, row as f32) * ground.cell_size - side * obstacles.clearance,
        diagonal: side.x * side.y,
        range_squared: f32::INFINITY,
    })
}

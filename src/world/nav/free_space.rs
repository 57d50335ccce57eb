//! Where a body fits. It depends on the shape of the walls in metres, and not on the cells that they are drawn with.

use glam::Vec2;

use super::gaps;
use super::mask::{Inflation, Mask};
use crate::world::level::Grid;

/// How far a body keeps from walls, in metres.
pub(crate) const BODY_RADIUS: f32 = 0.3;
/// The clearance is at most this share of a gap's width, so that every gap can be passed.
const GAP_SHARE: f32 = 0.45;
/// Routes run at exactly the clearance, so tests ask for this many metres less to leave room for rounding.
const ROUNDING: f32 = 0.004;
/// Positions on a level are good to this share of its longer side.
const PRECISION: f32 = 1e-6;
/// Moves within this many metres of each other are equally short.
const TIE: f32 = 1e-3;

/// Cells that a body keeps one distance from.
#[derive(Debug)]
pub(super) struct Obstacles {
    pub mask: Mask,
    /// In metres, along each axis.
    pub clearance: f32,
    margin: Inflation,
}

#[derive(Debug)]
pub(super) struct FreeSpace {
    /// Every wall and barrier, at the clearance that the level's narrowest gap allows.
    pub all: Obstacles,
    /// Where that is less than a body's radius, those that are far from any narrow gap, at the full radius.
    far_from_gaps: Option<Obstacles>,
    cell_size: f32,
}

impl FreeSpace {
    pub fn new(grid: &Grid, cell_size: f32) -> Self {
        let error = PRECISION * cell_size * grid.width().max(grid.height()).max(100) as f32;
        let ring = |clearance: f32| (clearance / cell_size) as i32 + 1;
        let obstacles = |clearance: f32, counts: &dyn Fn(i32, i32) -> bool| {
            let blocked = |column, row| !grid.at(column, row).is_walkable() && counts(column, row);
            let rounding = ROUNDING.min(clearance / 50.0).max(error);
            Obstacles {
                mask: Mask::with_ring(grid, cell_size, ring(clearance), blocked),
                clearance,
                margin: Inflation::cells((clearance - rounding) / cell_size),
            }
        };
        let radius = BODY_RADIUS.max(5.0 * error);
        let wide_enough = (radius / GAP_SHARE / cell_size - 1e-4).ceil() as i32;
        let gaps = gaps::narrower_than(grid, wide_enough);
        let Some(narrowest) = gaps.iter().map(|gap| gap.width).min() else {
            return Self { all: obstacles(radius, &|_, _| true), far_from_gaps: None, cell_size };
        };
        // A whole number of the narrowest gap is the same length whatever the cells.
        let reach = (wide_enough + narrowest - 1) / narrowest * narrowest;
        let is_near_gap = gaps::surroundings(grid, &gaps, reach, ring(radius));
        Self {
            all: obstacles(GAP_SHARE * narrowest as f32 * cell_size, &|_, _| true),
            far_from_gaps: Some(obstacles(radius, &|column, row| !is_near_gap(column, row))),
            cell_size,
        }
    }

    pub fn obstacles(&self) -> impl Iterator<Item = &Obstacles> + Clone {
        std::iter::once(&self.all).chain(&self.far_from_gaps)
    }

    #[inline]
    pub fn fits(&self, position: Vec2) -> bool {
        let clears = |obstacles: &Obstacles| obstacles.mask.is_clear_at(position, obstacles.margin);
        clears(&self.all) && self.far_from_gaps.as_ref().is_none_or(clears)
    }

    #[inline]
    pub fn is_free(&self, from: Vec2, to: Vec2) -> bool {
        let clears = |obstacles: &Obstacles| obstacles.mask.is_clear(from, to, obstacles.margin);
        clears(&self.all) && self.far_from_gaps.as_ref().is_none_or(clears)
    }

    /// The nearest `allowed` place where a body fits, to a position on the floor where it does not.
    /// On the diagonal of a corner, where the two axes tie, it moves along both.
    pub fn nearest(&self, position: Vec2, allowed: impl Fn(Vec2) -> bool) -> Option<Vec2> {
        let reach = self.obstacles().last()?.clearance / GAP_SHARE;
        let (mut least, mut best) = (reach * reach, None);
        // Along each axis, the nearest place is level with the position or on the edge of a grown cell.
        for x in self.edges_near(position.x, reach) {
            if (x - position.x) * (x - position.x) >= least {
                continue;
            }
            for place in self.edges_near(position.y, reach).map(|y| Vec2::new(x, y)) {
                if place.distance_squared(position) < least && self.fits(place) && allowed(place) {
                    (least, best) = (place.distance_squared(position), Some(place));
                }
            }
        }
        let (best, shift) = (best?, best? - position);
        if shift.x != 0.0 && shift.y != 0.0 {
            return Some(best);
        }
        let axis = usize::from(shift.y == 0.0);
        let ties = |edge: &f32| ((edge - position[axis]).abs() - least.sqrt()).abs() < TIE;
        let both = self.edges_near(position[axis], reach).filter(ties).find_map(|edge| {
            let (mut other, mut both) = (position, best);
            (other[axis], both[axis]) = (edge, edge);
            (self.fits(other) && self.fits(both) && allowed(both)).then_some(both)
        });
        both.or(Some(best))
    }

    /// A coordinate, and then those up to about `reach` away at which a body that moves from it could clear a cell.
    fn edges_near(&self, start: f32, reach: f32) -> impl Iterator<Item = f32> {
        let cell = self.cell_size;
        let edges = (0..=(reach / cell) as i32).flat_map(move |step| {
            self.obstacles().flat_map(move |&Obstacles { clearance, .. }| {
                let after = (((start - clearance) / cell).ceil() + step as f32) * cell + clearance;
                let before = (((start + clearance) / cell).floor() - step as f32) * cell - clearance;
                [after, before]
            })
        });
        std::iter::once(start).chain(edges)
    }
}

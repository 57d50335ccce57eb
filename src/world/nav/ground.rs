//! A grid measured in metres: where a body fits, what can be seen, and how long a straight walk takes.

use glam::Vec2;

use super::doors::Doors;
use super::fixed_point::FixedPoint;
use super::free_space::FreeSpace;
use super::lighting::Lighting;
use super::mask::{Inflation, Mask};
use crate::world::level::{DoorSet, Floor, Grid, Level, Point, Terrain};

/// Grows walls for sight, which closes the gap where two meet at a corner.
const SIGHT_MARGIN: Inflation = Inflation::cells(0.001);

/// Why there is no route.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NoRoute {
    /// An end is in a wall, in a barrier or outside the map.
    #[error("an end of the route is off the floor")]
    OffFloor,
    /// Both ends are on the floor, but nothing joins them.
    #[error("no way joins the two ends of the route")]
    Disconnected,
}

/// Positions are in metres from the grid's top left corner, with y down.
#[derive(Debug)]
pub(in crate::world) struct Ground {
    pub grid: Grid,
    /// In metres.
    pub cell_size: f32,
    fixed_point: FixedPoint,
    pub(super) free_space: FreeSpace,
    opaque: Mask,
    slow: Option<Mask>,
    pub has_barriers: bool,
    regions: Vec<u32>,
    /// Which patch of cover each cell is in; empty when the level has none.
    cover: Vec<u32>,
    /// Their cells are floor. They stop only sight and the intruder.
    pub doors: Doors,
    /// `None` if only the terrain decides the light.
    lighting: Option<Lighting>,
    floors: Vec<Floor>,
}

impl Ground {
    pub fn of(level: &Level) -> Self {
        let mut ground = Self::new(&level.grid, level.cell_size);
        ground.doors = Doors::new(level, ground.free_space.all.clearance);
        ground.lighting = (!level.light.is_plain()).then(|| Lighting::new(level, &ground));
        ground.floors.clone_from(&level.floors);
        ground
    }

    /// Whether two positions are on one floor, as they always are in a level that has none.
    pub fn is_same_floor(&self, one: Vec2, other: Vec2) -> bool {
        let [one, other] = [one, other].map(|at| self.point(at));
        self.floors.iter().all(|floor| floor.holds(one) == floor.holds(other))
    }

    /// With no doors, lamps or zones of light.
    pub fn new(grid: &Grid, cell_size: f32) -> Self {
        let has = |terrain| grid.cells().contains(&terrain);
        Self {
            grid: grid.clone(),
            cell_size,
            fixed_point: FixedPoint::new(grid.width(), grid.height(), cell_size),
            free_space: FreeSpace::new(grid, cell_size),
            opaque: Mask::new(grid, cell_size, Terrain::is_opaque),
            slow: has(Terrain::Slow).then(|| Mask::new(grid, cell_size, |terrain| terrain == Terrain::Slow)),
            has_barriers: has(Terrain::Barrier),
            regions: grid.regions(),
            cover: if has(Terrain::Cover) { grid.patches(|terrain| terrain == Terrain::Cover) } else { Vec::new() },
            doors: Doors::default(),
            lighting: None,
            floors: Vec::new(),
        }
    }

    pub fn has_slow_ground(&self) -> bool {
        self.slow.is_some()
    }

    pub fn position(&self, point: Point) -> Vec2 {
        (Vec2::from(point) + 0.5) * self.cell_size
    }

    pub fn point(&self, position: Vec2) -> Point {
        (position / self.cell_size - 0.5).into()
    }

    pub fn cell(&self, position: Vec2) -> (i32, i32) {
        self.fixed_point.cell(position)
    }

    pub fn centre(&self, (column, row): (i32, i32)) -> Vec2 {
        self.position([column as f32, row as f32])
    }

    /// The cells of the grid in a square that reaches `radius` metres each way from a position, row by row.
    pub fn cells_around(&self, position: Vec2, radius: f32) -> impl Iterator<Item = (i32, i32)> + use<> {
        let ((left, top), (right, bottom)) = (self.cell(position - radius), self.cell(position + radius));
        let columns = left.max(0)..=right.min(self.grid.width() as i32 - 1);
        let rows = top.max(0)..=bottom.min(self.grid.height() as i32 - 1);
        rows.flat_map(move |row| columns.clone().map(move |column| (column, row)))
    }

    /// The index of the cell under a position, if that is on the grid.
    #[inline]
    pub fn index(&self, position: Vec2) -> Option<usize> {
        self.fixed_point.index(position)
    }

    #[inline]
    pub fn terrain(&self, position: Vec2) -> Terrain {
        self.index(position).map_or(Terrain::Wall, |index| self.grid.cells()[index])
    }

    #[inline]
    pub fn is_cover(&self, position: Vec2) -> bool {
        !self.cover.is_empty() && self.terrain(position) == Terrain::Cover
    }

    /// Whether the light can be anything but 1 or a shadow's.
    #[inline]
    pub fn has_lighting(&self) -> bool {
        self.lighting.is_some()
    }

    /// The light on whoever stands at a position, from 0 to 1.
    #[inline]
    pub fn light(&self, position: Vec2) -> f32 {
        self.lighting.as_ref().map_or_else(|| self.terrain(position).light(), |lighting| lighting.at(self, position))
    }

    /// The index of the cell under a position, if it is walkable.
    pub fn floor_index(&self, position: Vec2) -> Option<usize> {
        self.index(position).filter(|&index| self.grid.cells()[index].is_walkable())
    }

    pub fn are_joined(&self, first_index: usize, second_index: usize) -> bool {
        self.regions[first_index] == self.regions[second_index]
    }

    /// A number that is the same for positions that can be walked between, if the position is on the floor.
    pub fn region(&self, position: Vec2) -> Option<u32> {
        self.floor_index(position).map(|index| self.regions[index])
    }

    /// Whether one can walk between two positions.
    pub fn is_connected(&self, first: Vec2, second: Vec2) -> bool {
        self.region(first).is_some_and(|region| self.region(second) == Some(region))
    }

    /// The nearest place where a body fits, with no wall between. A position off the floor is left as it is.
    #[inline]
    pub fn standing_room(&self, position: Vec2) -> Vec2 {
        if self.fits(position) { position } else { self.move_off_walls(position).unwrap_or(position) }
    }

    fn move_off_walls(&self, position: Vec2) -> Option<Vec2> {
        let (column, row) = self.grid.cell(self.floor_index(position)?);
        self.free_space.nearest(position, |place| {
            let (x, y) = self.cell(place);
            let is_floor = |y| (column.min(x)..=column.max(x)).all(|x| self.grid.at(x, y).is_walkable());
            (row.min(y)..=row.max(y)).all(is_floor)
        })
    }

    /// Where a body stands at a point that is known to be on the floor.
    pub fn stand_at(&self, point: Point) -> Vec2 {
        self.standing_room(self.position(point))
    }

    /// Where a body stands that is sent to a point.
    pub fn place(&self, point: Point) -> Result<Vec2, NoRoute> {
        self.terrain(self.position(point)).is_walkable().then(|| self.stand_at(point)).ok_or(NoRoute::OffFloor)
    }

    /// Whether a body can stand at a position.
    #[inline]
    pub fn fits(&self, position: Vec2) -> bool {
        self.free_space.fits(position)
    }

    /// Whether a body can walk straight between two positions.
    pub fn is_free(&self, from: Vec2, to: Vec2) -> bool {
        self.free_space.is_free(from, to)
    }

    /// The same, if it cannot pass the `locked` doors.
    #[inline]
    pub fn is_free_of(&self, locked: DoorSet, from: Vec2, to: Vec2) -> bool {
        // A little more than the reach at which a door stops a body leaves room for rounding.
        self.is_free(from, to)
            && (locked == 0 || self.doors.first_met(locked, from, to, 1.5 * self.doors.reach).is_none())
    }

    /// Whether a line with no width stays on the floor.
    pub fn is_open(&self, from: Vec2, to: Vec2) -> bool {
        self.free_space.all.mask.is_clear(from, to, SIGHT_MARGIN)
    }

    /// Whether nothing opaque lies between two positions while every door is shut. A patch of cover or a door that
    /// holds either end does not count.
    #[inline]
    pub fn has_line(&self, from: Vec2, to: Vec2) -> bool {
        self.has_line_past(0, from, to)
    }

    /// The same when some doors have been `opened`.
    #[inline]
    pub fn has_line_past(&self, opened: DoorSet, from: Vec2, to: Vec2) -> bool {
        let is_clear = match self.cover.is_empty() {
            true => self.opaque.is_clear(from, to, SIGHT_MARGIN),
            false => self.has_line_by_cover(from, to),
        };
        is_clear && (self.doors.is_empty() || !self.doors.hide(opened, from, to))
    }

    fn has_line_by_cover(&self, from: Vec2, to: Vec2) -> bool {
        let patch = |position| self.floor_index(position).map_or(0, |index| self.cover[index]);
        let own = [patch(from), patch(to)];
        if own == [0, 0] {
            return self.opaque.is_clear(from, to, SIGHT_MARGIN);
        }
        self.opaque.all_cells(from, to, SIGHT_MARGIN, |column, row| match self.grid.at(column, row) {
            Terrain::Cover => own.contains(&self.cover[self.grid.index(column, row)]),
            terrain => !terrain.is_opaque(),
        })
    }

    /// The metres of plain floor that take as long to walk as this straight line does.
    pub fn walk_cost(&self, from: Vec2, to: Vec2) -> f32 {
        let length = from.distance(to);
        if self.slow.as_ref().is_none_or(|slow| slow.is_clear(from, to, Inflation::cells(0.0))) {
            return length;
        }
        let (start, travel) = (from / self.cell_size, (to - from) / self.cell_size);
        let (mut column, mut row) = self.cell(from);
        // The share of the way at which the line leaves a column or row.
        let exit = |cell: i32, start: f32, travel: f32| match travel {
            0.0 => f32::INFINITY,
            _ => ((cell + i32::from(travel > 0.0)) as f32 - start) / travel,
        };
        let (mut done, mut slowness) = (0.0, 0.0);
        while done < 1.0 {
            let (across, down) = (exit(column, start.x, travel.x), exit(row, start.y, travel.y));
            let until = across.min(down).clamp(done, 1.0);
            slowness += (until - done) * self.grid.at(column, row).slowness();
            done = until;
            if across <= down {
                column += travel.x.signum() as i32;
            } else {
                row += travel.y.signum() as i32;
            }
        }
        length * slowness
    }
}

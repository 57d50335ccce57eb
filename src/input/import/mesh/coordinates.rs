//! The way between the cells of a floor plan and the world.

use glam::{DVec2, DVec3};
use serde_json::{Value, json};

use super::axes::Axis;
use super::keys::coordinate;
use super::plan::{FloorPlan, PlanFloor};
use crate::brain::tidy;
use crate::input::import::coordinates::Coordinates;
use crate::input::source::Diagnostic;
use crate::input::yaml::Field;
use crate::world::{FloorOrigin, Grid, Level, Point, WorldFrame};

/// How many metres below and above the floor a point may be. An actor's origin is often at its middle or its eyes.
const ON_THE_FLOOR: std::ops::RangeInclusive<f64> = -1.0..=2.0;
/// Heights are kept to this many steps in a metre.
const HEIGHT_STEPS: f64 = 20.0;

impl FloorPlan {
    /// A place on the plan, in the cells of any one floor.
    fn within_floor(&self, place: DVec3) -> Point {
        let point = (place.truncate() - self.cells.corner) / self.cells.pitch - 0.5;
        // Rounded, so that the centre of a cell is the same point in any unit.
        point.to_array().map(|cells| ((cells * 100.0).round() / 100.0 + 0.0) as f32)
    }

    fn last_cell(&self) -> Point {
        [self.cells.extent.width, self.cells.extent.height].map(|side| side as f32 - 1.0)
    }

    fn clamped(&self, point: Point) -> Point {
        [0, 1].map(|axis| point[axis].max(0.0).min(self.last_cell()[axis]))
    }

    fn height(&self, floor: &PlanFloor, point: Point) -> f64 {
        let (column, row) = Grid::cell_of(self.clamped(point));
        floor.heights[row as usize * self.cells.extent.width + column as usize].into()
    }

    /// The floors that can be walked on at a point, or beside it.
    fn floors_at(&self, point: Point) -> impl Iterator<Item = &PlanFloor> {
        self.floors.iter().filter(move |floor| {
            let (column, row) = Grid::cell_of(floor.on_map(self.clamped(point)));
            (-1..=1).any(|across| (-1..=1).any(|down| self.grid.at(column + across, row + down).is_walkable()))
        })
    }

    /// The floor that a place on the plan stands on: the nearest below it, give or take a step.
    pub(super) fn floor_under(&self, place: DVec3) -> &PlanFloor {
        let point = self.within_floor(place);
        let unlikeliness = |floor: &&PlanFloor| {
            let above = place.z - self.height(floor, point);
            let is_there = self.floors_at(point).any(|other| std::ptr::eq(other, *floor));
            above.abs() + if above < -0.5 { 1e3 } else { 0.0 } + if is_there { 0.0 } else { 1.5 }
        };
        self.floors
            .iter()
            .min_by(|one, other| unlikeliness(one).total_cmp(&unlikeliness(other)))
            .unwrap_or(&self.floors[0])
    }

    /// How many metres a place on the plan lies below its floor, if that is further than a point may.
    pub(super) fn depth(&self, place: DVec3) -> Option<f64> {
        let above = place.z - self.height(self.floor_under(place), self.within_floor(place));
        (above < *ON_THE_FLOOR.start()).then_some(-above)
    }

    /// Where a place on the plan is on the map. With several floors, one that is beyond its own stays at the edge.
    pub(super) fn on_floor(&self, floor: &PlanFloor, place: DVec3) -> Point {
        let point = self.within_floor(place);
        floor.on_map(if self.floors.len() > 1 { self.clamped(point) } else { point })
    }

    /// The floor that a point of the map is on, and where on it.
    fn floor_of(&self, point: Point) -> (&PlanFloor, Point) {
        let is_after = |floor: &&PlanFloor| (0..2).all(|axis| point[axis] + 0.5 >= floor.corner[axis]);
        let floor = self.floors.iter().rfind(is_after).unwrap_or(&self.floors[0]);
        (floor, [0, 1].map(|axis| point[axis] - floor.corner[axis]))
    }

    fn in_world(&self, floor: &PlanFloor, point: Point) -> [f64; 3] {
        let ground = self.cells.corner + (DVec2::from(point.map(f64::from)) + 0.5) * self.cells.pitch;
        self.axes.to_world(ground.extend(self.height(floor, point))).to_array().map(|at| self.axes.rounded(at))
    }
}

impl Coordinates for FloorPlan {
    fn read(&self, field: &Field) -> Result<Point, Diagnostic> {
        let (ground, section) = (if self.axes.world_up() == Axis::Z { "[x, y]" } else { "[x, z]" }, self.section);
        let (world, has_height) = match field.items().as_deref() {
            Ok([x, y, z]) => (DVec3::new(coordinate(x)?, coordinate(y)?, coordinate(z)?), true),
            Ok([first, second]) => (self.axes.on_ground([coordinate(first)?, coordinate(second)?]), false),
            _ => {
                let help = format!("write the world's `[x, y, z]` or `{ground}`, each in brackets of its own");
                return Err(field.expected("a point").help(help));
            }
        };
        let place = self.axes.to_plan(world);
        let (point, last) = (self.within_floor(place), self.last_cell());
        let (column, row) = Grid::cell_of(point);
        if !(-2..=last[0] as i32 + 2).contains(&column) || !(-2..=last[1] as i32 + 2).contains(&row) {
            let [from, to] = [[0.0; 2], last].map(|corner| self.in_world(&self.floors[0], corner));
            let refusal =
                field.error(format!("`{}` is outside the floor, which lies from {from:?} to {to:?}", field.path()));
            return Err(refusal.help(format!("points are in world coordinates; check the settings under `{section}`")));
        }
        let floor = match self.floors_at(point).collect::<Vec<_>>()[..] {
            _ if has_height => self.floor_under(place),
            [] => &self.floors[0],
            [only] => only,
            [lower, upper, ..] => {
                let help = format!(
                    "add its height, as in `{:?}` or `{:?}`",
                    self.in_world(lower, point),
                    self.in_world(upper, point)
                );
                return Err(field.error(format!("`{}` could be on more than one floor", field.path())).help(help));
            }
        };
        let above = place.z - self.height(floor, point);
        if has_height && !ON_THE_FLOOR.contains(&above) {
            let (metres, side) = ((above.abs() * 10.0).round() / 10.0, if above > 0.0 { "above" } else { "below" });
            let help =
                format!("check the settings under `{section}`; to put it on this floor anyway, write `{ground}`");
            return Err(field.error(format!("`{}` is {metres} m {side} the floor", field.path())).help(help));
        }
        Ok(self.on_floor(floor, place))
    }

    fn write(&self, point: Point) -> Value {
        let (floor, point) = self.floor_of(point);
        json!(self.in_world(floor, point))
    }

    fn world(&self, level: &Level) -> WorldFrame {
        let origin = |floor: &PlanFloor| FloorOrigin { cell: floor.corner, at: self.cells.corner.to_array().map(tidy) };
        let mut heights: Vec<(usize, f32)> = Vec::new();
        for (index, terrain) in level.grid.cells().iter().enumerate() {
            let (floor, point) =
                self.floor_of([index % level.grid.width(), index / level.grid.width()].map(|it| it as f32));
            let height = ((self.height(floor, point) * HEIGHT_STEPS).round() / HEIGHT_STEPS + 0.0) as f32;
            match heights.last_mut() {
                Some((cells, last)) if *last == height || !terrain.is_walkable() => *cells += 1,
                _ => heights.push((1, height)),
            }
        }
        WorldFrame { origins: self.floors.iter().map(origin).collect(), heights }
    }

    fn has_open_edge(&self) -> bool {
        self.has_open_edge
    }

    fn is_world(&self) -> bool {
        true
    }
}

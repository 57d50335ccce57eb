//! Making a level playable: every point on the floor, and every errand possible.

use std::fmt;

use super::grid::{Grid, Point};
use super::layout::Level;

/// A part of a level, for pointing at it. Indices count from 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Part {
    /// The map.
    Grid,
    /// `cell_size`.
    CellSize,
    /// The intruder's starts and goals as a whole.
    Intruder,
    /// One start.
    Start(usize),
    /// One goal.
    Goal(usize),
    /// One guard as a whole.
    Guard(usize),
    /// A guard, and a point of its route.
    Stop(usize, usize),
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Grid => write!(f, "the map"),
            Self::CellSize => write!(f, "`cell_size`"),
            Self::Intruder => write!(f, "the intruder"),
            Self::Start(start) => write!(f, "start {}", start + 1),
            Self::Goal(goal) => write!(f, "goal {}", goal + 1),
            Self::Guard(guard) => write!(f, "guard {}", guard + 1),
            Self::Stop(guard, stop) => write!(f, "point {} of guard {}", stop + 1, guard + 1),
        }
    }
}

/// A point that was off the floor, and where it is now.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Moved {
    /// Which point.
    pub part: Part,
    /// Where it was.
    pub from: Point,
    /// The centre of the nearest floor cell.
    pub to: Point,
}

/// Why a level cannot be played.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct LevelError {
    /// The part at fault.
    pub part: Part,
    /// What is wrong.
    pub message: String,
    /// How to mend it.
    pub help: String,
}

fn refuse<T>(part: Part, problem: impl fmt::Display, help: impl Into<String>) -> Result<T, LevelError> {
    Err(LevelError { part, message: format!("{part} {problem}"), help: help.into() })
}

impl Level {
    /// Moves points that are off the floor to the nearest floor, and checks that the level can be played.
    pub fn settle(&mut self) -> Result<Vec<Moved>, LevelError> {
        self.check_shape()?;
        let stops = self.guards.iter_mut().enumerate().flat_map(|(guard, placement)| {
            placement.route.iter_mut().enumerate().map(move |(stop, point)| (Part::Stop(guard, stop), point))
        });
        let starts = self.starts.iter_mut().enumerate().map(|(start, point)| (Part::Start(start), point));
        let goals = self.goals.iter_mut().enumerate().map(|(goal, point)| (Part::Goal(goal), point));
        let mut moved = Vec::new();
        for (part, point) in stops.chain(starts).chain(goals) {
            let to = nearest_floor(&self.grid, part, *point)?;
            if to != *point {
                moved.push(Moved { part, from: std::mem::replace(point, to), to });
            }
        }
        self.check_routes()?;
        Ok(moved)
    }

    fn check_shape(&self) -> Result<(), LevelError> {
        if !(0.01..=100.0).contains(&self.cell_size) {
            let help = "write the side of one cell in metres, from 0.01 to 100";
            return refuse(Part::CellSize, format_args!("cannot be {}", self.cell_size), help);
        }
        if self.starts.is_empty() || self.goals.is_empty() {
            let help = "write `intruder: {starts: [[column, row]], goals: [[column, row]]}`";
            return refuse(Part::Intruder, "needs a start and a goal", help);
        }
        for (index, guard) in self.guards.iter().enumerate() {
            let part = Part::Guard(index);
            if guard.route.is_empty() {
                return refuse(part, "has an empty route", "give it at least one `[column, row]` point");
            }
            if guard.facing.is_some_and(|facing| !facing.is_finite()) {
                return refuse(part, "faces no direction", "write `facing` in degrees: 0 is right and 90 is down");
            }
            let Some(waits) = &guard.waits else { continue };
            if waits.len() != guard.route.len() {
                let problem = format_args!("has {} waits for {} points", waits.len(), guard.route.len());
                return refuse(part, problem, "write one wait for each point of the route");
            }
            if let Some(wait) = waits.iter().find(|wait| !(0.0..=3600.0).contains(*wait)) {
                return refuse(part, format_args!("cannot wait {wait} s"), "write waits from 0 to 3600 seconds");
            }
        }
        Ok(())
    }

    fn check_routes(&self) -> Result<(), LevelError> {
        let regions = self.grid.regions();
        let region = |point| {
            let (column, row) = Grid::cell_of(point);
            regions[self.grid.index(column, row)]
        };
        let check = |(from_part, from): (Part, Point), (to_part, to): (Part, Point)| {
            if region(from) == region(to) {
                return Ok(());
            }
            let problem = format_args!("at {} cannot be reached from {from_part} at {}", show(to), show(from));
            refuse(to_part, problem, "move one of them, or open a way between them; a diagonal gap is not one")
        };
        let goal = |index| (Part::Goal(index), self.goals[index]);
        self.starts.iter().enumerate().try_for_each(|(index, &start)| check((Part::Start(index), start), goal(0)))?;
        (1..self.goals.len()).try_for_each(|index| check(goal(index - 1), goal(index)))?;
        self.guards.iter().enumerate().try_for_each(|(guard, placement)| {
            let stop = |index| (Part::Stop(guard, index), placement.route[index]);
            (1..placement.route.len()).try_for_each(|index| check(stop(index - 1), stop(index)))
        })
    }
}

/// The point itself if it is on the floor. Of equally near cells, the topmost and then the leftmost wins.
fn nearest_floor(grid: &Grid, part: Part, point: Point) -> Result<Point, LevelError> {
    // Just outside is a slip of a cell or two; further out, the point is in some other unit.
    let near_map = |value: f32, side: usize| (-3.0..=side as f32 + 2.0).contains(&value);
    if !near_map(point[0], grid.width()) || !near_map(point[1], grid.height()) {
        let help = format!("points are [column, row], from [0, 0] to [{}, {}]", grid.width() - 1, grid.height() - 1);
        return refuse(part, format_args!("at {} is outside the map", show(point)), help);
    }
    let (column, row) = Grid::cell_of(point);
    if grid.at(column, row).is_walkable() {
        return Ok(point);
    }
    let floor = (0..grid.cells().len()).filter(|&index| grid.cells()[index].is_walkable());
    let centres = floor.map(|index| grid.cell(index)).map(|(column, row)| [column as f32, row as f32]);
    let gap = |centre: &Point| glam::Vec2::from(*centre).distance_squared(point.into());
    match centres.min_by(|first, second| gap(first).total_cmp(&gap(second))) {
        Some(centre) => Ok(centre),
        None => refuse(Part::Grid, "has no floor", "draw the cells that can be walked on with `.`"),
    }
}

fn show([column, row]: Point) -> String {
    format!("[{column}, {row}]")
}

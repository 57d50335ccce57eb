//! What can be wrong with a level, and where.

use std::fmt;

use super::grid::Point;

/// A part of a level, for pointing at it. Indices count from 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LevelPart {
    Grid,
    /// `cell_size`.
    CellSize,
    /// The intruder's starts and goals as a whole.
    Intruder,
    Start(usize),
    Goal(usize),
    Checkpoint(usize),
    Door(usize),
    /// The key of a door.
    Key(usize),
    Lamp(usize),
    Floor(usize),
    /// One guard as a whole.
    Guard(usize),
    /// A guard, and a point of its route.
    Stop(usize, usize),
    Link(usize),
    Waypoint(usize),
    Edge(usize),
}

impl fmt::Display for LevelPart {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Grid => write!(f, "the map"),
            Self::CellSize => write!(f, "`cell_size`"),
            Self::Intruder => write!(f, "the intruder"),
            Self::Start(start) => write!(f, "start {}", start + 1),
            Self::Goal(goal) => write!(f, "goal {}", goal + 1),
            Self::Checkpoint(checkpoint) => write!(f, "checkpoint {}", checkpoint + 1),
            Self::Door(door) => write!(f, "door {}", door + 1),
            Self::Key(door) => write!(f, "the key of door {}", door + 1),
            Self::Lamp(lamp) => write!(f, "lamp {}", lamp + 1),
            Self::Floor(floor) => write!(f, "floor {}", floor + 1),
            Self::Guard(guard) => write!(f, "guard {}", guard + 1),
            Self::Stop(guard, stop) => write!(f, "point {} of guard {}", stop + 1, guard + 1),
            Self::Link(link) => write!(f, "link {}", link + 1),
            Self::Waypoint(waypoint) => write!(f, "waypoint {}", waypoint + 1),
            Self::Edge(edge) => write!(f, "edge {}", edge + 1),
        }
    }
}

/// Why a level cannot be played.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct LevelError {
    pub part: LevelPart,
    pub message: String,
    pub help: String,
    /// Whether the message gives places as `[column, row]`, which a file may have written in other coordinates.
    pub(crate) shows_cells: bool,
}

pub(super) fn refuse<T>(part: LevelPart, problem: impl fmt::Display, help: impl Into<String>) -> Result<T, LevelError> {
    Err(LevelError { part, message: format!("{part} {problem}"), help: help.into(), shows_cells: false })
}

/// As [`refuse`], for a part that is at `point`.
pub(super) fn refuse_at<T>(part: LevelPart, point: Point, problem: &str, help: &str) -> Result<T, LevelError> {
    Err(LevelError {
        part,
        message: format!("{part} at {} {problem}", show(point)),
        help: help.into(),
        shows_cells: true,
    })
}

pub(super) fn show([column, row]: Point) -> String {
    format!("[{column}, {row}]")
}

//! The coordinates that a level file's points are typed in.

use serde_json::Value;

use crate::input::source::Diagnostic;
use crate::input::yaml::values::{number, tuple};
use crate::input::yaml::{Field, to_value};
use crate::world::{Level, Point, WorldFrame};

pub trait Coordinates {
    /// The place in cells that a typed point names.
    fn read(&self, field: &Field) -> Result<Point, Diagnostic>;

    /// What to type for a place in cells.
    fn write(&self, point: Point) -> Value;

    /// Where the cells of the map's level lie in the game.
    fn world(&self, _level: &Level) -> WorldFrame {
        WorldFrame::default()
    }

    /// Whether points are an engine's own, and so look nothing like columns and rows.
    fn is_world(&self) -> bool {
        false
    }

    /// Whether the walls round the grid are only where the ground ends.
    fn has_open_edge(&self) -> bool {
        false
    }
}

/// Points that are columns and rows of the grid itself.
pub struct CellCoordinates;

impl Coordinates for CellCoordinates {
    fn read(&self, field: &Field) -> Result<Point, Diagnostic> {
        match field.items().as_deref() {
            Ok([column, row]) => Ok([single(column)?, single(row)?]),
            Ok(_) => {
                Err(field.expected("a point").help("write `[column, row]`, with a point for decimals: `[3.5, 9]`"))
            }
            Err(_) if field.number().is_err() => Err(field.expected("a point").help("write `[column, row]`")),
            Err(_) => {
                Err(field.expected("a point").help("write a list of `[column, row]` points, even for one: `[[3, 9]]`"))
            }
        }
    }

    fn write(&self, point: Point) -> Value {
        to_value(&point)
    }
}

/// On a mesh a point may have a height.
pub fn point_schema() -> Value {
    tuple(number(), 2..=3)
}

/// A number that stays finite in single precision.
pub fn single(field: &Field) -> Result<f32, Diagnostic> {
    field.number_in(-1e9..=1e9).map(|number| number as f32)
}

//! Where a row says that a player was.

use super::table::{Row, Table};
use crate::input::source::Diagnostic;
use crate::world::Point;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Place {
    Cell(Point),
    /// Metres to the right and down the map from the world's origin, and up.
    World([f64; 2], Option<f64>),
}

/// How one table gives places.
#[derive(Clone, Copy)]
pub struct PlaceColumns {
    /// A `z` that never varies while `y` does is a 2D game's depth, and not a way down the map.
    is_flat: bool,
}

impl PlaceColumns {
    pub fn of(table: &Table) -> Self {
        let varies = |column| {
            let mut numbers = table.rows().filter_map(|row| row.number(column).ok()?);
            table.has(column) && numbers.next().is_some_and(|first| numbers.any(|other| (other - first).abs() > 0.5))
        };
        Self { is_flat: table.has("z") && varies("y") && !varies("z") }
    }

    pub fn are_in(table: &Table) -> bool {
        table.has("x") || table.has("ended_column")
    }

    /// With a `z`, the `y` is a height.
    pub fn read(self, row: &Row) -> Result<Option<Place>, Diagnostic> {
        let half = |column| row.error(column, "give both parts of a place, or neither");
        if let Some(column) = row.number("ended_column")? {
            let down = row.number("ended_row")?.ok_or_else(|| half("ended_row"))?;
            return Ok(Some(Place::Cell([column as f32, down as f32])));
        }
        let Some(x) = row.number("x")? else { return Ok(None) };
        Ok(Some(match (row.number("y")?, row.number("z")?.filter(|_| !self.is_flat)) {
            (height, Some(z)) => Place::World([x, z], height),
            (y, None) => Place::World([x, y.ok_or_else(|| half("y"))?], None),
        }))
    }
}

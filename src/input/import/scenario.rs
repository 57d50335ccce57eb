//! Moving AI `.scen` files: a `version` line, then a trip a line.

use std::path::Path;

use crate::input::source::{Diagnostic, Loaded, Reader};
use crate::world::Grid;

const ROW_HELP: &str = "a row holds: bucket, map, width, height, start x, start y, goal x, goal y, length";

/// One row of a scenario. Cells are `(column, row)`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Trip {
    pub from: (i32, i32),
    pub to: (i32, i32),
    /// The shortest length in cells, as the file states it.
    pub length: f64,
}

/// Reads the trips of a scenario, and warns if they were made for a map of another size than `grid`.
pub fn load_scenario(path: &Path, grid: &Grid) -> Result<Loaded<Vec<Trip>>, Diagnostic> {
    Reader::load(|reader| {
        let source = reader.read(path)?;
        let mut lines = source.lines().filter(|(_, line)| !line.is_empty()).peekable();
        if lines.peek().is_none() {
            return Err(Diagnostic::new("the scenario is empty").in_file(path).help(ROW_HELP));
        }
        if let Some((number, line)) = lines.next_if(|(_, line)| line.to_lowercase().starts_with("version"))
            && line.split_whitespace().nth(1).and_then(|version| version.parse().ok()) != Some(1.0)
        {
            let refusal = Diagnostic::new(format!("cannot read a scenario of `{line}`"));
            return Err(refusal.at(source.origin(number, 1)).help("use a file that starts with `version 1`"));
        }
        let (mut trips, mut other_size) = (Vec::new(), None);
        for (number, line) in lines {
            let (trip, size) = row(line).ok_or_else(|| {
                Diagnostic::new("this is not a row of a scenario").at(source.origin(number, 1)).help(ROW_HELP)
            })?;
            if size != (grid.width(), grid.height()) {
                other_size.get_or_insert((number, size));
            }
            trips.push(trip);
        }
        if let Some((number, (width, height))) = other_size {
            let message =
                format!("this row is for a map of {width} by {height}, not {} by {}", grid.width(), grid.height());
            reader.warn(
                Diagnostic::new(message).at(source.origin(number, 1)).help("check that the files belong together"),
            );
        }
        Ok(trips)
    })
}

/// The trip, and the width and height of its map.
fn row(line: &str) -> Option<(Trip, (usize, usize))> {
    // Counted from the end, since the map's name may hold spaces.
    let [_bucket, _map, .., width, height, x0, y0, x1, y1, length] = *line.split_whitespace().collect::<Vec<_>>()
    else {
        return None;
    };
    let cell = |x: &str, y: &str| x.parse().ok().zip(y.parse().ok());
    let trip = Trip { from: cell(x0, y0)?, to: cell(x1, y1)?, length: length.parse().ok()? };
    Some((trip, (width.parse().ok()?, height.parse().ok()?)))
}

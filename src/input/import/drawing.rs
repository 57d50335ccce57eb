//! Our own drawing: rows of characters under a level file's `grid`, one character to a cell.

use std::path::Path;

use super::{LevelMap, MapFormat, MapImporter};
use crate::input::source::{Diagnostic, Origin, Reader};
use crate::input::yaml::Field;
use crate::world::{Grid, Terrain};

/// What the characters of a format stand for.
pub(super) struct CharacterLegend {
    pub terrain: fn(char) -> Option<Terrain>,
    pub help: &'static str,
}

const DRAWING: CharacterLegend = CharacterLegend {
    terrain: Terrain::from_symbol,
    help: "after `grid: |`, draw rows of `#` wall, `.` floor, `,` shadow, `~` slow ground, `=` barrier and `\"` cover",
};

pub struct Drawing;

impl MapImporter for Drawing {
    /// It has no file of its own.
    fn format(&self) -> MapFormat {
        MapFormat::default()
    }

    fn read(&self, _: &mut Reader, _: &Path, root: &Field) -> Result<LevelMap, Diagnostic> {
        let grid = root.towards("grid");
        let help = "write `grid: |` and indent the rows below it; without the `|`, a `#` starts a comment";
        let rows = grid.text().map_err(|_| grid.expected("a drawing").help(help))?.lines().enumerate();
        DRAWING.grid(rows, None, |row, column| grid.origin_in_block(row, column)).map(LevelMap::new)
    }
}

impl CharacterLegend {
    /// Reads numbered rows, skipping blank ones. With no `width`, the first row sets it.
    pub fn grid<'a>(
        &self,
        rows: impl Iterator<Item = (usize, &'a str)>,
        mut width: Option<usize>,
        locate: impl Fn(usize, usize) -> Origin,
    ) -> Result<Grid, Diagnostic> {
        let (mut cells, mut height) = (Vec::new(), 0);
        for (number, row) in rows.map(|(number, row)| (number, row.trim_end())).filter(|(_, row)| !row.is_empty()) {
            if height == Grid::MAX_SIDE || row.chars().nth(Grid::MAX_SIDE).is_some() {
                return Err(Diagnostic::new(format!("the map has more than {} cells along a side", Grid::MAX_SIDE))
                    .at(locate(number, 0))
                    .help("use larger cells, or a part of the level"));
            }
            for (column, symbol) in row.chars().enumerate() {
                cells.push((self.terrain)(symbol).ok_or_else(|| {
                    let symbol = if symbol == ' ' { "a space".into() } else { format!("`{symbol}`") };
                    Diagnostic::new(format!("{symbol} is not a kind of cell"))
                        .at(locate(number, column))
                        .help(self.help)
                })?);
            }
            let (found, wanted) = (row.len(), *width.get_or_insert(row.len()));
            if found != wanted {
                return Err(Diagnostic::new(format!("this row has {found} cells, but the map is {wanted} wide"))
                    .at(locate(number, found.min(wanted)))
                    .help("make every row the same length"));
            }
            height += 1;
        }
        let width = width.unwrap_or(0);
        Grid::new(width, height, cells).ok_or_else(|| {
            Diagnostic::new(format!("the map is {width} by {height} cells"))
                .at(locate(0, 0))
                .help(format!("each side must have from 1 to {} cells", Grid::MAX_SIDE))
        })
    }
}

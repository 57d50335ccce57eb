//! The `.map` format of the Moving AI pathfinding benchmarks: a header, the word `map`, then a row of cells a line.

use std::path::Path;

use super::drawing::CharacterLegend;
use super::{LevelMap, MapFormat, MapImporter};
use crate::input::source::{Diagnostic, Reader, Source};
use crate::input::yaml::Field;
use crate::world::{Grid, Terrain};

const HEADER_HELP: &str = "a Moving AI map starts with the lines `type octile`, `height N`, `width N` and `map`";

const LEGEND: CharacterLegend = CharacterLegend {
    terrain: |symbol| match symbol {
        '.' | 'G' => Some(Terrain::Floor),
        'S' => Some(Terrain::Slow),
        'W' => Some(Terrain::Barrier),
        '@' | 'O' | 'T' => Some(Terrain::Wall),
        _ => None,
    },
    help: "a Moving AI map has `.` or `G` ground, `S` swamp, `W` water, `T` trees, and `@` or `O` out of bounds",
};

/// A number of the header, and its line.
#[derive(Clone, Copy)]
struct HeaderNumber {
    cells: usize,
    line: usize,
}

pub struct MovingAi;

impl MapImporter for MovingAi {
    fn format(&self) -> MapFormat {
        MapFormat { name: "Moving AI", noun: "a Moving AI map", extensions: &["map"], ..MapFormat::default() }
    }

    fn read(&self, reader: &mut Reader, path: &Path, _: &Field) -> Result<LevelMap, Diagnostic> {
        let source = &reader.read(path)?;
        let mut lines = source.lines().filter(|(_, line)| !line.is_empty());
        let (width, height) = header(source, &mut lines)?;
        let rows: Vec<_> = lines.take(Grid::MAX_SIDE + 1).collect();
        if rows.len() != height.cells {
            return Err(Diagnostic::new(format!("the height is {}, but {} rows follow", height.cells, rows.len()))
                .at(source.origin(height.line, 1))
                .help("correct the height, or check that the file is whole"));
        }
        LEGEND
            .grid(rows.into_iter(), Some(width.cells), |line, column| source.origin(line, column + 1))
            .map(LevelMap::new)
    }
}

/// Reads up to the word `map`, and returns the width and height.
fn header<'a>(
    source: &Source,
    lines: impl Iterator<Item = (usize, &'a str)>,
) -> Result<(HeaderNumber, HeaderNumber), Diagnostic> {
    let (mut width, mut height) = (None, None);
    for (line, text) in lines {
        let refuse = |message: &str| Diagnostic::new(message).at(source.origin(line, 1)).help(HEADER_HELP);
        let side = |text: &str| match text.parse() {
            Ok(cells @ 1..=Grid::MAX_SIDE) => Ok(Some(HeaderNumber { cells, line })),
            _ => Err(refuse(&format!("a side of the map cannot be `{text}`"))
                .help(format!("write a whole number from 1 to {}", Grid::MAX_SIDE))),
        };
        match *text.to_lowercase().split_whitespace().take(3).collect::<Vec<_>>() {
            ["type", _] => {}
            ["width", cells] if width.is_none() => width = side(cells)?,
            ["height", cells] if height.is_none() => height = side(cells)?,
            ["map"] => return width.zip(height).ok_or_else(|| refuse("the width or the height is missing")),
            _ => return Err(refuse("this line does not belong in the header of a map")),
        }
    }
    Err(Diagnostic::new("the file ends before its map begins").in_file(&source.path).help(HEADER_HELP))
}

//! Tiled and LDtk maps.

mod corpus;
mod dense;
mod guessing;
mod ldtk;
mod limits;
mod projects;
mod properties;
mod selectors;
mod stated;
mod tiled;
mod warnings;

use std::path::{Path, PathBuf};

use crate::input::{Diagnostic, Loaded, draft_level, load_level};
use crate::tests::input::folder::Folder;
use crate::world::Level;

const WALLS: &str = "terrain: {wall: {layer: Walls}}";

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/maps").join(name)
}

/// A folder that holds the fixtures too.
fn with_fixtures() -> Folder {
    let folder = Folder::new();
    let parts = ["office.tsx", "office.tsj", "guard.tx", "guard.tj"].map(|part| format!("parts/{part}"));
    let maps = ["office.tmx", "office.tmj", "shapes.tmx", "keep.ldtk", "keep/Cellar.ldtkl"].map(String::from);
    for name in parts.iter().chain(&maps) {
        folder.write(name, std::fs::read(fixture(name)).unwrap());
    }
    folder
}

/// A map with tiles of 10 pixels, whose `body` begins on line 2.
fn tmx(width: usize, height: usize, body: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="{width}" height="{height}" tilewidth="10" tileheight="10"><tileset firstgid="1" name="plain" tilewidth="10" tileheight="10"/>
{body}</map>"#
    )
}

/// A layer of tiles from rows of digits parted by spaces.
fn layer(name: &str, rows: &str) -> String {
    let rows: Vec<_> = rows.split(' ').collect();
    let numbers: Vec<_> = rows.concat().chars().map(String::from).collect();
    let (width, height, numbers) = (rows[0].len(), rows.len(), numbers.join(","));
    format!(r#"<layer name="{name}" width="{width}" height="{height}"><data encoding="csv">{numbers}</data></layer>"#)
}

fn objects(name: &str, body: &str) -> String {
    format!(r#"<objectgroup name="{name}">{body}</objectgroup>"#)
}

/// The level of a bare map, with `lines` in place of guesses.
fn drafted(path: &Path, lines: &[&str]) -> Result<Level, Diagnostic> {
    let lines: Vec<String> = lines.iter().map(|&line| line.into()).collect();
    draft_level(path, &lines).map(|draft| draft.value.level)
}

fn from_text(text: &str, lines: &[&str]) -> Result<Level, Diagnostic> {
    drafted(&Folder::new().write("a.tmx", text), lines)
}

/// Loads a level file whose first line names `map`, and which goes on with `rest`.
fn level_on(map: &str, rest: &str) -> Result<Loaded<Level>, Diagnostic> {
    let folder = Folder::new();
    folder.write("a.tmx", map);
    load_level(&folder.write("level.yaml", format!("map: a.tmx\n{rest}")))
}

/// The rows with spaces between.
fn rows(level: &Level) -> String {
    level.grid.drawing().trim().replace('\n', " ")
}

//! Tiled and LDtk maps.

mod corpus;
mod fixtures;
mod guessing;
mod ldtk;
mod limits;
mod projects;
mod properties;
mod selectors;
mod stated;
mod tiled;
mod warnings;

use std::path::Path;

use crate::input::{Diagnostic, Loaded, draft_level, load_level};
use crate::tests::support::folder::Folder;
use crate::tests::support::tiled::{fixture, layer, objects, rows, tmx, with_fixtures};
use crate::world::Level;

const WALLS: &str = "terrain: {wall: {layer: Walls}}";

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

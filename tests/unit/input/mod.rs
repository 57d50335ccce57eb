//! What is read and what is refused.

mod applied;
mod brains;
mod drafts;
mod editors;
mod experiments;
mod extends;
mod fixtures;
mod floors;
mod fuzz;
mod godot;
mod init;
mod intruders;
mod levels;
mod links;
mod maps;
mod memory;
mod meshes;
mod pictures;
mod profiles;
mod saved_files;
mod warnings;

use std::path::Path;

use crate::input::{Diagnostic, Origin, draft_level};
use crate::world::Grid;

/// The terrain of a map on its own, with what its format leaves open guessed.
fn load_map(path: &Path) -> Result<Grid, Diagnostic> {
    draft_level(path, &[]).map(|draft| draft.value.level.grid)
}

/// Checks that a diagnostic points at `place`, given as `file:line:column` or a flag, and offers help, and that its
/// text holds `words`.
#[track_caller]
fn assert_points_at(diagnostic: &Diagnostic, place: &str, words: &str) {
    let found = match diagnostic.origin.as_ref().expect("it has an origin") {
        Origin::Text(path, at) => format!("{}:{}:{}", path.file_name().unwrap().display(), at.line, at.column),
        other => other.to_string(),
    };
    assert_eq!(found, place, "{diagnostic}");
    assert!(diagnostic.help.is_some(), "no help in: {diagnostic}");
    assert!(diagnostic.to_string().contains(words), "no `{words}` in: {diagnostic}");
}

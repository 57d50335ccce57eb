//! Choosing a map's format by its extension.

use std::path::Path;

use super::movingai;
use crate::input::source::{Diagnostic, Reader};
use crate::world::Grid;

/// Whether a path has the extension of a map that can be read.
pub fn is_map_file(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("map"))
}

/// Reads a map on its own.
pub fn load_map(path: &Path) -> Result<Grid, Diagnostic> {
    read_map(&mut Reader::default(), path)
}

pub fn read_map(reader: &mut Reader, path: &Path) -> Result<Grid, Diagnostic> {
    if !is_map_file(path) {
        return Err(Diagnostic::new(format!("`{}` is not a kind of map that guardtune reads", path.display()))
            .help("use a Moving AI file that ends in `.map`, or draw the level under `grid: |`"));
    }
    movingai::parse(&reader.read(path)?)
}

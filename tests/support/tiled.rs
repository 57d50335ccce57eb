//! Tiled maps.

use std::path::{Path, PathBuf};

use super::folder::Folder;
use crate::world::Level;

pub fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/maps").join(name)
}

/// A folder that holds the fixtures too.
pub fn with_fixtures() -> Folder {
    let folder = Folder::new();
    let parts = ["office.tsx", "office.tsj", "guard.tx", "guard.tj"].map(|part| format!("parts/{part}"));
    let maps = ["office.tmx", "office.tmj", "shapes.tmx", "keep.ldtk", "keep/Cellar.ldtkl"].map(String::from);
    for name in parts.iter().chain(&maps) {
        folder.write(name, std::fs::read(fixture(name)).unwrap());
    }
    folder
}

/// A map with tiles of 10 pixels, whose `body` begins on line 2.
pub fn tmx(width: usize, height: usize, body: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="{width}" height="{height}" tilewidth="10" tileheight="10"><tileset firstgid="1" name="plain" tilewidth="10" tileheight="10"/>
{body}</map>"#
    )
}

/// A layer of tiles from rows of digits parted by spaces.
pub fn layer(name: &str, rows: &str) -> String {
    let rows: Vec<_> = rows.split(' ').collect();
    let numbers: Vec<_> = rows.concat().chars().map(String::from).collect();
    let (width, height, numbers) = (rows[0].len(), rows.len(), numbers.join(","));
    format!(r#"<layer name="{name}" width="{width}" height="{height}"><data encoding="csv">{numbers}</data></layer>"#)
}

pub fn objects(name: &str, body: &str) -> String {
    format!(r#"<objectgroup name="{name}">{body}</objectgroup>"#)
}

/// The rows with spaces between.
pub fn rows(level: &Level) -> String {
    level.grid.drawing().trim().replace('\n', " ")
}

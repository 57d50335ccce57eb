//! Choosing a map's format by its extension.

use std::path::Path;

use crate::input::source::Diagnostic;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum MapFormat {
    MovingAi,
    Tiled,
    Ldtk,
    Png,
    Obj,
}

const EXTENSIONS: &[(&str, MapFormat)] = &[
    ("tmx", MapFormat::Tiled),
    ("tmj", MapFormat::Tiled),
    // What Tiled wrote before it had `.tmj`, and what web engines still ask for.
    ("json", MapFormat::Tiled),
    ("ldtk", MapFormat::Ldtk),
    ("png", MapFormat::Png),
    ("obj", MapFormat::Obj),
    ("map", MapFormat::MovingAi),
];

impl MapFormat {
    pub fn of(path: &Path) -> Result<Self, Diagnostic> {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        EXTENSIONS.iter().find(|(known, _)| *known == extension).map(|&(_, format)| format).ok_or_else(|| {
            let known: Vec<_> = EXTENSIONS.iter().map(|(known, _)| format!(".{known}")).collect();
            let help = match extension.as_str() {
                "tsx" | "tsj" | "tx" | "tj" | "world" => "name the .tmx or .tmj map that goes with it".into(),
                "jpg" | "jpeg" | "bmp" | "gif" | "webp" | "psd" => "save the picture as a .png".into(),
                "fbx" | "gltf" | "glb" => "export the mesh as a Wavefront .obj".into(),
                "ldtkl" => "name the project's .ldtk file, and choose this level with `ldtk: {level: NAME}`".into(),
                _ => format!("name a file that ends in {}, or draw the level under `grid: |`", known.join(", ")),
            };
            Diagnostic::new(format!("`{}` is not a kind of map that guardtune reads", path.display())).help(help)
        })
    }
}

/// Whether a path has the extension of a map that can be read.
pub fn is_map_file(path: &Path) -> bool {
    MapFormat::of(path).is_ok()
}

//! The list of map formats, and choosing from it.

use std::path::Path;

use super::drawing::Drawing;
use super::editor::EDITOR;
use super::importer::{MapFormat, MapImporter};
use super::level_map::LevelMap;
use super::{gltf, godot, ldtk, movingai, obj, png, tiled};
use crate::input::source::{Diagnostic, Reader};
use crate::input::yaml::{Field, KeySpec};

/// In the order in which messages name them.
const IMPORTERS: &[&dyn MapImporter] =
    &[&tiled::Tiled, &ldtk::Ldtk, &godot::Godot, &gltf::Gltf, &png::Png, &obj::Obj, &movingai::MovingAi, &Drawing];

fn formats() -> impl Iterator<Item = MapFormat> {
    IMPORTERS.iter().map(|importer| importer.format())
}

/// Chooses by the file's extension.
pub fn importer_for(path: &Path) -> Result<&'static dyn MapImporter, Diagnostic> {
    let extension = &*path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    IMPORTERS.iter().copied().find(|importer| importer.format().extensions.contains(&extension)).ok_or_else(|| {
        let known: Vec<_> = formats().flat_map(|format| format.extensions).map(|known| format!(".{known}")).collect();
        let help = match formats().find(|format| format.related_extensions.contains(&extension)) {
            Some(format) => format.related_help.into(),
            None => format!("name a file that ends in {}, or draw the level under `grid: |`", known.join(", ")),
        };
        Diagnostic::new(format!("`{}` is not a kind of map that guardtune reads", path.display())).help(help)
    })
}

/// Whether a path has the extension of a map that can be read.
pub fn is_map_file(path: &Path) -> bool {
    importer_for(path).is_ok()
}

/// The names of some of the formats, such as `Tiled, LDtk or PNG`.
pub fn format_names(is_wanted: fn(&MapFormat) -> bool) -> String {
    let names = formats().filter(is_wanted).map(|format| format.name).collect::<Vec<_>>().join(", ");
    names.rsplit_once(", ").map_or(names.clone(), |(others, last)| format!("{others} or {last}"))
}

/// What a map that has a scene is called.
pub fn scene_noun() -> String {
    format!("a {} map", format_names(|format| format.has_scene))
}

/// The keys of a level file that only some formats have.
pub fn format_keys<T: 'static>() -> impl Iterator<Item = KeySpec<T>> {
    let sections = formats().filter_map(|format| format.section);
    EDITOR.unbound().chain(sections.map(|section| KeySpec::new(section.key, (section.schema)(), section.about)))
}

/// The map that the level file at `path` names or draws.
pub fn read_map(reader: &mut Reader, path: &Path, root: &Field) -> Result<LevelMap, Diagnostic> {
    match (root.get("map"), root.get("grid")) {
        (Some(map), None) => map.open(|path| import(reader, importer_for(&path)?, &path, root)),
        (None, Some(_)) => import(reader, &Drawing, path, root),
        (Some(map), Some(_)) => Err(map.error("the level has both `map` and `grid`").help("keep one of the two")),
        (None, None) => Err(root.error("the level has no map").help("add `map: FILE`, or draw one under `grid: |`")),
    }
}

/// Reads a map, unless the level file has keys that belong to other formats.
pub fn import(
    reader: &mut Reader,
    importer: &dyn MapImporter,
    path: &Path,
    root: &Field,
) -> Result<LevelMap, Diagnostic> {
    let own = importer.format();
    let section = |format: &MapFormat| format.section.map(|section| section.key);
    let editor_keys = EDITOR.names().into_iter().filter(|_| !own.has_scene);
    let other_sections = formats().filter_map(|format| section(&format)).filter(|&key| section(&own) != Some(key));
    let Some(field) = editor_keys.chain(other_sections).find_map(|key| root.get(key)) else {
        return importer.read(reader, path, root);
    };
    let owner = formats().find(|format| section(format) == Some(field.path()));
    let message =
        format!("`{}` is only for {}", field.path(), owner.map_or_else(scene_noun, |owner| owner.noun.into()));
    Err(Diagnostic::new(message).at(field.key_origin()).help("remove it, or name such a file as `map`"))
}

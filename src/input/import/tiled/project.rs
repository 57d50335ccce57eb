//! Finding and reading the project file, which alone holds a map's enums and classes.

use std::path::{Path, PathBuf};

use super::properties::Property;
use super::types::{Class, Enum, TypeDefinitions};
use crate::input::import::markup::{self, MarkupNode};
use crate::input::source::{Diagnostic, Reader, Source, has_extension};

pub const NAME_THE_PROJECT: &str =
    "keep the .tiled-project file in the map's folder or one above it, or name it with `tiled: {project: FILE}`";
/// Project files in one folder that are looked into.
const MOST_TRIED: usize = 16;
const MAX_TYPES: usize = 10_000;
const MAX_MEMBERS: usize = 1000;

/// The project in the nearest folder at or above a map that has any. Of several, one that lists the map's folder.
pub fn find(reader: &mut Reader, map: &Path) -> Result<Option<Source>, Diagnostic> {
    let folder = map.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    let files = reader.file_system.clone();
    let Some(home) = files.canonical(folder) else { return Ok(None) };
    // Spelt from the map's own path, so that messages are the same wherever the game is kept.
    let above = std::iter::successors(Some(folder.to_owned()), |folder| Some(folder.join("..")));
    let nearest =
        above.take(home.ancestors().count()).map(|folder| projects_in(reader, &folder)).find(|paths| !paths.is_empty());
    let mut projects = Vec::new();
    for path in nearest.unwrap_or_default() {
        let source = reader.read(&path)?;
        let folders = markup::parse(&source)?.items("folders")?;
        let holds_map =
            |folder: &String| files.canonical(&source.resolve(folder)).is_some_and(|at| home.starts_with(at));
        projects.push((folders.iter().flatten().any(holds_map), source));
    }
    if projects.iter().any(|(lists_map, _)| *lists_map) {
        projects.retain(|(lists_map, _)| *lists_map);
    }
    if let [(_, first), (_, second), ..] = &projects[..] {
        let (first, second) = (first.path.display(), second.path.display());
        let message = format!("the map's classes and enums were taken from `{first}`, but `{second}` fits it too");
        reader.warn(Diagnostic::new(message).in_file(map).help("choose one with `tiled: {project: FILE}`"));
    }
    Ok(projects.into_iter().next().map(|(_, source)| source))
}

fn projects_in(reader: &Reader, folder: &Path) -> Vec<PathBuf> {
    let is_project = |path: &PathBuf| {
        // macOS leaves a hidden twin of each file on some disks.
        has_extension(path, &["tiled-project"])
            && !path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"._"))
            && reader.file_system.is_file(path)
    };
    let mut paths: Vec<_> = reader.file_system.list(folder).into_iter().filter(is_project).collect();
    paths.sort();
    paths.truncate(MOST_TRIED);
    paths
}

/// From a project, or from a file of types that Tiled has exported.
pub fn definitions(reader: &mut Reader, source: Source) -> Result<TypeDefinitions, Diagnostic> {
    let mut definitions = TypeDefinitions::default();
    // Before version 1.9, the defaults of objects were in a file of their own.
    if let Some(older) = add(&mut definitions, source)?.filter(|path| reader.file_system.is_file(path)) {
        add(&mut definitions, reader.read(&older)?)?;
    }
    Ok(definitions)
}

/// Returns the file of object types that `source` names.
fn add(definitions: &mut TypeDefinitions, mut source: Source) -> Result<Option<PathBuf>, Diagnostic> {
    if source.text.trim_start().starts_with('[') {
        source.text = format!("{{\"propertyTypes\":{}}}", source.text);
    }
    let root = markup::parse(&source)?;
    let is_project = |key: &&str| ["folders", "propertyTypes", "objectTypesFile"].contains(key);
    if root.tag().map_or_else(|| !root.keys().iter().any(is_project), |tag| tag != "objecttypes") {
        return Err(root.error("this is not a Tiled project").help("name the map's .tiled-project file"));
    }
    for node in root.each_up_to("objecttype", "propertyTypes", MAX_TYPES)? {
        if node.string("type") == "enum" {
            let values = node.items("values")?.into_iter().map(Option::unwrap_or_default).collect();
            let are_flags = node.string("valuesAsFlags") == "true";
            definitions.enums.entry(node.string("name")).or_insert(Enum { values, are_flags });
        } else {
            definitions.classes.entry(node.string("name")).or_insert(class(&node)?);
        }
    }
    Ok(root.text("objectTypesFile").map(|name| source.resolve(&name)))
}

fn class(node: &MarkupNode) -> Result<Class, Diagnostic> {
    let key = if node.holds_list("properties") { "properties" } else { "members" };
    let members = node.each_up_to("property", key, MAX_MEMBERS)?;
    let uses = node.items("useAs")?.into_iter().flatten().collect();
    Ok(Class {
        members: members.iter().map(|member| Property::read(member, 0)).collect::<Result<_, _>>()?,
        uses: node.holds_list("useAs").then_some(uses),
    })
}

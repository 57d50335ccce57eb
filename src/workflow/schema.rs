//! Writing the JSON Schemas where an editor can find them.

use std::fs;
use std::path::{Path, PathBuf};

use crate::input::{FileKind, schema_json};
use crate::store::file::{WriteError, write_file};
use crate::tuning::Registry;

/// Where a project keeps its schemas, beside its other files.
pub const SCHEMA_FOLDER: &str = "schemas";

/// Writes a schema for each kind of file into `folder`, in place of any that are there, and returns their paths.
pub fn write_schemas(folder: &Path, registry: &Registry) -> Result<Vec<PathBuf>, WriteError> {
    FileKind::ALL.iter().map(|&kind| write_schema(folder, kind, registry)).collect()
}

/// Gives a new project the schemas that it lacks.
pub(super) fn add_schemas(project: &Path) -> Result<(), WriteError> {
    let folder = project.join(SCHEMA_FOLDER);
    let mut missing = FileKind::ALL.iter().filter(|&&kind| folder.join(file_name(kind)).symlink_metadata().is_err());
    missing.try_for_each(|&kind| write_schema(&folder, kind, &Registry::default()).map(drop))
}

/// The first line of a project's file, which tells an editor where its schema is.
pub(super) fn schema_line(kind: FileKind) -> String {
    format!("# yaml-language-server: $schema={SCHEMA_FOLDER}/{}\n", file_name(kind))
}

fn write_schema(folder: &Path, kind: FileKind, registry: &Registry) -> Result<PathBuf, WriteError> {
    fs::create_dir_all(folder).map_err(|cause| WriteError::new(folder, cause))?;
    let path = folder.join(file_name(kind));
    write_file(&path, schema_json(kind, registry)).map(|()| path)
}

fn file_name(kind: FileKind) -> String {
    format!("{kind}.schema.json")
}

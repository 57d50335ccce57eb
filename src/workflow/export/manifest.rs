//! The record that an export leaves in its folder, by which a user's edit is told from an older export.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::provenance::Provenance;
use crate::input::Diagnostic;
use crate::store::file::names_in;
use crate::text::sha256;

pub(super) const FORMAT: u32 = 1;
/// No engine imports a file with this ending, and no pattern for JSON finds it.
const ENDING: &str = ".guardtune-export";

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Manifest {
    pub format: u32,
    pub to: String,
    pub made_from: Provenance,
    /// `None` unless it is in 2D.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pixels_per_metre: Option<f64>,
    /// The names of a ladder's tiers.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tiers: Vec<String>,
    /// The profile's kinds that were left out, since no level used them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unused_kinds: Vec<String>,
    /// The fingerprint of each file, as it was written.
    pub files: BTreeMap<String, String>,
    /// Until an export is complete: what those before it wrote at each path, which may still be there.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub earlier: BTreeMap<String, BTreeSet<String>>,
}

impl Manifest {
    /// The record for the time in which its files take the place of those of `last`.
    pub fn replacing(mut self, last: Option<&Self>) -> Self {
        if let Some(last) = last {
            self.earlier.clone_from(&last.earlier);
            for (path, fingerprint) in &last.files {
                self.earlier.entry(path.clone()).or_default().insert(fingerprint.clone());
            }
        }
        self
    }

    /// Every path that it may have left a file at.
    pub fn paths(&self) -> BTreeSet<&String> {
        self.files.keys().chain(self.earlier.keys()).collect()
    }

    pub fn file_name(export: &str) -> String {
        format!("{export}{ENDING}")
    }

    pub fn text(&self) -> String {
        format!("{:#}\n", serde_json::json!(self))
    }

    /// That of the export with this name, if there is one.
    pub fn read(folder: &Path, export: &str) -> Result<Option<Self>, Diagnostic> {
        let path = folder.join(Self::file_name(export));
        if !path.is_file() {
            return Ok(None);
        }
        let parsed = fs::read(&path).map_err(|cause| cause.to_string()).and_then(|bytes| Self::parse(&bytes));
        parsed.map(Some).map_err(|cause| {
            let refusal = Diagnostic::new(format!("the record of the last export cannot be read: {cause}"));
            refusal.in_file(&path).help("restore it, or export with `--force` to replace every file")
        })
    }

    /// Those of the other exports in a folder by their names, as far as they can be read.
    pub fn others(folder: &Path, export: &str) -> BTreeMap<String, Self> {
        let read = |file: &str| {
            let name = file.strip_suffix(ENDING).filter(|&name| name != export)?;
            Some((name.to_owned(), Self::read(folder, name).ok()??))
        };
        names_in(folder).iter().filter_map(|file| read(file)).collect()
    }

    /// Whether it wrote this text at this path.
    pub fn wrote(&self, path: &str, text: &str) -> bool {
        let found = fingerprint(text);
        self.files.get(path) == Some(&found) || self.earlier.get(path).is_some_and(|earlier| earlier.contains(&found))
    }

    fn parse(bytes: &[u8]) -> Result<Self, String> {
        let whole: serde_json::Value = serde_json::from_slice(bytes).map_err(|cause| cause.to_string())?;
        if let Some(format) = whole["format"].as_u64().filter(|&format| format > FORMAT.into()) {
            return Err(format!("its format {format} needs a newer guardtune"));
        }
        let manifest = Self::deserialize(whole).map_err(|cause| cause.to_string())?;
        // These files may be removed, so none may lie outside the folder.
        let leaves = |part: &str| part.is_empty() || part == ".." || part.contains(['\\', ':']);
        let outside = manifest.paths().into_iter().find(|path| path.split('/').any(leaves)).cloned();
        match outside {
            Some(path) => Err(format!("`{path}` is not inside its folder")),
            None => Ok(manifest),
        }
    }
}

/// It ignores what tools change on their own: Git the line ends, and Unity all of a `.meta` file but its GUID.
pub(super) fn fingerprint(text: &str) -> String {
    let guid = text.lines().find(|line| line.starts_with("guid: ")).filter(|_| text.starts_with("fileFormatVersion: "));
    sha256(guid.unwrap_or(text).replace("\r\n", "\n"))
}

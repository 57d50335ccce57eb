//! A study's folder.
//!
//! It has no lock. A run's place follows from its inputs and its bytes follow from those too, so two processes either
//! write different files or the same bytes, each whole or not at all.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::files::{FORMAT, RECORD, RunFiles, RunRecord, StoredRun, later_format};
use super::manifest::MANIFEST;
use crate::input::Diagnostic;
use crate::store::file::{UNFINISHED, WriteError, names_in, write_file};
use crate::store::run::RunError;

/// Tells a study's folder from any other.
const MARKER: &str = "study.json";
const RUNS: &str = "runs";
/// How much of a name goes into a folder's, in characters.
const MAX_STEM: usize = 40;
/// How much of a digest goes into a folder's name.
const DIGITS: usize = 10;

/// Where the runs of one variant of one experiment are kept.
#[derive(Debug, Clone)]
pub struct VariantFolder {
    /// From the study's folder, with `/` between its parts.
    pub path: String,
    /// The digest of everything but the seed that decides those runs.
    pub inputs: String,
}

impl VariantFolder {
    pub fn new(experiment: &str, variant: &str, inputs: String) -> Self {
        let stem = |name: &str| -> String {
            name.chars().take(MAX_STEM).map(|c| if c.is_ascii_alphanumeric() || c == '-' { c } else { '_' }).collect()
        };
        Self { path: format!("{RUNS}/{}-{}-{}", stem(experiment), stem(variant), &inputs[..DIGITS]), inputs }
    }

    pub fn run_path(&self, seed: u64) -> String {
        format!("{}/seed-{seed}", self.path)
    }
}

/// What is in a run's place.
pub enum RunStatus {
    Nothing,
    /// With what is wrong.
    Damaged(Diagnostic),
    Run(Box<StoredRun>),
}

#[derive(Debug)]
pub struct StudyFolder(PathBuf);

impl StudyFolder {
    /// Accepts a folder that is new, empty or a study's, and writes nothing.
    pub fn open(path: &Path) -> Result<Self, Diagnostic> {
        // Listed first, since another shard may be marking the folder.
        let names = names_in(path);
        let marker = fs::read(path.join(MARKER)).unwrap_or_default();
        check_format(&path.join(MARKER), &marker)?;
        // A user's own file may have the marker's name.
        let is_marked = serde_json::from_slice(&marker).is_ok_and(|found: Value| found == json!({"format": FORMAT}));
        if !is_marked && names.iter().any(|name| name != RUNS && !name.starts_with(UNFINISHED)) {
            let refusal = Diagnostic::new("the folder for the study holds other files").in_file(path);
            return Err(refusal.help("name a new or empty folder with `--out`, or one that `guardtune study` made"));
        }
        Ok(Self(path.to_owned()))
    }

    /// Whether `path` is a file that a study wrote in its folder.
    pub fn owns(path: &Path) -> bool {
        let Ok(path) = fs::canonicalize(path) else { return false };
        let is_study = |folder: &&Path| folder.join(MARKER).is_file() && folder.join(RUNS).is_dir();
        let Some(folder) = path.ancestors().skip(1).find(is_study) else { return false };
        let name = path.strip_prefix(folder).unwrap_or(&path).to_string_lossy().replace('\\', "/");
        let is_listed = |manifest: String| manifest.contains(&json!(name).to_string());
        path.starts_with(folder.join(RUNS))
            || [MARKER, MANIFEST].contains(&&*name)
            || fs::read_to_string(folder.join(MANIFEST)).is_ok_and(is_listed)
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Makes the folder, and marks it as a study's.
    pub fn claim(&self) -> Result<(), WriteError> {
        if self.0.join(MARKER).exists() { Ok(()) } else { self.write(MARKER, format!("{{\"format\": {FORMAT}}}\n")) }
    }

    pub(super) fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> Result<(), WriteError> {
        write_file(&self.0.join(name), contents)
    }

    /// Fails only for a run in a later format, which must not be replaced.
    pub fn find(&self, variant: &VariantFolder, seed: u64) -> Result<RunStatus, Diagnostic> {
        let folder = self.0.join(variant.run_path(seed));
        let Ok(record) = fs::read(folder.join(RECORD)) else { return Ok(RunStatus::Nothing) };
        check_format(&folder.join(RECORD), &record)?;
        let record = String::from_utf8_lossy(&record).into_owned();
        let run = RunRecord::parse(&record).and_then(|parsed| {
            let read = |name: String| fs::read_to_string(folder.join(&name)).ok().map(|text| (name, text));
            let mut files: BTreeMap<_, _> = parsed.files.into_keys().filter_map(read).collect();
            files.insert(RECORD.to_owned(), record);
            RunFiles(files).open(&variant.inputs, seed)
        });
        Ok(match run {
            Ok(run) => RunStatus::Run(Box::new(run)),
            Err(why) => RunStatus::Damaged(Diagnostic::new(format!("this run is damaged: {why}")).in_file(folder)),
        })
    }

    /// Puts a run in its place, unless the files are not that run's.
    pub fn store(&self, variant: &VariantFolder, seed: u64, files: &RunFiles) -> Result<(), RunError> {
        let path = variant.run_path(seed);
        files.open(&variant.inputs, seed).map_err(|why| {
            let refusal = Diagnostic::new(format!("the result does not belong to this run: {why}"));
            refusal.in_file(self.0.join(&path)).help("store each result under the run whose task it came from")
        })?;
        self.claim()?;
        let (record, others): (Vec<_>, Vec<_>) = files.0.iter().partition(|&(name, _)| name == RECORD);
        let write = |(name, text): (&String, &String)| self.write(&format!("{path}/{name}"), text);
        Ok(others.into_iter().chain(record).try_for_each(write)?)
    }

    /// The path of every finished run, of whatever variant and inputs.
    pub fn run_paths(&self) -> BTreeSet<String> {
        let inside = |path: String| names_in(&self.0.join(&path)).into_iter().map(move |name| format!("{path}/{name}"));
        inside(RUNS.to_owned()).flat_map(inside).filter(|path| self.0.join(path).join(RECORD).exists()).collect()
    }
}

fn check_format(path: &Path, json: &[u8]) -> Result<(), Diagnostic> {
    let Some(format) = later_format(json) else { return Ok(()) };
    let message = format!("the file is in format {format}, and this guardtune reads format {FORMAT}");
    Err(Diagnostic::new(message).in_file(path).help("install a newer guardtune, or name another folder with `--out`"))
}

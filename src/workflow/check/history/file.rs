//! Adding to a history and reading it, while other jobs may be doing the same.

use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::line::{FORMAT, HistoryLine};
use crate::input::{Diagnostic, Origin, Position};
use crate::store::file::WriteError;
use crate::store::run::RunError;
use crate::workflow::check::result::CheckResult;

/// How every line of this format starts.
const OPENING: &str = r#"{"format":1,"commit":"#;

/// What every format's lines have.
#[derive(Deserialize)]
struct HistoryVersion {
    format: u64,
    commit: String,
}

/// A history, open for adding to. Nothing in it is ever changed or removed.
pub struct HistoryFile {
    path: PathBuf,
    file: File,
}

impl HistoryFile {
    /// Makes the file if there is none, and refuses one that holds something else.
    pub fn open(path: &Path) -> Result<Self, RunError> {
        let open = || {
            path.parent().map_or(Ok(()), fs::create_dir_all)?;
            let file = File::options().read(true).append(true).create(true).open(path)?;
            if !file.metadata()?.is_file() {
                return Err(io::Error::new(io::ErrorKind::InvalidInput, "a history must be a plain file"));
            }
            Ok((locked(&file, text_of)?, file))
        };
        let (text, file) = open().map_err(|cause| WriteError::new(path, cause))?;
        let is_cut_short = |line: &str| line.starts_with(OPENING) || OPENING.starts_with(line);
        if lines(&text).any(|(_, line)| head(line).is_some()) || lines(&text).all(|(_, line)| is_cut_short(line)) {
            return Ok(Self { path: path.to_owned(), file });
        }
        let refusal = Diagnostic::new("this file is not a history of checks").in_file(path);
        Err(RunError::Refused(refusal.help("give `--history` a file of its own, such as history.jsonl")))
    }

    /// Adds a line, unless the commit's latest line is just the same.
    pub fn append(self, commit: &str, result: &CheckResult) -> Result<(), WriteError> {
        let line = serde_json::json!(HistoryLine::new(commit, result)).to_string();
        let append = |mut file: &File| {
            let text = text_of(file)?;
            let of_commit = lines(&text).filter(|(_, old)| head(old).is_some_and(|head| head.commit == commit));
            if of_commit.last().is_some_and(|(_, old)| old == line) {
                return Ok(());
            }
            // A job that was killed may have left half a line, which must not swallow this one.
            let fresh = if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
            file.write_all(format!("{fresh}{line}\n").as_bytes())?;
            file.sync_all()
        };
        locked(&self.file, append).map_err(|cause| WriteError::new(&self.path, cause))
    }
}

/// The lines of a history, at least one, and a warning for each that is torn or damaged.
pub fn read(path: &Path) -> Result<(Vec<HistoryLine>, Vec<Diagnostic>), Diagnostic> {
    const HELP: &str = "name the file that `check --history` writes, or the folder of a run";

    let bytes = File::open(path).and_then(|mut file| {
        // Without the lock, the worst that can happen is a warning about a line that is still being written.
        let _ = file.lock_shared();
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes).map(|_| bytes)
    });
    let bytes =
        bytes.map_err(|error| Diagnostic::new(format!("cannot read the history: {error}")).in_file(path).help(HELP))?;
    let (mut found, mut warnings) = (Vec::new(), Vec::new());
    for (number, line) in lines(&encoding_rs::UTF_8.decode(&bytes).0) {
        let here = Origin::Text(path.to_owned(), Position { line: number, column: 1 });
        if let Some(HistoryVersion { format, .. }) = head(line).filter(|head| head.format > FORMAT) {
            let refusal = Diagnostic::new(format!("this line has format {format}, which needs a newer guardtune"));
            return Err(refusal.at(here).help("update guardtune"));
        }
        match serde_json::from_str(line) {
            Ok(line) => found.push(line),
            Err(_) => {
                let warning = Diagnostic::new("this line is torn or damaged, and is left out").at(here);
                warnings.push(warning.help("delete the line, and check its commit again if you need it"));
            }
        }
    }
    if found.is_empty() {
        return Err(Diagnostic::new("this file holds no history of checks").in_file(path).help(HELP));
    }
    Ok((found, warnings))
}

/// Runs `job` while no other process can. Where the file system has no locks, one write at the end is still whole.
fn locked<T>(file: &File, job: impl FnOnce(&File) -> io::Result<T>) -> io::Result<T> {
    let is_locked = match file.lock() {
        Err(error) if error.kind() == io::ErrorKind::Unsupported => false,
        other => other.map(|()| true)?,
    };
    let done = job(file);
    if is_locked {
        file.unlock()?;
    }
    done
}

fn text_of(mut file: &File) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.read_to_end(&mut bytes)?;
    Ok(encoding_rs::UTF_8.decode_with_bom_removal(&bytes).0.into_owned())
}

/// Those that are not blank, each with its number.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty())
}

fn head(line: &str) -> Option<HistoryVersion> {
    serde_json::from_str(line).ok()
}

//! Claiming a folder for one run.

use std::fs::{self, File, TryLockError};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use super::error::{RunError, refuse};
use crate::input::Diagnostic;
use crate::store::file::{UNFINISHED, WriteError, names_in, write_file};

pub const BEST: &str = "best.yaml";
pub const CHECKPOINT: &str = "checkpoint.json";
pub const EARLIER: &str = "earlier";
pub const ALTERNATIVES: &str = "alternatives";
pub const FRONT: &str = "front";
pub const FRONT_TABLE: &str = "front.csv";
pub const GENOMES: &str = "genomes.csv";
pub const HISTORY: &str = "history.csv";
pub const INPUTS: &str = "inputs";
pub const JOURNAL: &str = "journal.jsonl";
pub const LEVELS: &str = "levels";
pub const PLOTS: &str = "plots";
pub const REPORT: &str = "report.html";
pub const RESULT: &str = "result.json";
/// The first file of every run. The system frees its lock when a process ends, however it ends.
const LOCK: &str = ".lock";

/// The folder of one run, which no other process can write while this value lives.
#[derive(Debug)]
pub struct RunFolder {
    path: PathBuf,
    /// `None` only while a finished run is being read.
    _lock: Option<File>,
}

impl RunFolder {
    /// Claims a new or empty folder.
    pub fn create(path: &Path) -> Result<Self, RunError> {
        let taken = || {
            let help = "a run is never overwritten: name a new folder with `--out`, or add `--resume` to go on with it";
            refuse(path, "the folder for the run is not empty", help)
        };
        if !names_in(path).is_empty() {
            return Err(taken());
        }
        let folder = Self::lock(path)?;
        // Another process may have been quicker, and be over already.
        if names_in(path).len() > 1 { Err(taken()) } else { Ok(folder) }
    }

    /// Claims `<parent>/<name>-<n>`, with `n` above that of any run there.
    pub fn create_next(parent: &Path, name: &str) -> Result<Self, RunError> {
        fs::create_dir_all(parent).map_err(|cause| WriteError::new(parent, cause))?;
        let mut number = numbers(parent, name).first().map_or(0, |&highest| u64::from(highest));
        loop {
            number += 1;
            let path = parent.join(format!("{name}-{number}"));
            match fs::create_dir(&path) {
                Ok(()) => return Self::lock(&path),
                Err(cause) if cause.kind() == ErrorKind::AlreadyExists => {}
                Err(cause) => return Err(WriteError::new(&path, cause).into()),
            }
        }
    }

    /// The folders `<parent>/<name>-<n>`, the latest first.
    pub fn list(parent: &Path, name: &str) -> Vec<PathBuf> {
        numbers(parent, name).into_iter().map(|number| parent.join(format!("{name}-{number}"))).collect()
    }

    /// Claims the folder of a run at any stage, even one that was stopped before it wrote anything.
    pub fn reopen(path: &Path) -> Result<Self, RunError> {
        let found = names_in(path);
        let has = |name: &str| found.iter().any(|entry| entry == name);
        let is_early = |entry: &String| entry == LOCK || entry == INPUTS || entry.starts_with(UNFINISHED);
        let just_begun = found.is_empty() || has(LOCK) && found.iter().all(is_early);
        if !(just_begun || has(CHECKPOINT) || has(RESULT) && has(INPUTS)) {
            let help = "name the folder that `guardtune tune` made, or start a run in a new one";
            return Err(refuse(path, format!("this folder holds no {CHECKPOINT} to go on from"), help));
        }
        Self::lock(path)
    }

    /// The folder of the run that has a file at `path`, or will have. Other files in its folder are the user's.
    pub(crate) fn holding(path: &Path) -> Option<PathBuf> {
        let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path)).ok()?;
        let is_run = |folder: &&Path| {
            folder.join(INPUTS).is_dir() && [LOCK, CHECKPOINT, RESULT].iter().any(|name| folder.join(name).exists())
        };
        let folder = path.ancestors().skip(1).find(is_run)?;
        let name = path.strip_prefix(folder).ok()?.iter().next()?.to_string_lossy().to_lowercase();
        // A tier's name comes between the stem and the extension.
        let ends = |name: &str| [name.split('.').next(), name.rsplit('.').next()].map(|end| end.map(str::to_owned));
        let files = [BEST, CHECKPOINT, FRONT_TABLE, GENOMES, HISTORY, JOURNAL, LOCK, REPORT, RESULT];
        let mut own = files.into_iter().chain([ALTERNATIVES, EARLIER, FRONT, INPUTS, LEVELS, PLOTS]);
        own.any(|own| ends(own) == ends(&name)).then(|| folder.to_owned())
    }

    /// Refuses `path`, the value of an option, if it is one of a run's own files.
    pub(crate) fn refuse_own(option: &str, path: &Path) -> Result<(), Diagnostic> {
        if Self::holding(path).is_none() {
            return Ok(());
        }
        let refusal = Diagnostic::new(format!("`{option}` would overwrite one of a run's own files"));
        Err(refusal.in_file(path).help("name another file"))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Where the report is, once the run is finished.
    pub fn report_path(&self) -> PathBuf {
        self.path.join(REPORT)
    }

    /// Where a real game's outcomes are kept until the run is finished.
    pub fn journal_path(&self) -> PathBuf {
        self.path.join(JOURNAL)
    }

    /// Whether the run has all its results. Only the report is written after `result.json`, so that file marks the rest as complete.
    pub fn is_finished(&self) -> bool {
        self.path.join(RESULT).exists()
    }

    pub(crate) fn write(&self, name: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> Result<(), WriteError> {
        write_file(&self.path.join(name), contents)
    }

    /// For reading alone.
    pub(super) fn unclaimed(path: &Path) -> Self {
        Self { path: path.to_owned(), _lock: None }
    }

    fn lock(path: &Path) -> Result<Self, RunError> {
        let open = || File::options().create(true).write(true).truncate(false).open(path.join(LOCK));
        let lock = fs::create_dir_all(path).and_then(|()| open()).map_err(|cause| WriteError::new(path, cause))?;
        // A process that has just been killed holds its lock for a moment longer.
        let mut attempt = lock.try_lock();
        for _ in 0..20 {
            if let Err(TryLockError::WouldBlock) = attempt {
                thread::sleep(Duration::from_millis(50));
                attempt = lock.try_lock();
            }
        }
        match attempt {
            Err(TryLockError::WouldBlock) => {
                Err(refuse(path, "another guardtune is working on this run", "wait for it to finish, or stop it"))
            }
            // Some network file systems have no locks, which is no reason to refuse to work there.
            Ok(()) | Err(TryLockError::Error(_)) => Ok(Self { path: path.to_owned(), _lock: Some(lock) }),
        }
    }
}

/// Each `n` of `<parent>/<name>-<n>`, the highest first.
fn numbers(parent: &Path, name: &str) -> Vec<u32> {
    let number = |entry: &String| entry.strip_prefix(name)?.strip_prefix('-')?.parse().ok();
    let mut numbers: Vec<u32> = names_in(parent).iter().filter_map(number).collect();
    numbers.sort_by(|first, second| second.cmp(first));
    numbers
}

//! Every episode that a game has finished, so that none is lost however the work is stopped.

use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use crate::store::file::WriteError;
use crate::world::Outcome;

/// The digest of a request's setup, and a seed. It is written to the file as this pair.
pub type EpisodeKey = (u64, u32);

#[derive(Debug, Default)]
pub struct Journal {
    outcomes: BTreeMap<EpisodeKey, Outcome>,
    /// A line for each outcome, or with `null` for one that is taken back. Lines are only added, so a crash can spoil
    /// the last and no other.
    file: Option<(PathBuf, File)>,
}

impl Journal {
    /// Reads the file, if there is one, and adds to it from now on. A spoilt line's episode is played again.
    pub fn open(path: &Path) -> Result<Self, WriteError> {
        open(path).and_then(|file| Self::read(path, file)).map_err(|cause| WriteError::new(path, cause))
    }

    /// The same for the first of `<stem>-1.jsonl`, `<stem>-2.jsonl` and so on that no other process is using.
    pub fn open_unshared(folder: &Path, stem: &str) -> Result<Self, WriteError> {
        let first_free = || {
            fs::create_dir_all(folder)?;
            let mut number = 1;
            loop {
                let path = folder.join(format!("{stem}-{number}.jsonl"));
                let file = open(&path)?;
                match file.try_lock() {
                    Err(TryLockError::WouldBlock) => number += 1,
                    // Some network file systems have no locks.
                    Ok(()) | Err(TryLockError::Error(_)) => return Self::read(&path, file),
                }
            }
        };
        first_free().map_err(|cause| WriteError::new(folder, cause))
    }

    fn read(path: &Path, mut file: File) -> io::Result<Self> {
        let mut text = Vec::new();
        file.read_to_end(&mut text)?;
        if text.last().is_some_and(|&last| last != b'\n') {
            file.write_all(b"\n")?;
        }
        let mut journal = Self { outcomes: BTreeMap::new(), file: Some((path.to_owned(), file)) };
        let lines = text.split(|&byte| byte == b'\n').filter_map(|line| serde_json::from_slice(line).ok());
        lines.for_each(|(key, outcome)| journal.remember(key, outcome));
        Ok(journal)
    }

    pub fn path(&self) -> Option<&Path> {
        self.file.as_ref().map(|(path, _)| &**path)
    }

    pub fn count(&self) -> usize {
        self.outcomes.len()
    }

    pub fn get(&self, key: EpisodeKey) -> Option<&Outcome> {
        self.outcomes.get(&key)
    }

    /// The seeds of one setup that have an outcome.
    pub fn seeds(&self, digest: u64) -> impl Iterator<Item = u32> {
        self.outcomes.range((digest, 0)..=(digest, u32::MAX)).map(|(&(_, seed), _)| seed)
    }

    /// Adds an outcome, or with `None` takes one back.
    pub fn set(&mut self, key: EpisodeKey, outcome: Option<Outcome>) -> Result<(), WriteError> {
        if let Some((path, file)) = &mut self.file {
            let line = serde_json::to_string(&(key, &outcome)).expect("an outcome has only text for keys") + "\n";
            file.write_all(line.as_bytes()).map_err(|cause| WriteError::new(path, cause))?;
        }
        self.remember(key, outcome);
        Ok(())
    }

    /// Takes back every outcome.
    pub fn clear(&mut self) -> Result<(), WriteError> {
        let keys: Vec<EpisodeKey> = self.outcomes.keys().copied().collect();
        keys.into_iter().try_for_each(|key| self.set(key, None))
    }

    fn remember(&mut self, key: EpisodeKey, outcome: Option<Outcome>) {
        match outcome {
            Some(outcome) => self.outcomes.insert(key, outcome),
            None => self.outcomes.remove(&key),
        };
    }
}

fn open(path: &Path) -> io::Result<File> {
    File::options().read(true).append(true).create(true).open(path)
}

//! Every episode that a game has finished, so that none is played twice however a run is stopped.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use crate::output::WriteError;
use crate::world::Outcome;

/// A scene's digest, and a seed.
pub type Key = (u64, u32);

#[derive(Debug, Default)]
pub struct Journal {
    outcomes: BTreeMap<Key, Outcome>,
    /// A line for each outcome. It is only ever added to, so a crash can spoil the last line and no other.
    file: Option<(PathBuf, File)>,
}

impl Journal {
    /// Reads the file, if there is one, and adds to it from now on. A spoilt line's episode is played again.
    pub fn open(path: &Path) -> Result<Self, WriteError> {
        let mut text = Vec::new();
        let opened = File::options().read(true).append(true).create(true).open(path).and_then(|mut file| {
            file.read_to_end(&mut text)?;
            if text.last().is_some_and(|&last| last != b'\n') {
                file.write_all(b"\n")?;
            }
            Ok(file)
        });
        let file = opened.map_err(|cause| WriteError::new(path, cause))?;
        let outcomes = text.split(|&byte| byte == b'\n').filter_map(|line| serde_json::from_slice(line).ok()).collect();
        Ok(Self { outcomes, file: Some((path.to_owned(), file)) })
    }

    pub fn get(&self, key: Key) -> Option<&Outcome> {
        self.outcomes.get(&key)
    }

    pub fn add(&mut self, key: Key, outcome: Outcome) -> Result<(), WriteError> {
        if let Some((path, file)) = &mut self.file {
            let line = serde_json::to_string(&(key, &outcome)).expect("an outcome has only text for keys") + "\n";
            file.write_all(line.as_bytes()).map_err(|cause| WriteError::new(path, cause))?;
        }
        self.outcomes.insert(key, outcome);
        Ok(())
    }
}

//! Reading the experiment again when one of its files changes.
//!
//! Files are polled by name, which an editor that saves by renaming cannot shake off, and which works on any file system.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

use super::project::{LoadedProject, SavedProfile};
use crate::input::{Diagnostic, Overrides};

pub const POLL_INTERVAL: Duration = Duration::from_millis(150);
/// A load that fails does not say which files it wanted, so it is tried again after this long, or ten times what it took.
const RETRY: Duration = Duration::from_secs(1);

/// What changes when a file is written or replaced.
#[derive(Clone, Copy, PartialEq)]
struct FileStamp {
    size: u64,
    modified: Option<SystemTime>,
    created: Option<SystemTime>,
}

pub struct FileWatcher {
    path: PathBuf,
    overrides: Overrides,
    saved: Vec<SavedProfile>,
    /// A file that is not there has no stamp.
    files: Vec<(PathBuf, Option<FileStamp>)>,
    /// Something changed, and is read once it has held still for a poll: a file that is half written may be valid.
    is_settling: bool,
    /// What is wrong with the files, and when to look again.
    failure: Option<(Diagnostic, Instant)>,
}

impl FileWatcher {
    pub fn new(path: &Path, overrides: &Overrides, saved: Vec<SavedProfile>, project: &LoadedProject) -> Self {
        let files = project.files.iter().map(|file| (file.clone(), stamp(file))).collect();
        Self { path: path.to_owned(), overrides: overrides.clone(), saved, files, is_settling: false, failure: None }
    }

    /// Has the next poll offer another profile.
    pub fn offer(&mut self, saved: SavedProfile) {
        self.saved.push(saved);
        self.is_settling = true;
    }

    /// What the files hold, if that is news.
    pub fn poll(&mut self) -> Option<Result<Arc<LoadedProject>, Diagnostic>> {
        if self.has_changed() {
            self.is_settling = true;
            return None;
        }
        let is_due = self.failure.as_ref().is_some_and(|(_, retry_at)| Instant::now() >= *retry_at);
        if !std::mem::take(&mut self.is_settling) && !is_due {
            return None;
        }
        let began = Instant::now();
        let loaded = LoadedProject::load(&self.path, &self.overrides, &self.saved);
        // Its choices were read one after another, and must all be of the same files.
        if self.has_changed() {
            self.is_settling = true;
            return None;
        }
        match loaded {
            Ok(project) => {
                let known = |file: &PathBuf| self.files.iter().find(|(known, _)| known == file).cloned();
                let watched =
                    project.files.iter().map(|file| known(file).unwrap_or_else(|| (file.clone(), stamp(file))));
                (self.files, self.failure) = (watched.collect(), None);
                Some(Ok(Arc::new(project)))
            }
            Err(error) => {
                let before = self.failure.replace((error.clone(), Instant::now() + RETRY.max(10 * began.elapsed())));
                before.is_none_or(|(before, _)| before != error).then_some(Err(error))
            }
        }
    }

    fn has_changed(&mut self) -> bool {
        self.files.iter_mut().fold(false, |changed, (file, known)| {
            let now = stamp(file);
            (std::mem::replace(known, now) != now) | changed
        })
    }
}

fn stamp(file: &Path) -> Option<FileStamp> {
    let found = fs::metadata(file).ok()?;
    Some(FileStamp { size: found.len(), modified: found.modified().ok(), created: found.created().ok() })
}

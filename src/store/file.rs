//! Writing files whole or not at all.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::{PoisonError, RwLock};

use tempfile::TempPath;

use crate::input::real_path;

/// How the name of a draft starts. A draft is the temporary file that is written first, and then renamed.
pub const UNFINISHED: &str = ".unfinished-";

/// Held by each thread that has a draft on the disk.
static DRAFTS: RwLock<()> = RwLock::new(());

/// A file or folder could not be written.
#[derive(Debug, thiserror::Error)]
#[error("cannot write {}: {cause}", path.display())]
pub struct WriteError {
    path: PathBuf,
    cause: io::Error,
}

impl WriteError {
    /// Names the path at which `cause` arose.
    pub(crate) fn new(path: &Path, cause: io::Error) -> Self {
        Self { path: path.to_owned(), cause }
    }

    /// Whether the path was a poor choice, as opposed to the machine failing.
    pub fn is_bad_path(&self) -> bool {
        use ErrorKind::*;
        matches!(
            self.cause.kind(),
            NotFound | NotADirectory | IsADirectory | AlreadyExists | InvalidFilename | InvalidInput | PermissionDenied
        )
    }
}

/// Writes `contents` to `path`, making its folders. Whatever happens, `path` holds the old contents or the new.
pub fn write_file(path: &Path, contents: impl AsRef<[u8]>) -> Result<(), WriteError> {
    PendingFile::open(path)?.finish(contents)
}

/// Writes `contents` whole as `<stem>-<n>.<extension>` in `folder`, numbered after all such files there. It replaces
/// nothing, even if another program is doing the same.
pub fn write_numbered(folder: &Path, stem: &str, extension: &str, contents: &[u8]) -> Result<PathBuf, WriteError> {
    let number_of =
        |name: &str| -> Option<u32> { name.strip_prefix(stem)?.strip_prefix('-')?.split('.').next()?.parse().ok() };
    let keep = |_: &File, mut draft: TempPath| {
        let taken = names_in(folder).into_iter().filter_map(|name| number_of(&name));
        let mut number = taken.max().map_or(0, u64::from);
        loop {
            number += 1;
            let path = folder.join(format!("{stem}-{number}.{extension}"));
            match draft.persist_noclobber(&path) {
                Ok(()) => return Ok(path),
                Err(failed) if failed.error.kind() == ErrorKind::AlreadyExists => draft = failed.path,
                Err(failed) => return Err(failed.error),
            }
        }
    };
    with_draft(folder, contents, keep).map_err(|cause| WriteError::new(folder, cause))
}

/// Ends the process as soon as no file is half written.
pub fn exit_between_files(code: u8) -> ! {
    let _no_drafts = DRAFTS.write();
    std::process::exit(code.into())
}

/// A file that is tried before long work, so that a bad path is found first. Until it is finished, nothing is on the disk.
#[derive(Debug)]
pub struct PendingFile {
    path: PathBuf,
    sink: Sink,
}

#[derive(Debug)]
enum Sink {
    Replace(PathBuf),
    // A rename would put a plain file in the place of a pipe or a device.
    Stream(File),
}

impl PendingFile {
    /// Prepares to write `path`, making its folders.
    pub fn create(path: &Path) -> Result<Self, WriteError> {
        let file = Self::open(path)?;
        if let Sink::Replace(target) = &file.sink {
            let tried = folder_of(target).and_then(|folder| with_draft(folder, &[], |_, _| Ok(())));
            tried.map_err(|cause| WriteError::new(path, cause))?;
        }
        Ok(file)
    }

    /// Puts `contents` in place.
    pub fn finish(self, contents: impl AsRef<[u8]>) -> Result<(), WriteError> {
        let written = match self.sink {
            Sink::Stream(mut stream) => stream.write_all(contents.as_ref()),
            Sink::Replace(target) => replace(&target, contents.as_ref()),
        };
        written.map_err(|cause| WriteError::new(&self.path, cause))
    }

    fn open(path: &Path) -> Result<Self, WriteError> {
        let sink = if fs::metadata(path).is_ok_and(|found| !found.is_file()) {
            File::options().write(true).open(path).map(Sink::Stream)
        } else {
            // A symbolic link stays a link: the file that it points to is replaced.
            std::path::absolute(real_path(path)).map(Sink::Replace)
        };
        Ok(Self { path: path.to_owned(), sink: sink.map_err(|cause| WriteError::new(path, cause))? })
    }
}

fn folder_of(target: &Path) -> io::Result<&Path> {
    Ok(target.parent().ok_or(ErrorKind::IsADirectory)?)
}

fn replace(target: &Path, contents: &[u8]) -> io::Result<()> {
    with_draft(folder_of(target)?, contents, |file, draft| {
        if let Ok(existing) = fs::metadata(target) {
            file.set_permissions(existing.permissions())?;
        }
        // On Windows, `tempfile` cannot replace a file that is open elsewhere, or one with a long path.
        fs::rename(&draft, target)
    })
}

/// Writes `contents` under a temporary name in `folder`, which is removed unless `keep` renames it.
fn with_draft<T>(folder: &Path, contents: &[u8], keep: impl FnOnce(&File, TempPath) -> io::Result<T>) -> io::Result<T> {
    fs::create_dir_all(folder)?;
    remove_abandoned_drafts(folder);
    let _drafting = DRAFTS.read().unwrap_or_else(PoisonError::into_inner);
    let (mut file, name) = loop {
        // Opened by hand, because `tempfile` would make the file private to its owner.
        let draft = tempfile::Builder::new().prefix(UNFINISHED).make_in(folder, |name| File::create_new(name))?;
        // Some network file systems have no locks. There no draft is ever taken for abandoned.
        let _ = draft.as_file().lock();
        // Until it was locked, another writer could take it for abandoned.
        if draft.path().try_exists()? {
            break draft.into_parts();
        }
    };
    file.write_all(contents)?;
    // Some file systems report a full disk only here.
    file.sync_all()?;
    keep(&file, name)
}

/// Removes what a killed process was in the middle of writing. The system freed its lock when it ended.
fn remove_abandoned_drafts(folder: &Path) {
    let drafts = names_in(folder).into_iter().filter(|name| name.starts_with(UNFINISHED));
    for draft in drafts.map(|name| folder.join(name)).filter(|draft| draft.is_file()) {
        // The lock is held until the draft is gone. One that stays does no harm.
        if let Ok(file) = File::open(&draft)
            && file.try_lock().is_ok()
        {
            let _ = fs::remove_file(draft);
        }
    }
}

/// The names in a folder; none if it cannot be read.
pub fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.map(|entry| entry.file_name().to_string_lossy().into_owned()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pending_file_leaves_the_old_one_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("kept.txt");
        write_file(&path, "old").unwrap();
        let _pending = PendingFile::create(&path).unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn a_write_clears_away_the_drafts_of_dead_processes_but_not_of_living_ones() {
        let folder = tempfile::tempdir().unwrap();
        let [dead, living] = ["dead", "living"].map(|name| folder.path().join(format!("{UNFINISHED}{name}")));
        [&dead, &living].iter().for_each(|draft| fs::write(draft, "half").unwrap());
        let held = File::open(&living).unwrap();
        held.lock().unwrap();
        write_file(&folder.path().join("next"), "").unwrap();
        assert_eq!((dead.exists(), living.exists()), (false, true));
    }

    #[test]
    fn writers_that_share_a_folder_do_not_lose_their_drafts_to_each_other() {
        let folder = tempfile::tempdir().unwrap();
        std::thread::scope(|threads| {
            for name in ["a", "b", "c", "d"] {
                let path = folder.path().join(name);
                threads.spawn(move || (0..100).for_each(|_| write_file(&path, name).unwrap()));
            }
        });
        assert_eq!(names_in(folder.path()).len(), 4);
    }

    #[test]
    fn a_new_file_has_the_permissions_of_any_other() {
        let folder = tempfile::tempdir().unwrap();
        let (ours, plain) = (folder.path().join("deep/er/ours"), folder.path().join("plain"));
        write_file(&ours, "").unwrap();
        fs::write(&plain, "").unwrap();
        assert_eq!(fs::metadata(ours).unwrap().permissions(), fs::metadata(plain).unwrap().permissions());
    }

    #[test]
    fn a_folder_in_the_way_is_a_bad_path() {
        let folder = tempfile::tempdir().unwrap();
        assert!(write_file(folder.path(), "").unwrap_err().is_bad_path());
    }

    #[cfg(unix)]
    #[test]
    fn a_link_stays_a_link() {
        let folder = tempfile::tempdir().unwrap();
        let (real, link) = (folder.path().join("real"), folder.path().join("link"));
        fs::write(&real, "old").unwrap();
        std::os::unix::fs::symlink(&real, &link).unwrap();
        write_file(&link, "new").unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::read_to_string(real).unwrap(), "new");
    }
}

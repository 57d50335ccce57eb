//! Writing files whole or not at all.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// How the name of a file starts while it is being written.
pub(super) const UNFINISHED: &str = ".unfinished-";

/// A file or folder could not be written.
#[derive(Debug, thiserror::Error)]
#[error("cannot write {}: {cause}", path.display())]
pub struct WriteError {
    path: PathBuf,
    cause: io::Error,
}

impl WriteError {
    /// Names the path at which `cause` arose.
    pub fn new(path: &Path, cause: io::Error) -> Self {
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
    PendingFile::create(path)?.finish(contents)
}

/// Writes `contents` whole as `<stem>-<n>.<extension>` in `folder`, numbered after all such files there. It replaces
/// nothing, even if another program is doing the same.
#[cfg(feature = "play")]
pub fn write_numbered(folder: &Path, stem: &str, extension: &str, contents: &[u8]) -> Result<PathBuf, WriteError> {
    let number_of =
        |name: &str| -> Option<u32> { name.strip_prefix(stem)?.strip_prefix('-')?.split('.').next()?.parse().ok() };
    let write = || {
        fs::create_dir_all(folder)?;
        let mut draft =
            tempfile::Builder::new().prefix(UNFINISHED).make_in(folder, |name| fs::File::create_new(name))?;
        draft.as_file_mut().write_all(contents)?;
        draft.as_file().sync_all()?;
        let taken = fs::read_dir(folder)?.flatten().filter_map(|entry| number_of(entry.file_name().to_str()?));
        let mut number = taken.max().map_or(0, u64::from);
        loop {
            number += 1;
            let path = folder.join(format!("{stem}-{number}.{extension}"));
            match draft.persist_noclobber(&path) {
                Ok(_) => return Ok(path),
                Err(failed) if failed.error.kind() == ErrorKind::AlreadyExists => draft = failed.file,
                Err(failed) => return Err(failed.error),
            }
        }
    };
    write().map_err(|cause| WriteError::new(folder, cause))
}

/// A file opened before long work, so that a bad path is found first. Dropping it leaves the path as it was.
#[derive(Debug)]
pub struct PendingFile {
    path: PathBuf,
    sink: Sink,
}

#[derive(Debug)]
enum Sink {
    Replace { draft: NamedTempFile, target: PathBuf },
    // A rename would put a plain file in the place of a pipe or a device.
    Stream(fs::File),
}

impl PendingFile {
    /// Prepares to write `path`, making its folders.
    pub fn create(path: &Path) -> Result<Self, WriteError> {
        let sink = Sink::open(path).map_err(|cause| WriteError::new(path, cause))?;
        Ok(Self { path: path.to_owned(), sink })
    }

    /// Puts `contents` in place.
    pub fn finish(self, contents: impl AsRef<[u8]>) -> Result<(), WriteError> {
        self.sink.fill(contents.as_ref()).map_err(|cause| WriteError::new(&self.path, cause))
    }
}

impl Sink {
    fn open(path: &Path) -> io::Result<Self> {
        let existing = fs::metadata(path).ok();
        if existing.as_ref().is_some_and(|found| !found.is_file()) {
            return fs::OpenOptions::new().write(true).open(path).map(Self::Stream);
        }
        // A symbolic link stays a link: the file that it points to is replaced.
        let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let folder = target.parent().ok_or(ErrorKind::IsADirectory)?;
        fs::create_dir_all(folder)?;
        // Opened by hand, because `tempfile` would make the file private to its owner.
        let draft = tempfile::Builder::new().prefix(UNFINISHED).make_in(folder, |name| fs::File::create_new(name))?;
        if let Some(existing) = existing {
            draft.as_file().set_permissions(existing.permissions())?;
        }
        Ok(Self::Replace { draft, target })
    }

    fn fill(self, contents: &[u8]) -> io::Result<()> {
        match self {
            Self::Stream(mut stream) => stream.write_all(contents),
            Self::Replace { mut draft, target } => {
                draft.as_file_mut().write_all(contents)?;
                // Some file systems report a full disk only here.
                draft.as_file().sync_all()?;
                draft.persist(target).map(drop).map_err(|failed| failed.error)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_abandoned_write_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("kept.txt");
        write_file(&path, "old").unwrap();
        drop(PendingFile::create(&path).unwrap());
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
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

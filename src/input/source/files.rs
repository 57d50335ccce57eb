//! Where input files are kept. Loading asks all its questions about files here.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;

#[derive(Debug, Clone, Default)]
pub enum FileSystem {
    #[default]
    Disk,
    /// Files by their absolute paths. Relative paths start from the root, and none leads to the disk.
    Memory(Rc<BTreeMap<PathBuf, Vec<u8>>>),
}

impl FileSystem {
    pub fn in_memory(files: impl IntoIterator<Item = (impl AsRef<Path>, impl Into<Vec<u8>>)>) -> Self {
        Self::Memory(Rc::new(files.into_iter().map(|(path, bytes)| (absolute(path.as_ref()), bytes.into())).collect()))
    }

    /// Fails with [`ErrorKind::FileTooLarge`] if the file has more than `limit` bytes.
    pub fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        match self {
            Self::Memory(files) => bytes.clone_from(files.get(&absolute(path)).ok_or(ErrorKind::NotFound)?),
            // Windows would report a folder as a matter of permissions.
            Self::Disk if path.is_dir() => return Err(ErrorKind::IsADirectory.into()),
            Self::Disk if path.metadata()?.len() > limit => return Err(ErrorKind::FileTooLarge.into()),
            // A pipe states no size, so what is read is bounded too.
            Self::Disk => _ = File::open(path)?.take(limit + 1).read_to_end(&mut bytes)?,
        }
        if bytes.len() as u64 > limit { Err(ErrorKind::FileTooLarge.into()) } else { Ok(bytes) }
    }

    /// The one spelling that every path to a file or a folder shares, if it exists.
    pub fn canonical(&self, path: &Path) -> Option<PathBuf> {
        let Self::Memory(files) = self else { return path.canonicalize().ok() };
        Some(absolute(path)).filter(|path| files.keys().any(|file| file.starts_with(path)))
    }

    pub fn is_file(&self, path: &Path) -> bool {
        if let Self::Memory(files) = self { files.contains_key(&absolute(path)) } else { path.is_file() }
    }

    /// Whether two paths lead to one file that exists.
    pub fn is_same_file(&self, first: &Path, second: &Path) -> bool {
        self.canonical(first).is_some_and(|first| Some(first) == self.canonical(second))
    }

    /// The paths of what is in a folder, each starting with `folder`.
    pub fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let Self::Memory(files) = self else {
            return folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()).collect();
        };
        let inside = files.keys().filter(|file| file.parent() == Some(&absolute(folder)));
        inside.filter_map(|file| Some(folder.join(file.file_name()?))).collect()
    }

    /// Where `path` leads if it is a symbolic link.
    pub fn follow_link(&self, path: &Path) -> PathBuf {
        if let Self::Disk = self { super::real_path(path) } else { path.to_owned() }
    }
}

/// The path from the root, with no `.` or `..` in it.
fn absolute(path: &Path) -> PathBuf {
    path.components().fold(PathBuf::from("/"), |so_far, part| match part {
        Component::Normal(name) => so_far.join(name),
        Component::ParentDir => so_far.parent().unwrap_or(&so_far).to_owned(),
        _ => so_far,
    })
}

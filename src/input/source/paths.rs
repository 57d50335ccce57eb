//! How one file names another.

use std::io;
use std::path::{self, Component, Path, PathBuf};

/// The path of `file` for a file in `folder` to name: relative where they share a folder, so that both can move.
pub fn path_from(folder: &Path, file: &Path) -> io::Result<String> {
    // On Windows the standard library would give a `\\?\` path, in which `/` parts no folders.
    let from = dunce::canonicalize(Path::new(".").join(folder))?;
    // Only the file's folder is resolved: a symbolic link's own name carries the extension.
    let to = dunce::canonicalize(path::absolute(file)?.with_file_name(""))?.join(file.file_name().unwrap_or_default());
    let shared = from.ancestors().find(|above| to.starts_with(above) && (above.parent().is_some() || *above == from));
    let path = match shared.map(|shared| shared.components().count()) {
        Some(depth) => {
            from.components().skip(depth).map(|_| Component::ParentDir).chain(to.components().skip(depth)).collect()
        }
        None => to,
    };
    let text = path.to_str().ok_or_else(|| io::Error::new(io::ErrorKind::InvalidInput, "the path is not Unicode"))?;
    Ok(text.replace(path::MAIN_SEPARATOR, "/"))
}

/// Where `path` leads if it is a symbolic link, whether or not a file is there yet.
pub fn real_path(path: &Path) -> PathBuf {
    let Ok(target) = path.read_link() else { return path.to_owned() };
    dunce::canonicalize(path).unwrap_or_else(|_| path.with_file_name("").join(target))
}

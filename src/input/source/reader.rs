//! The only place where input files are opened.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::diagnostic::{Diagnostic, Origin, Position};
use super::limits::{MAX_FILE_MIB, MAX_UNPACKED_MIB};

/// Something read from files, with what came to light on the way.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Loaded<T> {
    /// What was asked for.
    pub value: T,
    /// What is allowed but probably not meant.
    pub warnings: Vec<Diagnostic>,
    /// Every file that was read, in order.
    pub files: Vec<PathBuf>,
}

/// A decoded file, whose lines all end in `\n`.
#[derive(Debug, Clone)]
pub struct Source {
    pub path: PathBuf,
    pub text: String,
}

impl Source {
    pub fn origin(&self, line: usize, column: usize) -> Origin {
        Origin::Text(self.path.clone(), Position { line, column })
    }

    /// The lines without trailing spaces, each with its number.
    pub fn lines(&self) -> impl Iterator<Item = (usize, &str)> {
        (1..).zip(self.text.lines().map(str::trim_end))
    }

    pub fn line(&self, number: usize) -> &str {
        self.lines().find(|&(at, _)| at == number).map_or("", |(_, line)| line)
    }

    /// Finds a path that this file names. Backslashes separate folders on every system, so that files travel.
    pub fn resolve(&self, path: &str) -> PathBuf {
        self.path.parent().unwrap_or(Path::new("")).join(path.replace('\\', "/"))
    }
}

/// Reads the files of one job, and keeps their paths and the warnings about them.
#[derive(Debug, Default)]
pub struct Reader {
    files: Vec<PathBuf>,
    warnings: Vec<Diagnostic>,
}

impl Reader {
    /// Runs `job` with a new reader.
    pub fn load<T>(job: impl FnOnce(&mut Self) -> Result<T, Diagnostic>) -> Result<Loaded<T>, Diagnostic> {
        let mut reader = Self::default();
        let value = job(&mut reader)?;
        Ok(Loaded { value, warnings: reader.warnings, files: reader.files })
    }

    /// Reads UTF-8, or UTF-16 with a byte order mark.
    ///
    /// If the file cannot be opened the error has no origin, since only the caller knows who named it.
    pub fn read(&mut self, path: &Path) -> Result<Source, Diagnostic> {
        let (source, malformed) = decode(path, &self.at_most(path, MAX_FILE_MIB)?);
        let is_garbled = |c: char| c == '\0' || (malformed && c == char::REPLACEMENT_CHARACTER);
        let garbled = source.lines().find_map(|(number, line)| Some((number, line.chars().position(is_garbled)?)));
        match garbled {
            None => Ok(source),
            Some((line, offset)) => Err(Diagnostic::new("the file is not UTF-8 text")
                .at(source.origin(line, offset + 1))
                .help("save it with the encoding UTF-8")),
        }
    }

    /// Reads a large file of which only the ASCII matters, so that its names and comments may be in any encoding.
    pub fn read_loosely(&mut self, path: &Path) -> Result<Source, Diagnostic> {
        Ok(decode(path, &self.bytes(path)?).0)
    }

    /// Reads a file that is not text.
    pub fn bytes(&mut self, path: &Path) -> Result<Vec<u8>, Diagnostic> {
        self.at_most(path, MAX_UNPACKED_MIB)
    }

    fn at_most(&mut self, path: &Path, mib: u64) -> Result<Vec<u8>, Diagnostic> {
        let limit = mib << 20;
        let mut bytes = Vec::new();
        // A pipe states no size, so what is read is bounded too.
        let size = File::open(path).and_then(|file| match file.metadata()?.len() {
            size if size > limit => Ok(size),
            _ => file.take(limit + 1).read_to_end(&mut bytes).map(|size| size as u64),
        });
        if size.map_err(|error| unreadable(path, &error))? > limit {
            return Err(Diagnostic::new(format!("the file is larger than the limit of {mib} MiB"))
                .in_file(path)
                .help("check that this is the file you meant"));
        }
        self.files.push(path.to_owned());
        Ok(bytes)
    }

    /// Whether the file at `path` has been read, under any name.
    pub fn has_read(&self, path: &Path) -> bool {
        self.files.iter().any(|file| is_same_file(file, path))
    }

    pub fn warn(&mut self, warning: Diagnostic) {
        self.warnings.push(warning);
    }
}

/// Refuses `out`, the value of an option such as `--out`, if writing there would replace one of `inputs`.
pub fn check_not_input<'a>(
    option: &str,
    out: &Path,
    inputs: impl IntoIterator<Item = &'a PathBuf>,
) -> Result<(), Diagnostic> {
    let Some(input) = inputs.into_iter().find(|input| is_same_file(input, out)) else { return Ok(()) };
    Err(Diagnostic::new(format!("`{option}` would overwrite `{}`, which is an input", input.display()))
        .in_flag(format!("{option} {}", out.display()))
        .help("name another file"))
}

/// Whether two paths lead to one file that exists.
pub fn is_same_file(first: &Path, second: &Path) -> bool {
    matches!((first.canonicalize(), second.canonicalize()), (Ok(first), Ok(second)) if first == second)
}

/// The text, and whether any bytes had to be replaced.
fn decode(path: &Path, bytes: &[u8]) -> (Source, bool) {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    let text = if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.into_owned() };
    (Source { path: path.to_owned(), text }, malformed)
}

fn unreadable(path: &Path, error: &io::Error) -> Diagnostic {
    let shown = path.display();
    if path.is_dir() {
        Diagnostic::new(format!("`{shown}` is a folder")).help("name a file inside it")
    } else if error.kind() == io::ErrorKind::NotFound {
        Diagnostic::new(format!("there is no file `{shown}`"))
            .help("check the spelling; a path written in a file starts from that file's folder")
    } else {
        Diagnostic::new(format!("cannot read `{shown}`: {error}")).help("check the path and the file's permissions")
    }
}

//! The only place where input files are opened.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::diagnostic::{Diagnostic, Origin, Position};
use super::files::FileSystem;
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
    pub file_system: FileSystem,
    files: Vec<PathBuf>,
    warnings: Vec<Diagnostic>,
}

impl Reader {
    /// Runs `job` with a new reader of the disk.
    pub fn load<T>(job: impl FnOnce(&mut Self) -> Result<T, Diagnostic>) -> Result<Loaded<T>, Diagnostic> {
        Self::new(&FileSystem::Disk).run(job)
    }

    pub fn new(file_system: &FileSystem) -> Self {
        Self { file_system: file_system.clone(), ..Self::default() }
    }

    pub fn run<T>(mut self, job: impl FnOnce(&mut Self) -> Result<T, Diagnostic>) -> Result<Loaded<T>, Diagnostic> {
        let value = job(&mut self)?;
        Ok(Loaded { value, warnings: self.warnings, files: self.files })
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
        let bytes = self.file_system.read(path, mib << 20).map_err(|error| unreadable(path, &error, mib))?;
        self.files.push(path.to_owned());
        Ok(bytes)
    }

    /// Whether the file at `path` has been read, under any name.
    pub fn has_read(&self, path: &Path) -> bool {
        self.files.iter().any(|file| self.file_system.is_same_file(file, path))
    }

    pub fn warn(&mut self, warning: Diagnostic) {
        self.warnings.push(warning);
    }

    pub fn warn_all(&mut self, warnings: impl IntoIterator<Item = Diagnostic>) {
        self.warnings.extend(warnings);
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

/// Whether two paths lead to one file on the disk.
pub fn is_same_file(first: &Path, second: &Path) -> bool {
    FileSystem::Disk.is_same_file(first, second)
}

/// Whether a file's name ends in one of some extensions, in any letter case.
pub fn has_extension(path: &Path, wanted: &[&str]) -> bool {
    path.extension().is_some_and(|found| wanted.iter().any(|wanted| found.eq_ignore_ascii_case(wanted)))
}

/// The text, and whether any bytes had to be replaced.
fn decode(path: &Path, bytes: &[u8]) -> (Source, bool) {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    let text = if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.into_owned() };
    (Source { path: path.to_owned(), text }, malformed)
}

fn unreadable(path: &Path, error: &io::Error, mib: u64) -> Diagnostic {
    let shown = path.display();
    match error.kind() {
        ErrorKind::FileTooLarge => Diagnostic::new(format!("the file is larger than the limit of {mib} MiB"))
            .in_file(path)
            .help("check that this is the file you meant"),
        ErrorKind::IsADirectory => Diagnostic::new(format!("`{shown}` is a folder")).help("name a file inside it"),
        ErrorKind::NotFound => Diagnostic::new(format!("there is no file `{shown}`"))
            .help("check the spelling; a path written in a file starts from that file's folder"),
        _ => {
            Diagnostic::new(format!("cannot read `{shown}`: {error}")).help("check the path and the file's permissions")
        }
    }
}

//! The one form that errors and warnings about input take: what is wrong, where, and how to fix it.

use std::fmt;
use std::path::{Path, PathBuf};

/// An error or a warning. It prints as below, to follow the word `error: ` or `warning: `.
///
/// ```text
/// `sight.chase_radius` (14 m) is larger than `sight.detection_radius` (11 m)
///   --> configs/guards/sentry.yaml:4:17
/// help: lower the first or raise the second
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// What is wrong.
    pub message: String,
    /// Where the user wrote it.
    pub(crate) origin: Option<Origin>,
    /// How to put it right.
    pub help: Option<String>,
    /// Lines of a listing that the help refers to.
    pub details: Box<[String]>,
    /// Whether it is about a metric or a style that the registry lacks, and that another program may have.
    pub(crate) is_unregistered: bool,
}

/// Where a value came from.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Origin {
    File(PathBuf),
    /// A place in a file.
    Text(PathBuf, Position),
    /// A command-line flag with its value, such as `--set sight.fov=400`.
    Flag(String),
}

/// A place in a text, counted from 1 as editors do.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Position {
    pub line: usize,
    /// The character within the line.
    pub column: usize,
}

impl Diagnostic {
    /// A message with no place or fix yet.
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), origin: None, help: None, details: Box::default(), is_unregistered: false }
    }

    /// Says how to put it right.
    #[must_use]
    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// Lists what there is to choose from.
    #[must_use]
    pub(crate) fn details(self, lines: impl IntoIterator<Item = String>) -> Self {
        Self { details: lines.into_iter().collect(), ..self }
    }

    pub(crate) fn unregistered(self) -> Self {
        Self { is_unregistered: true, ..self }
    }

    /// Points at where the value came from.
    #[must_use]
    pub(crate) fn at(self, origin: Origin) -> Self {
        Self { origin: Some(origin), ..self }
    }

    /// Points at `origin`, unless it already points somewhere.
    #[must_use]
    pub(crate) fn or_at(self, origin: impl FnOnce() -> Origin) -> Self {
        Self { origin: self.origin.or_else(|| Some(origin())), ..self }
    }

    /// Points at a whole file.
    #[must_use]
    pub fn in_file(self, path: impl AsRef<Path>) -> Self {
        self.at(Origin::File(path.as_ref().to_owned()))
    }

    /// Points at a command-line flag.
    #[must_use]
    pub(crate) fn in_flag(self, flag: impl Into<String>) -> Self {
        self.at(Origin::Flag(flag.into()))
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", printable(&self.message))?;
        if let Some(origin) = &self.origin {
            write!(f, "\n  --> {}", printable(&origin.to_string()))?;
        }
        self.details.iter().try_for_each(|line| write!(f, "\n{}", printable(line)))?;
        if let Some(help) = &self.help {
            write!(f, "\nhelp: {}", printable(help))?;
        }
        Ok(())
    }
}

impl std::error::Error for Diagnostic {}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File(path) => write!(f, "{}", path.display()),
            Self::Text(path, Position { line, column }) => write!(f, "{}:{line}:{column}", path.display()),
            Self::Flag(flag) => f.write_str(flag),
        }
    }
}

/// Messages quote the user's text, whose control characters a terminal would act on rather than show.
fn printable(text: &str) -> String {
    text.chars().map(|c| if c.is_control() { c.escape_default().to_string() } else { c.to_string() }).collect()
}

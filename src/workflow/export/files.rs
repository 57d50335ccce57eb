//! The files of an export, before they are written, and the escapes that keep users' text from becoming code.

use std::fmt::Write;

#[derive(Debug, Clone)]
pub(super) struct ExportFile {
    /// Inside the export's folder, with `/` between the parts.
    pub path: String,
    pub text: String,
    pub ownership: Ownership,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Ownership {
    /// It belongs to one export.
    Own,
    /// It is the same for every profile, so exports in one folder share it.
    Shared,
}

impl ExportFile {
    pub fn own(path: impl Into<String>, text: impl Into<String>) -> Self {
        Self { path: path.into(), text: text.into(), ownership: Ownership::Own }
    }

    pub fn shared(path: impl Into<String>, text: impl Into<String>) -> Self {
        Self { path: path.into(), text: text.into(), ownership: Ownership::Shared }
    }
}

/// Source files that are exported as they stand, from a folder of `ports/`.
macro_rules! sources {
    ($folder:literal: $($path:literal),+ $(,)?) => {
        [$($crate::workflow::export::files::ExportFile::shared($path, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/ports/", $folder, "/", $path)))),+]
    };
}
pub(super) use sources;

/// Text for a comment or a line of prose, which it must not be able to end.
pub(super) fn one_line(text: &str) -> String {
    text.chars().fold(String::new(), |mut line, letter| {
        let _ = match letter.is_control() || matches!(letter, '\u{2028}' | '\u{2029}') {
            true => write!(line, "{}", letter.escape_default()),
            false => line.write_char(letter),
        };
        line
    })
}

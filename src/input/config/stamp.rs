//! Files that guardtune writes whole, and may replace only while nobody has edited them.

use std::path::Path;

use crate::input::source::Reader;
use crate::text::sha256;

const DIGITS: usize = 12;

/// Some text under a comment, which is `about` and then the text's digest.
pub fn stamped(about: &str, text: &str) -> String {
    format!("{about}{}\n{text}", &sha256(text)[..DIGITS])
}

/// Whether a file is as [`stamped`] gave it, whatever its line ends.
pub fn is_unedited(about: &str, path: &Path) -> bool {
    let text = Reader::default().read(path).map(|source| source.text).unwrap_or_default();
    let parts = text.strip_prefix(about).and_then(|rest| rest.split_once('\n'));
    parts.is_some_and(|(digest, rest)| *digest == sha256(rest)[..DIGITS])
}

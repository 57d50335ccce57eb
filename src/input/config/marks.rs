//! Which lines of an applied profile are guardtune's. Every other line is the user's.
//!
//! Each value of guardtune's has a mark in a comment, and a note at the end lists a hash of each such line. So a line that
//! was edited, or written to look like its neighbours, is the user's.

use std::collections::BTreeSet;
use std::path::Path;

use super::yaml::quoted;
use crate::input::source::Reader;
use crate::text::sha256;

const MARK: &str = " # tuned ";
/// Follows [`MARK`] for a gene whose tuned value is the one that it started with.
const KEPT: &str = "and kept at ";
const ABOUT: &str = "# guardtune: `tune --apply` rewrites the lines that it marked, and keeps your comments";
const MISSED: &str = "# guardtune: missed ";
/// The digest of the validation, the hash of the missed targets, and that of each marked line.
const RECORD: &str = "# guardtune: validated ";

/// What validation found, as an applied file records it.
#[derive(Debug, Clone, Default)]
pub struct AppliedVerdicts {
    /// Of the profile, and of all else that the verdicts depend on. It has no spaces.
    pub digest: String,
    /// A sentence for each target that was missed.
    pub missed: Vec<String>,
}

impl AppliedVerdicts {
    /// The record in the profile at `path`, if it has a whole one.
    pub fn read(path: &Path) -> Option<Self> {
        let text = Reader::default().read(path).ok()?.text;
        let missed = text.lines().filter_map(|line| line.trim_end().strip_prefix(MISSED));
        let (missed, mut record): (Vec<_>, _) = (missed.map(str::to_owned).collect(), record(&text));
        let digest = record.next()?.to_owned();
        (record.next()? == hash(&missed.concat())).then_some(Self { digest, missed })
    }
}

/// A value that guardtune writes.
pub struct Marked {
    /// With any quotes that it needs.
    pub key: String,
    /// What the profile would have without this line.
    pub from: String,
    pub value: String,
}

impl Marked {
    pub fn new(key: &str, from: String, value: String) -> Self {
        Self { key: quoted(key), from, value }
    }

    fn setting(&self) -> String {
        format!("{}: {}", self.key, self.value)
    }

    /// The mark ends in the value, so that a line whose value was edited no longer parses.
    fn line(&self) -> String {
        let change = match self.key.as_str() {
            "extends" => "from ".to_owned(),
            _ if self.from == self.value => KEPT.to_owned(),
            _ => format!("from {} to ", self.from),
        };
        format!("{} {MARK}{change}{}", self.setting(), self.value)
    }

    /// The value on a line with a mark, and what the user wrote after the mark.
    fn parse(line: &str) -> Option<(Self, &str)> {
        let (setting, mark) = line.trim_end().split_once(MARK)?;
        let file = setting.strip_prefix("extends: ").map(|file| ("extends", file));
        let (key, value) = file.or(setting.rsplit_once(": "))?;
        let value = value.trim();
        let (from, rest) = match mark.strip_prefix(KEPT) {
            Some(rest) => (value, rest),
            None if key == "extends" => ("", mark.strip_prefix("from ")?),
            None => mark.strip_prefix("from ")?.split_once(" to ")?,
        };
        Some((Self { key: key.to_owned(), from: from.to_owned(), value: value.to_owned() }, rest.strip_prefix(value)?))
    }
}

/// The text of a profile that may have been applied before.
pub struct MarkedText<'a> {
    text: &'a str,
    hashes: BTreeSet<&'a str>,
}

impl<'a> MarkedText<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, hashes: record(text).skip(2).collect() }
    }

    /// Guardtune's values, each with its line's number.
    pub fn values(&self) -> impl Iterator<Item = (usize, Marked)> {
        (1..).zip(self.text.lines()).filter_map(|(number, line)| Some((number, self.own(line)?.0)))
    }

    /// With guardtune's values blanked rather than removed, so that an error has the file's own line.
    pub fn users_part(&self) -> String {
        self.text.lines().flat_map(|line| [if self.own(line).is_some() { "" } else { line }, "\n"]).collect()
    }

    /// With `values` in the places of guardtune's earlier ones. Those that are new follow them, and then the notes.
    pub fn rewritten(&self, mut values: Vec<Marked>, validation: &AppliedVerdicts) -> String {
        let missed = validation.missed.iter().map(|target| target.replace(char::is_control, " ").trim_end().to_owned());
        let missed: Vec<String> = missed.collect();
        let hashes = [hash(&missed.concat())].into_iter().chain(values.iter().map(|value| hash(&value.setting())));
        let record = format!("{RECORD}{} {}", validation.digest, hashes.collect::<Vec<_>>().join(" "));

        let is_note = |line: &&str| [ABOUT, MISSED, RECORD].iter().any(|note| line.starts_with(note));
        let (mut lines, mut end) = (Vec::new(), None);
        for line in self.text.lines().filter(|line| !is_note(line)) {
            let Some((old, remark)) = self.own(line) else {
                lines.push(line.to_owned());
                continue;
            };
            match values.iter().position(|value| value.key == old.key) {
                Some(at) => lines.push(values.remove(at).line() + remark),
                None if remark.is_empty() => {}
                None => lines.push(format!("# {}", remark.trim_start_matches([' ', '#']))),
            }
            end = Some(lines.len());
        }
        let end = end.unwrap_or(lines.len());
        lines.splice(end..end, values.iter().map(Marked::line));
        lines.push(ABOUT.to_owned());
        lines.extend(missed.iter().map(|target| format!("{MISSED}{target}")).chain([record]));
        lines.into_iter().map(|line| line + "\n").collect()
    }

    fn own<'l>(&self, line: &'l str) -> Option<(Marked, &'l str)> {
        Marked::parse(line).filter(|(marked, _)| self.hashes.contains(&*hash(&marked.setting())))
    }
}

fn record(text: &str) -> impl Iterator<Item = &str> {
    text.lines().find_map(|line| line.strip_prefix(RECORD)).unwrap_or_default().split_whitespace()
}

fn hash(text: &str) -> String {
    sha256(text)[..4].to_owned()
}

//! Walking a document by what is expected in it, with errors that name the key and its line.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::str::FromStr;

use super::number::{parse_count, parse_number, parse_share};
use super::parse::{locate, parse, spellings};
use super::tree::{MapEntry, SourceMark, YamlNode, YamlValue};
use crate::brain::NameError;
use crate::input::source::{Diagnostic, Origin, Position, Source};

/// The newest `format:` that this version reads.
pub(super) const FORMAT: u64 = 1;
/// How much of a wrong value a message quotes, in characters.
const MAX_QUOTED: usize = 60;

/// A parsed YAML file.
pub struct Document {
    source: Source,
    /// The file that has laid values over this one, if any has.
    pub(super) overlay: Option<Source>,
    pub(super) root: YamlNode,
    /// Those of the file and of the overlay, found when a name first needs one.
    spellings: [OnceCell<BTreeMap<usize, String>>; 2],
}

impl Document {
    /// Checks `format:` before anything else, since a newer file may well hold keys that are unknown here.
    pub fn parse(source: Source) -> Result<Self, Diagnostic> {
        let document = Self { root: parse(&source)?, source, overlay: None, spellings: Default::default() };
        if let Some(field) = document.root().get("format") {
            let format = field.count::<u64>()?;
            if format != FORMAT {
                return Err(field
                    .error(format!("the file is in format {format}, and this guardtune reads format {FORMAT}"))
                    .help(if format > FORMAT { "install a newer guardtune" } else { "write `format: 1`" }));
            }
        }
        Ok(document)
    }

    /// A single value that is in no file, so that a flag's text can be read as a key's is.
    pub fn of_text(text: &str) -> Self {
        let root = YamlNode { mark: SourceMark::new(0), value: YamlValue::Scalar(text.to_owned()) };
        let source = Source { path: PathBuf::new(), text: String::new() };
        Self { root, source, overlay: None, spellings: Default::default() }
    }

    pub fn root(&self) -> Field<'_> {
        Field { document: self, node: &self.root, key_mark: self.root.mark, path: String::new() }
    }
}

/// A value in a document, and the way to it.
#[derive(Clone)]
pub struct Field<'a> {
    document: &'a Document,
    pub(super) node: &'a YamlNode,
    pub(super) key_mark: SourceMark,
    /// Such as `guards[0].route`; empty at the root.
    path: String,
}

/// Moving about.
impl<'a> Field<'a> {
    pub fn path(&self) -> &str {
        &self.path
    }

    pub fn is_empty(&self) -> bool {
        matches!(self.node.value, YamlValue::Empty)
    }

    pub fn is_map(&self) -> bool {
        matches!(self.node.value, YamlValue::Map(_))
    }

    /// The text of a single value. Use this to tell forms apart, since making an error parses the file again.
    pub fn as_text(&self) -> Option<&'a str> {
        if let YamlValue::Scalar(text) = &self.node.value { Some(text) } else { None }
    }

    /// The keys and their values. A heading with nothing under it has none.
    pub fn entries(&self) -> Result<Vec<(&'a str, Self)>, Diagnostic> {
        let entries = match &self.node.value {
            YamlValue::Map(entries) => entries.as_slice(),
            YamlValue::Empty => &[],
            _ => {
                return Err(self.expected("keys with values").help("write `key: value`, with a space after the colon"));
            }
        };
        Ok(entries.iter().map(|entry| (&*entry.key, self.entry(entry))).collect())
    }

    /// The items of a list. A heading with nothing under it has none.
    pub fn items(&self) -> Result<Vec<Self>, Diagnostic> {
        let items = match &self.node.value {
            YamlValue::List(items) => items.as_slice(),
            YamlValue::Empty => &[],
            _ => return Err(self.expected("a list").help("write `[a, b]`, or one item a line after `- `")),
        };
        Ok((0..).zip(items).map(|(i, node)| self.child(node, node.mark, format!("{}[{i}]", self.path))).collect())
    }

    /// The items of a list that may be written without brackets when it has only one.
    pub fn one_or_more(&self) -> Result<Vec<Self>, Diagnostic> {
        if matches!(self.node.value, YamlValue::Scalar(_)) { Ok(vec![self.clone()]) } else { self.items() }
    }

    pub fn get(&self, key: &str) -> Option<Self> {
        let YamlValue::Map(entries) = &self.node.value else { return None };
        entries.iter().find(|entry| entry.key == key).map(|entry| self.entry(entry))
    }

    /// The value under `key` or, for an error about a key that was left out, this one.
    pub fn towards(&self, key: &str) -> Self {
        self.get(key).unwrap_or_else(|| self.clone())
    }

    /// The item at `index`, or this value if there is none.
    pub fn towards_item(&self, index: usize) -> Self {
        self.items().ok().and_then(|items| items.into_iter().nth(index)).unwrap_or_else(|| self.clone())
    }

    /// As far as a dotted path of keys and list indices leads.
    pub fn along(&self, path: &str) -> Self {
        path.split('.').fold(self.clone(), |field, part| match part.parse() {
            Ok(index) if !field.is_map() => field.towards_item(index),
            _ => field.towards(part),
        })
    }

    fn entry(&self, entry: &'a MapEntry) -> Self {
        let dot = if self.path.is_empty() { "" } else { "." };
        self.child(&entry.node, entry.key_mark, format!("{}{dot}{}", self.path, entry.key))
    }

    /// Refuses a list or a set of keys with more than `most` entries.
    pub fn at_most(&self, most: usize) -> Result<&Self, Diagnostic> {
        let count = match &self.node.value {
            YamlValue::List(items) => items.len(),
            YamlValue::Map(entries) => entries.len(),
            _ => 0,
        };
        if count > most {
            return Err(self
                .error(format!("{} has {count} entries", self.subject()))
                .help(format!("keep at most {most}")));
        }
        Ok(self)
    }

    fn child(&self, node: &'a YamlNode, key_mark: SourceMark, path: String) -> Self {
        Self { document: self.document, node, key_mark, path }
    }

    pub(super) fn source_of(&self, mark: SourceMark) -> &'a Source {
        self.document.overlay.as_ref().filter(|_| mark.is_overlaid).unwrap_or(&self.document.source)
    }
}

/// Reading a record, which is a map with a fixed set of keys.
impl Field<'_> {
    /// This map, if it holds none but the `known` keys.
    pub fn record(&self, known: &[&str]) -> Result<Self, Diagnostic> {
        let unknown = self.entries()?.into_iter().find(|(key, _)| !known.contains(key));
        unknown.map_or_else(|| Ok(self.clone()), |(key, field)| Err(field.unknown_key(key, known)))
    }

    /// `example` is a value that the error can show.
    pub fn require(&self, key: &str, example: &str) -> Result<Self, Diagnostic> {
        let missing =
            || self.error(format!("{} has no `{key}`", self.subject())).help(format!("add `{key}: {example}`"));
        self.get(key).ok_or_else(missing)
    }

    /// The value of a key that this record's table requires.
    pub fn required(&self, key: &str) -> Self {
        self.get(key).expect("the table has checked for the key")
    }

    /// Reads a key that may be left out.
    pub fn read<T>(
        &self,
        key: &str,
        read: impl FnOnce(&Self) -> Result<T, Diagnostic>,
    ) -> Result<Option<T>, Diagnostic> {
        self.get(key).as_ref().map(read).transpose()
    }

    /// Reads each item of a list that may be left out.
    pub fn list<T>(&self, key: &str, read: impl FnMut(&Self) -> Result<T, Diagnostic>) -> Result<Vec<T>, Diagnostic> {
        self.read(key, Field::items)?.unwrap_or_default().iter().map(read).collect()
    }
}

/// Reading single values.
impl<'a> Field<'a> {
    pub fn text(&self) -> Result<&'a str, Diagnostic> {
        self.scalar("text")
    }

    /// A name of the user's own choosing.
    pub fn name(&self) -> Result<&'a str, Diagnostic> {
        match self.exact_name()?.trim() {
            name if name.is_empty() || name.contains(char::is_control) => {
                Err(self.expected("a name").help("write some text on one line"))
            }
            name => Ok(name),
        }
    }

    /// A name that may have been made as a key, and so is any text. `1.10`, `True` and `null` stay as they are written.
    pub fn exact_name(&self) -> Result<&'a str, Diagnostic> {
        let is_respelt = |text: &str| text.parse::<f64>().is_ok() || text.parse::<bool>().is_ok();
        if self.is_empty() || self.as_text().is_some_and(is_respelt) {
            let mark = self.node.mark;
            let all =
                self.document.spellings[usize::from(mark.is_overlaid)].get_or_init(|| spellings(self.source_of(mark)));
            if let Some(written) = all.get(&mark.rank).filter(|written| !["", "~"].contains(&written.as_str())) {
                return Ok(written);
            }
        }
        self.scalar("a name")
    }

    pub fn number(&self) -> Result<f64, Diagnostic> {
        self.parsed("a number", parse_number)
    }

    /// A number that may be written as a percentage.
    pub fn share(&self) -> Result<f64, Diagnostic> {
        self.parsed("a number", parse_share)
    }

    pub fn number_in(&self, limits: RangeInclusive<f64>) -> Result<f64, Diagnostic> {
        self.within(self.number()?, limits)
    }

    /// Checks what was read from this field.
    pub fn within<T: PartialOrd + Display>(&self, value: T, limits: RangeInclusive<T>) -> Result<T, Diagnostic> {
        if limits.contains(&value) {
            return Ok(value);
        }
        Err(self.impossible().help(format!("write a number from {} to {}", limits.start(), limits.end())))
    }

    pub fn count<T: TryFrom<u64>>(&self) -> Result<T, Diagnostic> {
        let count = self.parsed("a whole number", parse_count)?;
        count.try_into().map_err(|_| self.impossible().help("write a smaller number"))
    }

    pub fn count_in(&self, limits: RangeInclusive<u32>) -> Result<u32, Diagnostic> {
        let help = format!("write a whole number from {} to {}", limits.start(), limits.end());
        self.count().and_then(|count| self.within(count, limits)).map_err(|error| error.help(help))
    }

    pub fn switch(&self) -> Result<bool, Diagnostic> {
        match self.scalar("true or false")?.to_lowercase().as_str() {
            "true" | "yes" | "on" => Ok(true),
            "false" | "no" | "off" => Ok(false),
            _ => Err(self.impossible().help("write `true` or `false`")),
        }
    }

    /// One of the names of an enum, in any letter case.
    pub fn choice<T: FromStr<Err = NameError>>(&self) -> Result<T, Diagnostic> {
        self.found_by(str::parse)
    }

    /// One such name, or a list of them.
    pub fn choices<T: FromStr<Err = NameError>>(&self) -> Result<Vec<T>, Diagnostic> {
        self.one_or_more()?.iter().map(Field::choice).collect()
    }

    /// What `find` makes of this name.
    pub fn found_by<T>(&self, find: impl FnOnce(&str) -> Result<T, NameError>) -> Result<T, Diagnostic> {
        find(self.scalar("a name")?.trim()).map_err(|error| self.misnamed(error))
    }

    /// The path that this value names, starting from its own file's folder.
    pub fn file_path(&self) -> Result<PathBuf, Diagnostic> {
        let text = self.scalar("a file's path")?;
        if text.trim().is_empty() || text.contains(char::is_control) {
            return Err(self.expected("a file's path").help("write the path without quotes, with `/` between folders"));
        }
        Ok(self.source_of(self.node.mark).resolve(text))
    }

    /// Reads the file that this value names, and points here if it cannot be opened.
    pub fn open<T>(&self, read: impl FnOnce(PathBuf) -> Result<T, Diagnostic>) -> Result<T, Diagnostic> {
        read(self.file_path()?).map_err(|error| if error.origin.is_none() { error.at(self.origin()) } else { error })
    }

    fn scalar(&self, wanted: &str) -> Result<&'a str, Diagnostic> {
        match &self.node.value {
            YamlValue::Scalar(text) => Ok(text),
            YamlValue::Empty => Err(self.expected(wanted).help("write a value after the colon, or remove the key")),
            _ => Err(self.expected(wanted).help("write a single value, with no brackets")),
        }
    }

    pub(super) fn parsed<T>(&self, wanted: &str, parse: fn(&str) -> Result<T, String>) -> Result<T, Diagnostic> {
        parse(self.scalar(wanted)?).map_err(|help| self.expected(wanted).help(help))
    }
}

/// Pointing at the text. Each of these parses the file again.
impl Field<'_> {
    pub fn origin(&self) -> Origin {
        let mark = if self.is_empty() { self.key_mark } else { self.node.mark };
        locate(self.source_of(mark), mark)
    }

    /// Where a character of a `|` block is, by its row and column from 0.
    pub fn origin_in_block(&self, row: usize, column: usize) -> Origin {
        let source = self.source_of(self.node.mark);
        match self.origin() {
            Origin::Text(_, Position { line, .. }) if source.line(line).contains('|') => {
                let mut rows = source.lines().skip(line).map(|(_, text)| text);
                let first = rows.find(|text| !text.is_empty()).unwrap_or_default();
                let indent = first.len() - first.trim_start().len();
                source.origin(line + 1 + row, indent + column + 1)
            }
            elsewhere => elsewhere,
        }
    }

    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(message).at(self.origin())
    }

    pub fn key_origin(&self) -> Origin {
        locate(self.source_of(self.key_mark), self.key_mark)
    }

    pub fn misnamed(&self, error: NameError) -> Diagnostic {
        self.error(error.message).help(error.help)
    }

    pub fn unknown_key(&self, key: &str, known: &[&str]) -> Diagnostic {
        let help = if key.contains(':') {
            "put a space after the colon".into()
        } else {
            NameError::unknown("key", key, known.iter().copied()).help
        };
        Diagnostic::new(format!("unknown key `{}`", self.path)).at(self.key_origin()).help(help)
    }

    pub fn expected(&self, wanted: &str) -> Diagnostic {
        self.error(format!("{} should be {wanted}, but is {}", self.subject(), self.found()))
    }

    fn impossible(&self) -> Diagnostic {
        self.error(format!("{} cannot be {}", self.subject(), self.found()))
    }

    fn subject(&self) -> String {
        if self.path.is_empty() { "the file".into() } else { format!("`{}`", self.path) }
    }

    fn found(&self) -> String {
        match &self.node.value {
            YamlValue::Empty => "empty".into(),
            YamlValue::Scalar(text) => match text.char_indices().nth(MAX_QUOTED) {
                Some((end, _)) => format!("`{}...`", &text[..end]),
                None => format!("`{text}`"),
            },
            YamlValue::List(items) => format!("a list of {}", items.len()),
            YamlValue::Map(_) => "a set of keys".into(),
        }
    }
}

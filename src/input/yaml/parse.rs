//! Text to tree: the only file that uses `serde_yaml`.
//!
//! That crate tells a position only in an error. So every node gets a [`SourceMark`], and [`locate`] reads the text
//! again and fails on purpose at that node. Clean files never pay for this.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, EnumAccess, MapAccess, SeqAccess, Visitor};

use super::bulk::{MAX_ITEMS, MAX_LINE, MAX_NODES, MAX_TEXT_BYTES, check_bulk, too_deep, too_large};
use super::number::COMMA_HELP;
use super::tree::{MapEntry, SourceMark, YamlNode, YamlValue};
use crate::input::source::{Diagnostic, MAX_NESTING, Origin, Source};

const MERGE_KEY: &str = "<<";

pub fn parse(source: &Source) -> Result<YamlNode, Diagnostic> {
    check_bulk(source)?;
    let mut builder = Builder::default();
    let documents = builder.documents(source).map_err(|error| match builder.refusal.take() {
        Some((mark, refusal)) => refusal.at(locate(source, mark)),
        // The parser has limits of its own on nesting and on aliases. Only the second fails with no location.
        None if builder.depth > MAX_NESTING => too_deep().at(origin(source, Some(&error))),
        None if error.location().is_none() => too_large().in_file(&source.path),
        None => syntax_error(source, &error),
    })?;
    let mut filled = documents.into_iter().filter(|node| !matches!(node.value, YamlValue::Empty));
    match (filled.next(), filled.next()) {
        (first, None) => Ok(first.unwrap_or(YamlNode { mark: SourceMark::new(0), value: YamlValue::Empty })),
        (_, Some(second)) => Err(Diagnostic::new("a second YAML document starts here")
            .at(locate(source, second.mark))
            .help("remove the `---` line above it, or move the rest to a file of its own")),
    }
}

pub fn locate(source: &Source, mark: SourceMark) -> Origin {
    let mut builder = Builder { stop_at: Some(SourceMark::new(mark.rank)), ..Builder::default() };
    origin(source, builder.documents(source).err().as_ref())
}

/// The text, as it was written, of each value that YAML takes for a number, a switch or nothing, by its mark's rank.
///
/// `serde_yaml` gives that only when asked for text, which fails on a list. So one pass finds those values for another.
pub fn spellings(source: &Source) -> BTreeMap<usize, String> {
    let mut finder = Builder::default();
    let _ = finder.documents(source);
    let mut speller = Builder { to_spell: finder.not_text, ..Builder::default() };
    let _ = speller.documents(source);
    speller.spellings
}

fn origin(source: &Source, error: Option<&serde_yaml::Error>) -> Origin {
    match error.and_then(serde_yaml::Error::location) {
        Some(location) => source.origin(location.line(), location.column()),
        None => Origin::File(source.path.clone()),
    }
}

/// Names the likely cause where the scanner's own words would not.
fn syntax_error(source: &Source, error: &serde_yaml::Error) -> Diagnostic {
    let line = error.location().map_or("", |location| source.line(location.line()));
    let invalid = Diagnostic::new(format!("this is not valid YAML: {error}"));
    let diagnostic = if line.chars().take_while(|c| c.is_whitespace()).any(|c| c == '\t') {
        Diagnostic::new("this line is indented with a tab").help("YAML is indented with spaces only")
    } else if line.starts_with("```") {
        Diagnostic::new("this line is a Markdown fence").help("remove the lines of backticks around the YAML")
    } else if let Some(origin) = odd_space(source) {
        let help = "text copied from a web page often has one; type a plain space instead";
        return Diagnostic::new("this is a no-break or other special space").at(origin).help(help);
    } else if line.contains('\\') {
        invalid.help("a backslash between double quotes is an escape; use `/` or single quotes")
    } else {
        invalid.help("check the indentation, the space after each colon, and that brackets and quotes are closed")
    };
    diagnostic.at(origin(source, Some(error)))
}

/// The first character outside comments that looks like a space and is none to YAML.
fn odd_space(source: &Source) -> Option<Origin> {
    source.lines().find_map(|(number, line)| {
        let offset = line.chars().take_while(|&c| c != '#').position(|c| c.is_whitespace() && !c.is_ascii())?;
        Some(source.origin(number, offset + 1))
    })
}

#[derive(Default)]
struct Builder {
    nodes: usize,
    text_bytes: usize,
    /// The lists and maps that are open. An error leaves it as it was there.
    depth: usize,
    stop_at: Option<SourceMark>,
    /// Our own reason for failing, which serde's errors could carry only as flat text.
    refusal: Option<(SourceMark, Diagnostic)>,
    /// The ranks of the single values that were not text, in order.
    not_text: Vec<usize>,
    /// The ranks of those to read as text anyway, in order, and what they were.
    to_spell: Vec<usize>,
    spellings: BTreeMap<usize, String>,
}

impl Builder {
    fn documents(&mut self, source: &Source) -> Result<Vec<YamlNode>, serde_yaml::Error> {
        serde_yaml::Deserializer::from_str(&source.text).map(|document| self.deserialize(document)).collect()
    }

    fn next_mark<E: de::Error>(&mut self, text_bytes: usize) -> Result<SourceMark, E> {
        let mark = SourceMark::new(self.nodes);
        self.nodes += 1;
        self.text_bytes += text_bytes;
        if self.stop_at == Some(mark) {
            return Err(E::custom("found"));
        }
        if self.nodes > MAX_NODES || self.text_bytes > MAX_TEXT_BYTES {
            return Err(self.refuse(mark, too_large()));
        }
        Ok(mark)
    }

    fn refuse<E: de::Error>(&mut self, mark: SourceMark, refusal: Diagnostic) -> E {
        self.refusal = Some((mark, refusal));
        E::custom("refused")
    }

    fn not_text<E: de::Error>(&mut self, text: String) -> Result<YamlNode, E> {
        self.not_text.push(self.nodes);
        self.visit_str(&text)
    }

    fn text_mark<E: de::Error>(&mut self, text: &str) -> Result<SourceMark, E> {
        let mark = self.next_mark(text.len())?;
        if text.lines().any(|line| line.len() > MAX_LINE) {
            let refusal = Diagnostic::new(format!("this has more than {MAX_LINE} characters on one line"));
            return Err(self.refuse(mark, refusal.help("shorten it, or check that its quotes are closed")));
        }
        Ok(mark)
    }

    fn check_count<E: de::Error>(&mut self, mark: SourceMark, count: usize) -> Result<(), E> {
        let refusal = || Diagnostic::new(format!("this has more than {MAX_ITEMS} entries")).help("keep fewer");
        if count > MAX_ITEMS { Err(self.refuse(mark, refusal())) } else { Ok(()) }
    }
}

impl<'de> DeserializeSeed<'de> for &mut Builder {
    type Value = YamlNode;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<YamlNode, D::Error> {
        if self.to_spell.binary_search(&self.nodes).is_err() {
            return deserializer.deserialize_any(self);
        }
        let (text, mark) = LiteralKey(self).deserialize(deserializer)?;
        self.spellings.insert(mark.rank, text.clone());
        Ok(YamlNode { mark, value: YamlValue::Scalar(text) })
    }
}

macro_rules! visit_scalars {
    ($($method:ident: $type:ty),*) => {$(
        fn $method<E: de::Error>(self, value: $type) -> Result<YamlNode, E> {
            self.not_text(value.to_string())
        }
    )*};
}

impl<'de> Visitor<'de> for &mut Builder {
    type Value = YamlNode;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value")
    }

    visit_scalars!(visit_bool: bool, visit_i64: i64, visit_u64: u64);
    visit_scalars!(visit_i128: i128, visit_u128: u128);

    fn visit_str<E: de::Error>(self, value: &str) -> Result<YamlNode, E> {
        Ok(YamlNode { mark: self.text_mark(value)?, value: YamlValue::Scalar(value.to_owned()) })
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<YamlNode, E> {
        self.not_text(format!("{value:?}"))
    }

    fn visit_unit<E: de::Error>(self) -> Result<YamlNode, E> {
        self.not_text.push(self.nodes);
        Ok(YamlNode { mark: self.next_mark(0)?, value: YamlValue::Empty })
    }

    fn visit_none<E: de::Error>(self) -> Result<YamlNode, E> {
        self.visit_unit()
    }

    fn visit_enum<A: EnumAccess<'de>>(self, _: A) -> Result<YamlNode, A::Error> {
        let mark = self.next_mark(0)?;
        let refusal = Diagnostic::new("YAML tags are not supported");
        Err(self.refuse(mark, refusal.help("remove the word that starts with `!`, or put the value in quotes")))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut access: A) -> Result<YamlNode, A::Error> {
        let mark = self.next_mark(0)?;
        let mut items = Vec::new();
        self.depth += 1;
        while let Some(item) = access.next_element_seed(&mut *self)? {
            items.push(item);
            self.check_count(mark, items.len())?;
        }
        self.depth -= 1;
        Ok(YamlNode { mark, value: YamlValue::List(items) })
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<YamlNode, A::Error> {
        let mark = self.next_mark(0)?;
        let mut entries = Vec::new();
        self.depth += 1;
        while let Some((key, key_mark)) = access.next_key_seed(LiteralKey(self))? {
            entries.push(MapEntry { key, key_mark, node: access.next_value_seed(&mut *self)? });
            self.check_count(mark, entries.len())?;
        }
        self.depth -= 1;
        check_keys(self, &entries)?;
        Ok(YamlNode { mark, value: YamlValue::Map(merge(self, entries)?) })
    }
}

/// Reads a key exactly as written, even one that looks like a number or `null`.
struct LiteralKey<'a>(&'a mut Builder);

impl<'de> DeserializeSeed<'de> for LiteralKey<'_> {
    type Value = (String, SourceMark);

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        deserializer.deserialize_str(self)
    }
}

impl Visitor<'_> for LiteralKey<'_> {
    type Value = (String, SourceMark);

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a name")
    }

    fn visit_str<E: de::Error>(self, key: &str) -> Result<Self::Value, E> {
        Ok((key.to_owned(), self.0.text_mark(key)?))
    }
}

fn check_keys<E: de::Error>(builder: &mut Builder, entries: &[MapEntry]) -> Result<(), E> {
    // YAML reads `{gain: 1,5}` as a gain of 1 followed by a key `5` with no value.
    for (number, rest) in entries.iter().zip(entries.iter().skip(1)) {
        if let (YamlValue::Scalar(whole), YamlValue::Empty) = (&number.node.value, &rest.node.value)
            && rest.key.starts_with(|c: char| c.is_ascii_digit())
        {
            let message = format!("`{}` has a comma in its number, `{whole},{}`", number.key, rest.key);
            return Err(builder.refuse(number.node.mark, Diagnostic::new(message).help(COMMA_HELP)));
        }
    }
    let mut seen = BTreeSet::new();
    match entries.iter().find(|entry| !seen.insert(&entry.key)) {
        None => Ok(()),
        Some(MapEntry { key, key_mark, .. }) => {
            Err(builder
                .refuse(*key_mark, Diagnostic::new(format!("`{key}` is given twice")).help("keep one of the two")))
        }
    }
}

/// Puts what `<<` names in its place. A map's own keys win, then those merged first.
fn merge<E: de::Error>(builder: &mut Builder, entries: Vec<MapEntry>) -> Result<Vec<MapEntry>, E> {
    let mut taken: BTreeSet<String> = entries.iter().map(|entry| entry.key.clone()).collect();
    let mut merged = Vec::new();
    for entry in entries {
        if entry.key != MERGE_KEY {
            merged.push(entry);
            continue;
        }
        let sources = match entry.node.value {
            YamlValue::List(sources) => sources,
            _ => vec![entry.node],
        };
        for source in sources {
            let YamlValue::Map(offered) = source.value else {
                let refusal = Diagnostic::new("`<<` can merge only keys with values");
                let help = "write `<<: *name`, where `&name` marks a set of keys";
                return Err(builder.refuse(entry.key_mark, refusal.help(help)));
            };
            merged.extend(offered.into_iter().filter(|entry| taken.insert(entry.key.clone())));
        }
    }
    Ok(merged)
}

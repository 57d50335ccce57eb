//! An XML element or a JSON object.

use std::borrow::Cow;
use std::fmt;
use std::ops::RangeInclusive;
use std::rc::Rc;

use serde::de::{self, Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use crate::input::source::{Diagnostic, Origin, Source};

pub const RESAVE: &str = "open the file in its editor and save it again";
/// Elements and attributes in one XML file, or objects in one JSON file.
pub const MAX_NODES: usize = 1_000_000;
/// Attributes or keys of one of them.
pub const MAX_KEYS: usize = 1000;
/// No length, position or angle in a map is larger, so sums and products of them stay finite.
const MAX_NUMBER: f64 = 1e9;

#[derive(Clone)]
pub struct MarkupNode<'a> {
    pub source: &'a Source,
    /// Where it begins, in bytes.
    pub at: usize,
    pub(super) body: Rc<Body<'a>>,
}

pub(super) enum Body<'a> {
    Xml(Element<'a>),
    /// Values are parsed when asked for, since most of a large project is never needed.
    Json(Vec<(String, &'a RawValue)>),
}

#[derive(Default)]
pub(super) struct Element<'a> {
    pub tag: Box<str>,
    pub attributes: Vec<(Box<str>, Box<str>)>,
    pub children: Vec<MarkupNode<'a>>,
    pub content: String,
}

/// The line and column of a byte.
pub fn origin_at(source: &Source, at: usize) -> Origin {
    let before = &source.text.as_bytes()[..at.min(source.text.len())];
    let line = before.iter().rposition(|&byte| byte == b'\n').map_or(before, |end| &before[end + 1..]);
    let lines = before.iter().filter(|&&byte| byte == b'\n').count();
    source.origin(lines + 1, String::from_utf8_lossy(line).chars().count() + 1)
}

impl<'a> MarkupNode<'a> {
    pub(super) fn object(source: &'a Source, raw: &'a RawValue) -> Result<Self, Diagnostic> {
        let at = raw.get().as_ptr().addr() - source.text.as_ptr().addr();
        match serde_json::from_str(raw.get()) {
            Ok(Entries(entries)) => Ok(Self { source, at, body: Rc::new(Body::Json(entries)) }),
            Err(error) => {
                let cause = error.to_string();
                let cause = cause.split(" at line").next().unwrap_or_default();
                Err(Diagnostic::new(format!("cannot read this value: {cause}")).at(origin_at(source, at)).help(RESAVE))
            }
        }
    }

    /// An element's name; `None` in JSON.
    pub fn tag(&self) -> Option<&str> {
        if let Body::Xml(element) = &*self.body { Some(&element.tag) } else { None }
    }

    /// The text between an element's tags.
    pub fn content(&self) -> &str {
        if let Body::Xml(element) = &*self.body { &element.content } else { "" }
    }

    /// An attribute, or the value under a key: a string's text, and the JSON of anything else but `null`.
    pub fn text(&self, key: &str) -> Option<Cow<'_, str>> {
        match &*self.body {
            Body::Xml(element) => {
                element.attributes.iter().find(|(name, _)| &**name == key).map(|(_, v)| (&**v).into())
            }
            Body::Json(_) => {
                let json = self.raw(key)?.get();
                Some(if json.starts_with('"') {
                    serde_json::from_str::<String>(json).ok()?.into()
                } else {
                    json.into()
                })
            }
        }
    }

    /// Like [`Self::text`], but empty if there is none.
    pub fn string(&self, key: &str) -> String {
        self.text(key).unwrap_or_default().into_owned()
    }

    pub fn number(&self, key: &str) -> Result<Option<f64>, Diagnostic> {
        self.text(key).map(|text| self.parsed(key, &text)).transpose()
    }

    /// Reads `text`, which is part of the value of `key`, as a number.
    pub fn parsed(&self, key: &str, text: &str) -> Result<f64, Diagnostic> {
        let number = text.trim().parse().ok().filter(|number: &f64| number.abs() <= MAX_NUMBER);
        number.ok_or_else(|| self.impossible(key, text, "a number of at most a billion, with a point for decimals"))
    }

    pub fn whole(&self, key: &str, limits: RangeInclusive<i64>) -> Result<Option<i64>, Diagnostic> {
        let Some(text) = self.text(key) else { return Ok(None) };
        let number = text.trim().parse().ok().filter(|number: &f64| number.fract() == 0.0).map(|number| number as i64);
        let wanted = || format!("a whole number from {} to {}", limits.start(), limits.end());
        number.filter(|number| limits.contains(number)).map(Some).ok_or_else(|| self.impossible(key, &text, &wanted()))
    }

    pub fn require(&self, key: &str, limits: RangeInclusive<i64>) -> Result<i64, Diagnostic> {
        self.whole(key, limits)?.ok_or_else(|| self.error(format!("`{key}` is missing here")))
    }

    /// Two numbers that are 0 when left out.
    pub fn pair(&self, x: &str, y: &str) -> Result<glam::DVec2, Diagnostic> {
        Ok(glam::DVec2::new(self.number(x)?.unwrap_or(0.0), self.number(y)?.unwrap_or(0.0)))
    }

    /// The first `most` whole numbers in `text`, which is this node's list of them with commas between.
    pub fn numbers_in(&self, text: &str, most: usize) -> Result<Vec<u32>, Diagnostic> {
        let list = text.trim().trim_matches(['[', ']']).trim();
        let number = |(index, item): (usize, &str)| {
            item.trim().parse().map_err(|_| {
                self.error(format!(
                    "item {} of this layer's data is `{:.40}`, which is not a tile",
                    index + 1,
                    item.trim()
                ))
            })
        };
        list.split_terminator(',').take(most).enumerate().map(number).collect()
    }

    /// The items of a JSON list of plain values, as text, with `None` for each `null`.
    pub fn items(&self, key: &str) -> Result<Vec<Option<String>>, Diagnostic> {
        let text = |raw: &RawValue| serde_json::from_str(raw.get()).unwrap_or_else(|_| raw.get().to_owned());
        Ok(self.list(key, MAX_KEYS * 10)?.into_iter().map(|item| item.map(text)).collect())
    }

    /// The JSON object or list of objects under a key, with `None` for each `null` in the list.
    pub fn slots(&self, key: &str) -> Result<Vec<Option<Self>>, Diagnostic> {
        let object = |item: Option<_>| item.map(|raw| Self::object(self.source, raw)).transpose();
        self.list(key, MAX_NODES)?.into_iter().map(object).collect()
    }

    /// The elements with a tag, or the object or list of objects under a key.
    pub fn children(&self, key: &str) -> Result<Vec<Self>, Diagnostic> {
        match &*self.body {
            Body::Xml(_) => Ok(self.elements().iter().filter(|child| child.tag() == Some(key)).cloned().collect()),
            Body::Json(_) => Ok(self.slots(key)?.into_iter().flatten().collect()),
        }
    }

    pub fn child(&self, key: &str) -> Result<Option<Self>, Diagnostic> {
        Ok(self.children(key)?.into_iter().next())
    }

    /// Children that XML knows by a tag and JSON by another key.
    pub fn each(&self, tag: &str, key: &str) -> Result<Vec<Self>, Diagnostic> {
        self.children(if self.tag().is_some() { tag } else { key })
    }

    /// Like [`Self::each`], but refuses more than `most` before any is read.
    pub fn each_up_to(&self, tag: &str, key: &str, most: usize) -> Result<Vec<Self>, Diagnostic> {
        if self.list(key, MAX_NODES)?.len() + self.elements().iter().filter(|child| child.tag() == Some(tag)).count()
            > most
        {
            let message = format!("there are more than the limit of {most} `{key}` here");
            return Err(self.error(message).help("split the map into smaller ones"));
        }
        self.each(tag, key)
    }

    /// Every element inside this one.
    pub fn elements(&self) -> &[Self] {
        if let Body::Xml(element) = &*self.body { &element.children } else { &[] }
    }

    /// The keys of a JSON object.
    pub fn keys(&self) -> Vec<&str> {
        if let Body::Json(entries) = &*self.body { entries.iter().map(|(key, _)| &**key).collect() } else { Vec::new() }
    }

    /// Whether the value under a key is a JSON object.
    pub fn holds_object(&self, key: &str) -> bool {
        self.raw(key).is_some_and(|raw| raw.get().starts_with('{'))
    }

    /// Whether the value under a key is a JSON list.
    pub fn holds_list(&self, key: &str) -> bool {
        self.raw(key).is_some_and(|raw| raw.get().starts_with('['))
    }

    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(message).at(self.origin()).help(RESAVE)
    }

    pub fn origin(&self) -> Origin {
        origin_at(self.source, self.at)
    }

    fn impossible(&self, key: &str, text: &str, wanted: &str) -> Diagnostic {
        self.error(format!("`{key}` cannot be `{text:.40}`")).help(format!("it must be {wanted}"))
    }

    fn raw(&self, key: &str) -> Option<&'a RawValue> {
        let Body::Json(entries) = &*self.body else { return None };
        entries.iter().find(|(name, _)| name == key).map(|&(_, raw)| raw).filter(|raw| raw.get() != "null")
    }

    fn list(&self, key: &str, most: usize) -> Result<Vec<Option<&'a RawValue>>, Diagnostic> {
        match self.raw(key) {
            Some(raw) if raw.get().starts_with('[') => serde_json::Deserializer::from_str(raw.get())
                .deserialize_seq(BoundedList { most })
                .map_err(|_| self.error(format!("`{key}` has more than the limit of {most} items"))),
            other => Ok(other.into_iter().map(Some).collect()),
        }
    }
}

struct Entries<'a>(Vec<(String, &'a RawValue)>);

impl<'a> Deserialize<'a> for Entries<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'a> Visitor<'a> for Entries<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("keys and values in `{}`")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(entry) = map.next_entry()? {
            if self.0.len() == MAX_KEYS {
                return Err(de::Error::custom(format!("it has more than the limit of {MAX_KEYS} keys")));
            }
            self.0.push(entry);
        }
        self.0.sort_by(|first, second| first.0.cmp(&second.0));
        match self.0.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            Some(pair) => Err(de::Error::custom(format!("it has the key `{}` twice", pair[0].0))),
            None => Ok(self),
        }
    }
}

struct BoundedList {
    most: usize,
}

impl<'a> Visitor<'a> for BoundedList {
    type Value = Vec<Option<&'a RawValue>>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = list.next_element::<Option<&RawValue>>()? {
            if items.len() == self.most {
                return Err(de::Error::custom("too long"));
            }
            items.push(item);
        }
        Ok(items)
    }
}

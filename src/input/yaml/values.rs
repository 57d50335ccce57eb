//! The kinds of value that a key can have. Each has a JSON Schema that allows all the spellings that [`Field`] reads.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use serde::Serialize;
use serde_json::{Value, json};

use super::field::{FORMAT, Field};
use super::number::parse_number;
use super::write::to_value;
use crate::brain::NameError;
use crate::input::source::Diagnostic;

const DIGITS: &str = r"^\s*[-+]?[0-9_.]+([eE][-+]?[0-9]+)?\s*";

type ReadValue<T> = Box<dyn Fn(&Field) -> Result<T, Diagnostic> + Send + Sync>;

/// How a `T` is read, and its schema. A value that only its loader can read has just the schema.
pub(crate) struct ValueSpec<T> {
    pub schema: Value,
    read: ReadValue<T>,
}

impl<T: 'static> ValueSpec<T> {
    pub fn new(
        schema: impl Into<Value>,
        read: impl Fn(&Field) -> Result<T, Diagnostic> + Send + Sync + 'static,
    ) -> Self {
        Self { schema: schema.into(), read: Box::new(read) }
    }

    pub fn read(&self, field: &Field) -> Result<T, Diagnostic> {
        (self.read)(field)
    }

    pub fn map<U: 'static>(self, convert: fn(T) -> U) -> ValueSpec<U> {
        ValueSpec::new(self.schema, move |field| (self.read)(field).map(convert))
    }

    /// States limits that are checked after reading, since flags, maps and programs can also give the value.
    ///
    /// In a schema they hold only for what YAML itself takes for a number, so not for `150_000`.
    pub fn limits<L: Serialize>(self, limits: RangeInclusive<L>) -> Self {
        let schema = with(with(self.schema, "minimum", to_value(limits.start())), "maximum", to_value(limits.end()));
        Self { schema, ..self }
    }

    /// States what leaving the key out comes to.
    pub fn by_default(self, value: impl Into<Value>) -> Self {
        Self { schema: with(self.schema, "default", value), ..self }
    }
}

impl<T> From<ValueSpec<T>> for Value {
    fn from(values: ValueSpec<T>) -> Self {
        values.schema
    }
}

pub fn number() -> ValueSpec<f64> {
    ValueSpec::new(json!({"type": ["number", "string"], "pattern": format!("{DIGITS}$")}), |field| field.number())
}

pub fn number_in(limits: RangeInclusive<f64>) -> ValueSpec<f64> {
    ValueSpec::new(number().limits(limits.clone()), move |field| field.number_in(limits.clone()))
}

/// A number that may end in `%`.
pub fn share() -> ValueSpec<f64> {
    ValueSpec::new(with(number(), "pattern", format!(r"{DIGITS}%?\s*$")), |field| field.share())
}

pub fn share_in(limits: RangeInclusive<f64>) -> ValueSpec<f64> {
    ValueSpec::new(share().limits(limits.clone()), move |field| field.within(field.share()?, limits.clone()))
}

/// A number out of 100, with or without its `%`.
pub fn percent() -> ValueSpec<f64> {
    let parse = |text: &str| parse_number(text.trim().strip_suffix('%').unwrap_or(text));
    ValueSpec::new(share(), move |field| field.parsed("a number", parse)).limits(0.0..=100.0)
}

pub fn count<T: TryFrom<u64> + 'static>() -> ValueSpec<T> {
    ValueSpec::new(with(number(), "type", json!(["integer", "string"])), |field| field.count()).limits(0..=u64::MAX)
}

pub fn count_in<T: TryFrom<u64> + 'static>(limits: RangeInclusive<u32>) -> ValueSpec<T> {
    ValueSpec::new(count::<T>().limits(limits.clone()), move |field| field.count_in(limits.clone()).and(field.count()))
}

/// The value of `format`, which is checked as a file is parsed.
pub fn file_format() -> ValueSpec<u64> {
    count().limits(1..=FORMAT).by_default(FORMAT)
}

/// Text may look like a number or a switch.
pub fn text() -> Value {
    json!({"type": ["string", "number", "boolean"]})
}

/// A name of the user's own choosing.
pub fn name() -> ValueSpec<String> {
    ValueSpec::new(text(), |field| field.name().map(str::to_owned))
}

/// See [`Field::exact_name`].
pub fn exact_name() -> ValueSpec<String> {
    ValueSpec::new(text(), |field| field.exact_name().map(str::to_owned))
}

pub fn switch() -> ValueSpec<bool> {
    let words = any_case(&["true", "false", "yes", "no", "on", "off"]);
    ValueSpec::new(either(json!({"type": "boolean"}), words), |field| field.switch())
}

/// One of `all` the variants of an enum.
pub fn choice<T: Display + FromStr<Err = NameError> + 'static>(all: &[T]) -> ValueSpec<T> {
    ValueSpec::new(word(all), |field| field.choice())
}

/// The list is what an editor offers, and the pattern lets other letter cases pass.
pub fn word(words: &[impl Display]) -> Value {
    either(json!({"enum": words.iter().map(ToString::to_string).collect::<Vec<_>>()}), any_case(words))
}

fn any_case(words: &[impl Display]) -> Value {
    let letter = |c: char| if c.is_ascii_lowercase() { format!("[{c}{}]", c.to_ascii_uppercase()) } else { c.into() };
    let words: Vec<String> = words.iter().map(|word| word.to_string().chars().map(letter).collect()).collect();
    json!({"type": "string", "pattern": format!(r"^\s*({})\s*$", words.join("|"))})
}

pub fn either(first: impl Into<Value>, second: impl Into<Value>) -> Value {
    json!({"anyOf": [first.into(), second.into()]})
}

/// A heading with nothing under it is an empty list.
pub fn list(item: impl Into<Value>) -> Value {
    json!({"type": ["array", "null"], "items": item.into()})
}

pub fn tuple(item: impl Into<Value>, length: RangeInclusive<usize>) -> Value {
    json!({"type": "array", "items": item.into(), "minItems": length.start(), "maxItems": length.end()})
}

pub fn one_or_more(item: impl Into<Value>) -> Value {
    let item = item.into();
    either(item.clone(), list(item))
}

/// Values under names of the user's own.
pub fn named(value: impl Into<Value>) -> Value {
    json!({"type": ["object", "null"], "additionalProperties": value.into()})
}

/// One of the schema's `definitions`: what holds itself, or comes from a registry.
pub fn defined(name: &str) -> Value {
    // Draft 7 ignores whatever stands beside a bare `$ref`.
    json!({"allOf": [{"$ref": format!("#/definitions/{name}")}]})
}

pub fn with(schema: impl Into<Value>, keyword: &str, value: impl Into<Value>) -> Value {
    let mut schema = schema.into();
    schema[keyword] = value.into();
    schema
}

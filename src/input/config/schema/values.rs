//! Schemas of the values that `Field` reads, in all the spellings that it takes.

use std::fmt::Display;
use std::ops::RangeInclusive;

use serde_json::{Map, Value, json};

const DIGITS: &str = r"^\s*[-+]?[0-9_.]+([eE][-+]?[0-9]+)?\s*";

/// A key, what it means, and its values.
pub type KeySchema<'a> = (&'a str, &'a str, Value);

pub fn any_number() -> Value {
    json!({"type": ["number", "string"], "pattern": format!("{DIGITS}$")})
}

/// The limits hold only for what YAML itself takes for a number, so not for `150_000`.
pub fn number(limits: RangeInclusive<f64>) -> Value {
    with(with(any_number(), "minimum", *limits.start()), "maximum", *limits.end())
}

pub fn count(limits: RangeInclusive<u64>) -> Value {
    let whole = with(any_number(), "type", json!(["integer", "string"]));
    with(with(whole, "minimum", *limits.start()), "maximum", *limits.end())
}

/// A name may look like a number or a switch.
pub fn text() -> Value {
    json!({"type": ["string", "number", "boolean"]})
}

pub fn switch() -> Value {
    either([json!({"type": "boolean"}), any_case(&["true", "false", "yes", "no", "on", "off"])])
}

/// The list is what an editor offers, and the pattern lets other letter cases pass.
pub fn choice(words: &[impl Display]) -> Value {
    either([json!({"enum": words.iter().map(ToString::to_string).collect::<Vec<_>>()}), any_case(words)])
}

fn any_case(words: &[impl Display]) -> Value {
    let letter = |c: char| if c.is_ascii_lowercase() { format!("[{c}{}]", c.to_ascii_uppercase()) } else { c.into() };
    let words: Vec<String> = words.iter().map(|word| word.to_string().chars().map(letter).collect()).collect();
    json!({"type": "string", "pattern": format!(r"^\s*({})\s*$", words.join("|"))})
}

pub fn either(forms: impl IntoIterator<Item = Value>) -> Value {
    json!({"anyOf": forms.into_iter().collect::<Vec<_>>()})
}

/// A heading with nothing under it is an empty list, or an empty set of keys.
pub fn list(item: Value) -> Value {
    json!({"type": ["array", "null"], "items": item})
}

pub fn tuple(item: Value, length: RangeInclusive<usize>) -> Value {
    json!({"type": "array", "items": item, "minItems": length.start(), "maxItems": length.end()})
}

pub fn one_or_more(item: Value) -> Value {
    either([item.clone(), list(item)])
}

/// Values under names of the user's own.
pub fn named(value: Value) -> Value {
    json!({"type": ["object", "null"], "additionalProperties": value})
}

pub fn record<'a>(keys: impl IntoIterator<Item = KeySchema<'a>>) -> Value {
    let described = |(key, about, value): KeySchema| (key.to_owned(), with(value, "description", about));
    with(named(false.into()), "properties", keys.into_iter().map(described).collect::<Map<_, _>>())
}

pub fn requiring(keys: &[&str], record: Value) -> Value {
    with(with(record, "required", keys), "type", "object")
}

/// One of the schema's `definitions`. Draft 7 ignores whatever stands beside a bare `$ref`.
pub fn defined(name: &str) -> Value {
    json!({"allOf": [{"$ref": format!("#/definitions/{name}")}]})
}

pub fn format() -> KeySchema<'static> {
    ("format", "version of this file's format", with(count(1..=1), "default", 1))
}

/// Gives each key of a record, at any depth, the default that `defaults` holds for it.
pub fn with_defaults(mut schema: Value, defaults: &Value) -> Value {
    let Value::Object(defaults) = defaults else { return with(schema, "default", defaults.clone()) };
    for (key, default) in defaults {
        if let Some(inner) = schema["properties"].get_mut(key) {
            *inner = with_defaults(inner.take(), default);
        }
    }
    schema
}

pub fn with(mut schema: Value, keyword: &str, value: impl Into<Value>) -> Value {
    schema[keyword] = value.into();
    schema
}

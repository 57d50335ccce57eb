//! Every guard in one JSON document.

use serde_json::{Map, Value, json};

use super::files::ExportFile;
use super::format::ExportFormat;
use super::guards::{ExportedGuard, guards_on};
use super::schema::schema;
use crate::brain::{Blueprint, Profile};
use crate::world::Level;

pub(super) const FORMAT: ExportFormat = ExportFormat::new("json", include_str!("readme/json.md.j2"), files);

/// The guards of one level, laid out as `export --to json` writes them.
pub fn level_json(profile: &Profile, level: &Level) -> Value {
    document(&guards_on(profile, level))
}

fn files(stem: &str, guards: &[ExportedGuard]) -> Vec<ExportFile> {
    let data = ExportFile::own(format!("{stem}.json"), pretty(&document(guards)));
    vec![data, ExportFile::shared("guardtune.schema.json", format!("{:#}\n", schema()))]
}

/// `call_out.delay` as `CallOutDelay`, or without a capital as `callOutDelay`.
pub(super) fn joined_words(key: &str, capital: bool) -> String {
    let word = |(index, word): (usize, &str)| match word.split_at_checked(1).filter(|_| capital || index > 0) {
        Some((first, rest)) => first.to_ascii_uppercase() + rest,
        None => word.to_owned(),
    };
    key.split(['.', '_']).enumerate().map(word).collect()
}

/// The same value with its keys as [`joined_words`] writes them.
pub(super) fn renamed(value: Value, capital: bool) -> Value {
    match value {
        Value::Array(items) => items.into_iter().map(|item| renamed(item, capital)).collect(),
        Value::Object(keys) => {
            keys.into_iter().map(|(key, value)| (joined_words(&key, capital), renamed(value, capital))).collect()
        }
        value => value,
    }
}

/// A blueprint's keys in order, with those of a section as `sight.fov`.
pub(super) fn flat(blueprint: &Blueprint) -> Map<String, Value> {
    let Value::Object(whole) = json!(blueprint) else { unreachable!("a blueprint is a record") };
    let keys = whole.into_iter().flat_map(|(name, value)| match value {
        Value::Object(section) => section.into_iter().map(|(key, value)| (format!("{name}.{key}"), value)).collect(),
        value => vec![(name, value)],
    });
    keys.collect()
}

/// JSON with a line for each row of a table, which makes for short files and clear diffs.
pub(super) fn pretty(value: &Value) -> String {
    indented(value, "") + "\n"
}

/// JSON on one line, with spaces.
pub(super) fn inline(value: &Value) -> String {
    match value {
        Value::Array(items) => format!("[{}]", items.iter().map(inline).collect::<Vec<_>>().join(", ")),
        Value::Object(keys) => {
            let keys = keys.iter().map(|(key, value)| format!("{}: {}", json!(key), inline(value)));
            format!("{{{}}}", keys.collect::<Vec<_>>().join(", "))
        }
        _ => value.to_string(),
    }
}

fn document(guards: &[ExportedGuard]) -> Value {
    json!({"format": Blueprint::FORMAT, "guards": guards.iter().map(|guard| &guard.blueprint).collect::<Vec<_>>()})
}

fn indented(value: &Value, indent: &str) -> String {
    let deeper = format!("{indent}  ");
    let (brackets, lines): (_, Vec<String>) = match value {
        Value::Array(items) if holds_records(value) => {
            let row = |item| if holds_records(item) { indented(item, &deeper) } else { inline(item) };
            (['[', ']'], items.iter().map(row).collect())
        }
        Value::Object(keys) if !keys.is_empty() => (
            ['{', '}'],
            keys.iter().map(|(key, value)| format!("{}: {}", json!(key), indented(value, &deeper))).collect(),
        ),
        _ => return inline(value),
    };
    format!("{}\n{deeper}{}\n{indent}{}", brackets[0], lines.join(&format!(",\n{deeper}")), brackets[1])
}

fn holds_records(value: &Value) -> bool {
    let is_or_holds = |inner: &Value| inner.is_object() || holds_records(inner);
    match value {
        Value::Array(items) => items.iter().any(is_or_holds),
        Value::Object(keys) => keys.values().any(is_or_holds),
        _ => false,
    }
}

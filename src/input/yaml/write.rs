//! YAML as a person would lay it out: short lists and maps on one line, grids as blocks.

use serde::Serialize;
use serde_json::{Map, Value};

/// Anything that would make a line longer than this is spread over several.
const WIDTH: usize = 120;
const INDENT: &str = "  ";

/// A value in the form that [`to_yaml`] takes.
pub fn to_value(value: &impl Serialize) -> Value {
    // By way of text, because a direct conversion would widen the `f32` 0.1 to 0.10000000149011612.
    serde_json::to_string(value).and_then(|json| serde_json::from_str(&json)).expect("every key is text")
}

/// Writes a map as a document. Keys whose value is null are left out.
pub fn to_yaml(document: &Value) -> String {
    let mut text = String::new();
    for (key, value) in document.as_object().into_iter().flat_map(filled) {
        write_value(&mut text, "", &format!("{}:", quoted(key)), value);
    }
    text
}

/// Writes `value` after `lead`, which is a key with its colon or a list's dash.
fn write_value(text: &mut String, indent: &str, lead: &str, value: &Value) {
    let line = format!("{indent}{lead} {}\n", inline(value));
    let spread = line.len() > WIDTH || holds_maps(value);
    let inner = format!("{indent}{INDENT}");
    match value {
        Value::String(block) if is_block(block) => {
            *text += &format!("{indent}{lead} |\n");
            text.extend(block.lines().map(|row| format!("{inner}{row}\n")));
        }
        Value::Object(map) if spread && filled(map).next().is_some() => {
            let mut body = String::new();
            filled(map).for_each(|(key, value)| write_value(&mut body, &inner, &format!("{}:", quoted(key)), value));
            let gap = if lead == "-" { " ".to_owned() } else { format!("\n{inner}") };
            *text += &format!("{indent}{lead}{gap}{}", &body[inner.len()..]);
        }
        Value::Array(items) if spread && !items.is_empty() => {
            *text += &format!("{indent}{lead}\n");
            items.iter().for_each(|item| write_value(text, &inner, "-", item));
        }
        _ => *text += &line,
    }
}

/// A value on one line.
pub fn inline(value: &Value) -> String {
    let joined = |parts: Vec<String>| parts.join(", ");
    match value {
        Value::String(text) => quoted(text),
        // Rust writes the shortest digits that read back as the same number, and no `.0`.
        Value::Number(number) if number.is_f64() => number.as_f64().unwrap_or_default().to_string(),
        Value::Array(items) => format!("[{}]", joined(items.iter().map(inline).collect())),
        Value::Object(map) => {
            let entries = filled(map).map(|(key, value)| format!("{}: {}", quoted(key), inline(value)));
            format!("{{{}}}", joined(entries.collect()))
        }
        _ => value.to_string(),
    }
}

fn filled(map: &Map<String, Value>) -> impl Iterator<Item = (&String, &Value)> {
    map.iter().filter(|(_, value)| !value.is_null())
}

fn holds_maps(value: &Value) -> bool {
    match value {
        Value::Array(items) => items.iter().any(Value::is_object),
        Value::Object(map) => map.values().any(Value::is_object),
        _ => false,
    }
}

fn is_block(text: &str) -> bool {
    text.ends_with('\n')
        && text.split_terminator('\n').all(|row| !row.is_empty() && row.chars().all(|c| c.is_ascii_graphic()))
}

/// Leaves text bare only where no YAML reader could take it for anything else.
pub fn quoted(text: &str) -> String {
    const KEYWORDS: [&str; 9] = ["null", "true", "false", "yes", "no", "on", "off", "y", "n"];
    let bare = (text.starts_with(char::is_alphabetic) || text.starts_with("../"))
        && !text.ends_with(' ')
        && text.chars().all(|c| c.is_alphanumeric() || " _-./*".contains(c))
        && !KEYWORDS.contains(&text.to_lowercase().as_str());
    if bare {
        return text.to_owned();
    }
    let escaped = text.chars().map(|c| match c {
        '"' | '\\' => format!("\\{c}"),
        _ if c == ' ' || c.is_ascii_graphic() || c.is_alphanumeric() => c.to_string(),
        _ => format!("\\U{:08X}", u32::from(c)),
    });
    format!("\"{}\"", escaped.collect::<String>())
}

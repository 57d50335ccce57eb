//! Unreal Engine 5: a DataTable as CSV and as JSON, its row struct, and the brain.

use serde_json::{Map, Value, json};

use super::files::{ExportFile, sources};
use super::format::ExportFormat;
use super::guards::ExportedGuard;
use super::json::{flat, joined_words, pretty, renamed};
use crate::brain::{Profile, is_length, tidy};
use crate::store::csv::{CsvCell, CsvTable};
use crate::text::ascii_json;

pub(super) const FORMAT: ExportFormat = ExportFormat {
    axes: Some(|on_map| on_map),
    unit: "centimetres",
    units_per_metre: UNITS_PER_METRE,
    // It stands for no row at all.
    reserved_names: &["none"],
    ..ExportFormat::new("unreal", include_str!("readme/unreal.md.j2"), files)
};

const UNITS_PER_METRE: f64 = 100.0;

/// The columns that come first. Those that the engine's senses also have take the engine's names.
const FIRST: [(&str, &str); 7] = [
    ("name", "Name"),
    ("sight.detection_radius", "SightRadius"),
    ("sight.lose_interest_radius", "LoseSightRadius"),
    (HALVED, "PeripheralVisionAngleDegrees"),
    ("hearing.radius", "HearingRange"),
    ("sight.chase_radius", "ChaseRadius"),
    ("sight.near_radius", "NearRadius"),
];
const LAST: [&str; 6] = ["format", "tier", "kind", "level", "guard", "made_from"];
/// The engine measures the cone from its middle.
const HALVED: &str = "sight.fov";

/// A column of the DataTable that holds a number.
#[derive(Debug, Clone)]
pub(crate) struct UnrealColumn {
    pub name: String,
    pub key: &'static str,
    /// The column's value for 1 of the key's.
    pub factor: f64,
}

impl UnrealColumn {
    pub fn all() -> Vec<Self> {
        let profile = Profile::default();
        let factor = |key| match profile.describe(key) {
            Ok(info) if is_length(info.unit) => UNITS_PER_METRE,
            _ if key == HALVED => 0.5,
            _ => 1.0,
        };
        Profile::fixed_keys().map(|key| Self { name: column(key), key, factor: factor(key) }).collect()
    }

    /// The key's value for one of the column's.
    pub fn read(&self, value: f64) -> f64 {
        tidy(value / self.factor)
    }

    /// The column's value for one of the key's.
    pub fn write(&self, value: f64) -> f64 {
        tidy(value * self.factor)
    }
}

fn files(stem: &str, guards: &[ExportedGuard]) -> Vec<ExportFile> {
    let rows: Vec<_> = guards.iter().map(row).collect();
    let mut table = CsvTable::new(rows.first().into_iter().flat_map(Map::keys));
    for row in &rows {
        table.row(row.values().map(|value| match value {
            Value::String(text) => text.as_str().into(),
            Value::Number(number) => number.as_f64().into(),
            _ => CsvCell::Text(nested(value)),
        }));
    }
    let csv = String::from_utf8(table.into_bytes()).expect("every field is text");
    // Without a byte order mark, the engine does not take a file for UTF-8.
    let csv = if csv.is_ascii() { csv } else { format!("\u{feff}{csv}") };
    let data = [
        ExportFile::own(format!("{stem}.csv"), csv),
        ExportFile::own(format!("{stem}.json"), ascii_json(&pretty(&json!(rows)))),
    ];
    let code = sources!("unreal":
        "GuardtuneRow.h",
        "GuardtuneLibrary.h",
        "GuardtuneLibrary.cpp",
        "GuardtuneFuzzy.h",
        "GuardtuneBrain.h",
        "conformance/GuardtuneConformance.h",
    );
    data.into_iter().chain(code).collect()
}

fn column(key: &str) -> String {
    let own = FIRST.iter().find(|(known, _)| *known == key);
    own.map_or_else(|| joined_words(key, true), |(_, name)| (*name).to_owned())
}

fn row(ExportedGuard { blueprint, .. }: &ExportedGuard) -> Map<String, Value> {
    let mut keys = flat(blueprint);
    keys.shift_remove("units_per_metre");
    keys[HALVED] = json!(blueprint.sight.fov / 2.0);
    let mut keys: Vec<_> = keys.into_iter().collect();
    let place = |key: &str| FIRST.iter().position(|(first, _)| *first == key).unwrap_or(FIRST.len());
    keys.sort_by_key(|(key, _)| (LAST.contains(&key.as_str()), place(key)));
    keys.into_iter().map(|(key, value)| (column(&key), renamed(value, true))).collect()
}

/// An array or a struct as the engine writes it in a cell. An empty array is nothing at all.
fn nested(value: &Value) -> String {
    let bracketed =
        |parts: Vec<String>| if parts.is_empty() { String::new() } else { format!("({})", parts.join(",")) };
    match value {
        Value::Array(items) => bracketed(items.iter().map(nested).collect()),
        Value::Object(fields) => {
            let fields = fields.iter().map(|(name, value)| (name, nested(value))).filter(|(_, text)| !text.is_empty());
            bracketed(fields.map(|(name, text)| format!("{name}={text}")).collect())
        }
        Value::String(text) => {
            let escapes = [("\\", "\\\\"), ("\"", "\\\""), ("\n", "\\n"), ("\r", "\\r"), ("\t", "\\t")];
            format!("\"{}\"", escapes.iter().fold(text.clone(), |text, (from, to)| text.replace(from, to)))
        }
        // The engine's reader takes no exponent.
        _ => value.as_f64().unwrap_or_default().to_string(),
    }
}

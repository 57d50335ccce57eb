//! A guard's `set`: its own values, written as a kind's are, and perhaps read from its properties.

use serde_json::{Value, json};

use super::map::EditorMap;
use super::setting::{Parse, Setting, setting_schema};
use crate::brain::{Change, Changes, Profile};
use crate::input::import::scene::SceneItem;
use crate::input::source::Diagnostic;
use crate::input::yaml::values::{defined, either, named, text};
use crate::input::yaml::{Field, parse_number, parse_share};

/// By dotted key. Whether the profile has those keys is checked later.
#[derive(Default)]
pub struct OwnValues<'a>(Vec<(String, Setting<'a, Change>)>);

/// The definition `own_values`. Keys may be nested or dotted, and `times` is one more level of them.
pub fn own_values_schema() -> Value {
    let mut schema = named(either(setting_schema(text()), defined("own_values")));
    schema["propertyNames"] = json!({"not": {"enum": ["property", "scale", "default"]}});
    schema
}

impl<'a> OwnValues<'a> {
    /// Reads the `set` of a guard's `record`. `map` is given if the guard is selected from it.
    pub fn read(map: Option<&EditorMap>, record: &Field<'a>) -> Result<Self, Diagnostic> {
        let mut values = Self::default();
        record.get("set").map_or(Ok(()), |set| values.read_section(map, &set, "")).map(|()| values)
    }

    /// Those that are typed in.
    pub fn typed(self) -> Changes {
        Changes(self.0.into_iter().filter_map(|(key, setting)| Some((key, setting.typed?))).collect())
    }

    /// Those of one guard, from the first of the `holders` that has each property.
    pub(super) fn of(&self, map: &EditorMap, holders: &[&SceneItem]) -> Result<Changes, Diagnostic> {
        let mut changes = Changes::default();
        for (key, setting) in &self.0 {
            changes.0.extend(setting.of(map, holders.iter().copied())?.map(|change| (key.clone(), change)));
        }
        Ok(changes)
    }

    fn read_section(&mut self, map: Option<&EditorMap>, section: &Field<'a>, prefix: &str) -> Result<(), Diagnostic> {
        for (name, field) in section.entries()? {
            let key = format!("{prefix}{name}");
            if field.is_map() && field.get("property").is_none() {
                self.read_section(map, &field, &format!("{key}."))?;
                continue;
            }
            let plain = key.strip_suffix(".times").unwrap_or(&key);
            if self.0.iter().any(|(earlier, _)| earlier == plain) {
                return Err(field.error(format!("`{plain}` is given twice")).help("keep one of the two"));
            }
            if field.is_empty() {
                return Err(field.expected("a value").help("write one after the colon, or remove the key"));
            }
            self.0.push((plain.to_owned(), Setting::read(map, Some(field), parser(&key))?));
        }
        Ok(())
    }
}

fn parser(key: &str) -> Parse<Change> {
    const NUMBER: &str = "write a number, with a point for decimals and no unit";

    match Profile::default().describe(key) {
        _ if key.ends_with(".times") => |text| {
            let factor = parse_share(text).ok().filter(|factor| (0.0..=1000.0).contains(factor));
            factor.map(Change::Times).ok_or("write a factor from 0 to 1000")
        },
        _ if Profile::choice_keys().any(|choice| choice == key) => |text| Ok(Change::Choice(text.to_lowercase())),
        Ok(info) if info.unit.is_empty() => |text| parse_share(text).map(Change::Value).map_err(|_| NUMBER),
        _ => |text| parse_number(text).map(Change::Value).map_err(|_| NUMBER),
    }
}

//! One entry of an experiment's `intruders`, read and written.

use serde_json::Value;

use super::yaml::{Field, Record, to_value};
use crate::input::source::Diagnostic;
use crate::tuning::Registry;
use crate::world::{Intruder, Sneaking, Style};

/// The keys that every style has.
const SHARED_KEYS: [&str; 5] = ["style", "reaction", "speed_variation", "route", "takedowns"];

const SKILL_HELP: &str = "write a skill from 0 to 1 as in `{skill: 0.3}`, or a named one as in `{style: expert}`";

/// The keys that only a sneaking style has.
fn sneaking_keys() -> impl Iterator<Item = &'static str> {
    ["skill"].into_iter().chain(Sneaking::KEYS.iter().map(|key| key.name))
}

pub fn read_intruder(name: &str, field: &Field, registry: &Registry) -> Result<Intruder, Diagnostic> {
    if field.as_text().is_some_and(|text| text.parse::<f64>().is_ok()) {
        return Err(field.expected("a map of keys").help(SKILL_HELP));
    }
    let record = field.record(&SHARED_KEYS.into_iter().chain(sneaking_keys()).collect::<Vec<_>>())?;
    let mut intruder = Intruder::new(name, read_style(name, &record, registry)?);
    if intruder.sneaking.is_none() {
        refuse_sneaking_keys(&record, &intruder.style)?;
    }
    if let Some(skill) = record.read("skill", read_skill)? {
        intruder = intruder.with_skill(skill);
    }
    if let Some(sneaking) = &mut intruder.sneaking {
        for key in Sneaking::KEYS {
            record.update(key.name, (key.field)(sneaking), |field| {
                field.within(if key.unit.is_empty() { field.share()? } else { field.number()? }, key.range.clone())
            })?;
        }
    }
    record.update("reaction", &mut intruder.reaction, |field| field.number_in(0.0..=10.0))?;
    record.update("speed_variation", &mut intruder.speed_variation, |field| field.within(field.share()?, 0.0..=0.5))?;
    record.update("route", &mut intruder.route, Field::choice)?;
    record.update("takedowns", &mut intruder.takedowns, Field::switch)?;
    Ok(intruder)
}

fn read_skill(field: &Field) -> Result<f64, Diagnostic> {
    field.within(field.share().map_err(|error| error.help(SKILL_HELP))?, 0.0..=1.0)
}

fn read_style(name: &str, record: &Record, registry: &Registry) -> Result<Style, Diagnostic> {
    match (record.get("style"), registry.style(name)) {
        (None, Ok(namesake)) => Ok(namesake),
        (None, Err(_)) if record.get("skill").is_some() => Ok(Style::Sneak),
        _ => {
            let help = "add `style: cautious`, or a skill from 0 to 1 such as `skill: 0.3`";
            record.require("style", "cautious").map_err(|error| error.help(help))?.found_by(|name| registry.style(name))
        }
    }
}

fn refuse_sneaking_keys(record: &Record, style: &Style) -> Result<(), Diagnostic> {
    let Some((key, field)) = sneaking_keys().find_map(|key| Some((key, record.get(key)?))) else { return Ok(()) };
    let message = format!("`{}` is for the sneaking player, and this intruder's style is `{style}`", field.path());
    Err(Diagnostic::new(message).at(field.key_origin()).help(format!("remove `{key}`, or write `style: sneak`")))
}

/// The keys that read back as `intruder`.
///
/// What follows from a style or a skill is left out, so that changing either of those in the file changes it too.
pub fn intruder_keys(intruder: &Intruder) -> Value {
    let mut keys = to_value(intruder);
    if let (Some(sneaking), Value::Object(keys)) = (&intruder.sneaking, &mut keys) {
        let usual = to_value(&intruder.clone().with_skill(sneaking.skill));
        let is_named = intruder.style != Style::Sneak && intruder.style.skill() == Some(sneaking.skill);
        keys.retain(|key, value| match key.as_str() {
            "skill" => !is_named,
            key if key == "reaction" || !SHARED_KEYS.contains(&key) => usual[key] != *value,
            _ => true,
        });
    }
    keys
}

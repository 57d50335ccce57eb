//! The schema of a profile, from the profile's own table of keys.

use serde_json::{Map, Value, json};

use super::brain::{BRAIN, NODE, QUESTION, STATE};
use super::fuzzy::{RULE, TERMS};
use super::profile::{FACTOR, FILE_KEYS, is_share};
use super::yaml::values::{defined, either, named, number, share, with, word};
use crate::brain::{Action, Cone, KeyInfo, Profile};

/// The keys that hold names of the user's own, so that the table cannot list them.
const NAMED_KEYS: [&str; 3] =
    [r"^fuzzy\.rules\.[^.]+\.weight$", r"^fuzzy\.terms\.[^.]+\.[^.]+\.[0-3]$", r"^brain\.numbers\.[^.]+$"];

pub fn schema() -> Value {
    let mut root = add_table(FILE_KEYS.schema(), |value| value);
    root["patternProperties"][r"^levels\."] = either(share(), defined("level_values"));
    let fuzzy = &mut root["properties"]["fuzzy"]["properties"];
    fuzzy["terms"] = with(TERMS.schema(), "description", "the shapes of the words that rules use");
    fuzzy["rules"] =
        with(named(RULE.schema()), "description", "rules by name; they replace the default rules as a whole");
    root
}

pub fn definitions() -> Value {
    let mut kind = add_table(named(false), |value| either(value, defined("factor")));
    kind["properties"]["brain"] = defined("brain_or_numbers");
    kind["patternProperties"][r"\.times$"] = FACTOR.schema()["properties"]["times"].take();
    for changed in ["terms", "rules"] {
        kind["properties"]["fuzzy"]["properties"][changed] = json!({"type": "object"});
    }

    let changed_numbers = json!({"type": ["object", "null"], "propertyNames": {"pattern": r"^numbers(\.|$)"}});
    json!({
        "factor": FACTOR.schema(),
        "kind": kind,
        "level_values": named(either(share(), defined("level_values"))),
        "brain_or_numbers": either(defined("brain"), changed_numbers),
        "brain": either(word(&["default"]), BRAIN.schema()),
        "state": either(word(Action::ALL), STATE.schema()),
        "node": either(word(Action::ALL), NODE.schema()),
        "decision": either(defined("state"), QUESTION.schema()),
    })
}

/// A schema for each number that every profile has, by dotted key. `form` makes it from that of the plain number.
pub fn number_schemas(form: impl Fn(Value) -> Value) -> Map<String, Value> {
    let profile = Profile::default();
    let described = |key: String| {
        let info = profile.describe(&key).ok()?;
        Some((key, number_schema(&info, &form)))
    };
    profile.keys().into_iter().filter(|key| key.split('.').count() == 2).filter_map(described).collect()
}

fn number_schema(info: &KeyInfo, form: impl Fn(Value) -> Value) -> Value {
    let limited = if is_share(info) { share() } else { number() }.limits(info.min..=info.max);
    let about = if info.unit.is_empty() { info.about.to_owned() } else { format!("{} ({})", info.about, info.unit) };
    with(form(limited.into()), "description", about)
}

/// Adds `sight.cones`, whose keys may be nested or dotted at each level.
fn add_cones(schema: &mut Value, form: impl Fn(Value) -> Value) {
    let mut profile = Profile::default();
    profile.sight.cones.push(Cone::new("any"));
    let (mut cone, mut by_dots) = (named(false), Vec::new());
    for key in profile.keys() {
        let (Some(name), Ok(info)) = (key.strip_prefix("sight.cones.any."), profile.describe(&key)) else { continue };
        cone["properties"][name] = number_schema(&info, &form);
        by_dots.push((format!(r"[^.]+\.{name}$"), number_schema(&info, &form)));
    }
    by_dots.push(("[^.]+$".to_owned(), cone));
    let patterns = |prefix: &str| {
        by_dots.iter().map(|(rest, value)| (format!("^{prefix}{rest}"), value.clone())).collect::<Map<_, _>>()
    };
    let cones = with(with(named(false), "patternProperties", patterns("")), "description", "more view cones, by name");
    schema["properties"]["sight"]["properties"]["cones"] = cones.clone();
    schema["properties"]["sight"]["patternProperties"] = patterns(r"cones\.").into();
    schema["properties"]["sight.cones"] = cones;
    patterns(r"sight\.cones\.").into_iter().for_each(|(pattern, value)| schema["patternProperties"][pattern] = value);
}

/// Adds each key of the table, both under its section and dotted. `form` gives the ways to write a number.
fn add_table(mut schema: Value, form: impl Fn(Value) -> Value) -> Value {
    let profile = Profile::default();
    let numbers =
        number_schemas(&form).into_iter().map(|(key, value)| (with(value, "default", profile.get(&key).ok()), key));
    let choices = Profile::choice_keys()
        .map(|key| (with(word(&Profile::choices(key)), "default", profile.choice(key)), key.to_owned()));
    let keys = &mut schema["properties"];
    for (value, key) in numbers.chain(choices) {
        if let Some((section, name)) = key.split_once('.') {
            if keys[section].is_null() {
                keys[section] = named(false);
            }
            keys[section]["properties"][name] = value.clone();
        }
        keys[key] = value;
    }
    let named_value = form(share().into());
    keys["fuzzy"]["patternProperties"] = json!({r"^(rules|terms)\.": named_value});
    NAMED_KEYS.iter().for_each(|&pattern| schema["patternProperties"][pattern] = named_value.clone());
    add_cones(&mut schema, form);
    schema
}

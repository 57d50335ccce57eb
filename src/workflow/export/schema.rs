//! The JSON Schema of the JSON export, made from the profile's own table of keys.

use serde_json::{Map, Value, json};

use crate::brain::{
    Action, AwarenessModel, Blueprint, CallOutEffect, Profile, Role, SearchMethod, Variable, test_words,
};

/// An export may lack these keys, which then count as empty.
const OPTIONAL: [&str; 3] = ["level", "guard", "cones"];

pub(super) fn schema() -> Value {
    let guards = list(
        "Each tier's base guard and kinds, and then those of single levels and guards.",
        json!({"$ref": "#/$defs/guard"}),
    );
    let mut schema = json!({
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Guards exported by guardtune",
    });
    let document = record([("format", json!({"const": Blueprint::FORMAT})), ("guards", guards)]);
    schema.as_object_mut().expect("it is a map").extend(document.as_object().cloned().unwrap_or_default());
    schema["$defs"] = json!({"guard": guard()});
    schema
}

fn guard() -> Value {
    let own = [
        ("format", json!({"const": Blueprint::FORMAT})),
        ("name", text("Its name in the export, which is safe in a file's name.")),
        ("tier", text("The tier of the ladder; empty if there is none.")),
        ("kind", text("The kind, as levels name it; empty for the base profile.")),
        ("level", text("The level that it is for; empty if it is for any.")),
        ("guard", text("The guard of that level whose own values it has, by name or number; empty for any other.")),
        ("made_from", text("The run or profile, and the version of guardtune.")),
        ("units_per_metre", json!({"description": "Lengths are in metres.", "const": 1})),
    ];
    let profile = Profile::default();
    let numbers = Profile::fixed_keys().filter_map(|key| {
        let info = profile.describe(key).ok()?;
        let about =
            if info.unit.is_empty() { info.about.to_owned() } else { format!("{} ({})", info.about, info.unit) };
        Some((key, json!({"description": about, "type": "number", "minimum": info.min, "maximum": info.max})))
    });
    let mut sections = Map::new();
    for (key, schema) in numbers.chain(choices()).chain(tables()) {
        let (section, inner) = key.split_once('.').expect("every key lies in a section");
        sections.entry(section).or_insert(json!({}))[inner] = schema;
    }
    let sections = sections.iter().map(|(name, keys)| {
        (name.as_str(), record(keys.as_object().into_iter().flatten().map(|(key, schema)| (&**key, schema.clone()))))
    });
    record(own.into_iter().chain(sections))
}

fn choices() -> [(&'static str, Value); 3] {
    [
        ("awareness.model", json!({"description": "what sets the pace of the meter", "enum": AwarenessModel::ALL})),
        ("search.method", json!({"description": "how it picks where to look", "enum": SearchMethod::ALL})),
        ("call_out.effect", json!({"description": "what a call-out does", "enum": CallOutEffect::ALL})),
    ]
}

fn tables() -> [(&'static str, Value); 6] {
    let name = || ("name", json!({"type": "string"}));
    let points = json!({
        "description": "A triangle or a trapezoid. Distance is a share of sight.detection_radius, bearing a share of \
                        half of sight.fov, and speed is in m/s.",
        "type": "array", "items": {"type": "number"}, "minItems": 3, "maxItems": 4,
    });
    let term = record([("variable", json!({"enum": Variable::ALL})), name(), ("points", points)]);
    let condition = list(
        "Terms such as distance.near, with each and, or and not after its operands.",
        json!({"type": "string", "pattern": r"^(and|or|not|(distance|bearing|light|speed)\..+)$"}),
    );
    let weight = json!({"type": "number", "minimum": 0, "maximum": 1});
    let outcome = text("The term of alarm that it argues for.");
    let rule = record([name(), ("condition", condition), ("outcome", outcome), ("weight", weight)]);
    let state = record([name(), ("action", json!({"enum": Action::ALL})), ("role", json!({"enum": Role::ALL}))]);
    let [flags, quantities] = test_words().map(|words| words.join("|"));
    let when = list(
        "Flags, and comparisons with a number, a key such as sight.chase_radius, or brain.numbers.NAME.",
        json!({"type": "string", "pattern": format!("^(not )?({flags}|({quantities}) [<>]= [^ ]+)$")}),
    );
    let to = text("The state to enter afresh; empty to carry on without trying later rows.");
    let transition = record([("from", text("The state that it leaves.")), ("when", when), ("to", to)]);
    let number = |key, about| (key, json!({"description": about, "type": "number"}));
    let cone = record([
        name(),
        number("fov", "whole angle (deg)"),
        number("radius", "length; 0 is no cone (m)"),
        number("gain", "factor on the alarm of what is seen in it"),
        number("offset", "how far it is turned to the guard's right (deg)"),
    ]);
    [
        ("sight.cones", list("The cones that it has besides the main one.", cone)),
        ("fuzzy.terms", list("The terms of every variable.", term)),
        ("fuzzy.rules", list("Mamdani rules.", rule)),
        ("brain.numbers", list("The brain's own thresholds.", record([name(), ("value", json!({"type": "number"}))]))),
        ("brain.states", list("A guard starts in the first.", state)),
        ("brain.transitions", list("The first from the current state whose tests all hold decides.", transition)),
    ]
}

fn record<'a>(keys: impl IntoIterator<Item = (&'a str, Value)>) -> Value {
    let properties: Map<_, _> = keys.into_iter().map(|(key, schema)| (key.to_owned(), schema)).collect();
    let required: Vec<_> = properties.keys().filter(|key| !OPTIONAL.contains(&key.as_str())).collect();
    json!({"type": "object", "required": required, "additionalProperties": false, "properties": properties})
}

fn list(description: &str, items: Value) -> Value {
    json!({"description": description, "type": "array", "items": items})
}

fn text(description: &str) -> Value {
    json!({"description": description, "type": "string"})
}

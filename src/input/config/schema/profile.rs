//! The schema of a profile, from its table of keys.

use serde_json::{Map, Value, json};

use super::values::{
    any_number, choice, defined, either, format, list, named, number, one_or_more, record, requiring, share, text,
    tuple, with,
};
use crate::brain::{Action, KeyInfo, Profile, Role, Variable};
use crate::input::config::profile::is_share;

/// The keys that hold names of the user's own, so that the table cannot list them.
const NAMED_KEYS: [&str; 3] =
    [r"^fuzzy\.rules\.[^.]+\.weight$", r"^fuzzy\.terms\.[^.]+\.[^.]+\.[0-3]$", r"^brain\.numbers\.[^.]+$"];

pub fn schema() -> Value {
    let mut root = table(&|value| value);
    let fuzzy = &mut root["properties"]["fuzzy"]["properties"];
    fuzzy["terms"] = with(terms(), "description", "the shapes of the words that rules use");
    fuzzy["rules"] = with(named(rule()), "description", "rules by name; they replace the default rules as a whole");

    let factor = requiring(&["times"], record([("times", "factor on the base value", number(0.0..=1000.0))]));
    let mut kind = table(&|value| either([value, defined("factor")]));
    let changed_numbers = json!({"type": ["object", "null"], "propertyNames": {"pattern": r"^numbers(\.|$)"}});
    let brain_or_numbers = either([defined("brain"), changed_numbers]);
    kind["properties"]["brain"] = brain_or_numbers.clone();
    kind["patternProperties"][r"\.times$"] = number(0.0..=1000.0);
    for changed in ["terms", "rules"] {
        kind["properties"]["fuzzy"]["properties"][changed] = json!({"type": "object"});
    }

    let others = record([
        ("brain", "how the guard decides what to do", brain_or_numbers),
        ("kinds", "variations that a level's guards can name", named(kind)),
        ("extends", "the profile that this one builds on, by its path from this file's folder", text()),
        format(),
    ]);
    for (key, value) in others["properties"].as_object().into_iter().flatten() {
        root["properties"][key] = value.clone();
    }
    let definitions =
        json!({"factor": factor, "brain": brain(), "state": state(), "node": node(), "decision": decision()});
    with(root, "definitions", definitions)
}

/// The numbers that every profile has, by dotted key.
pub fn numbers(profile: &Profile) -> Vec<(String, KeyInfo)> {
    let keys = profile.keys().into_iter().filter(|key| key.split('.').count() == 2);
    keys.filter_map(|key| profile.describe(&key).ok().map(|info| (key, info))).collect()
}

pub fn limited(info: &KeyInfo) -> Value {
    let plain = number(info.min..=info.max);
    if is_share(info) { share(plain) } else { plain }
}

pub fn about(info: &KeyInfo) -> String {
    if info.unit.is_empty() { info.about.to_owned() } else { format!("{} ({})", info.about, info.unit) }
}

/// Each key of the table, both under its section and dotted. `form` gives the ways in which a number may be written.
fn table(form: &dyn Fn(Value) -> Value) -> Value {
    let profile = Profile::default();
    let numbers = numbers(&profile).into_iter().map(|(key, info)| {
        let value = with(form(limited(&info)), "description", about(&info));
        (with(value, "default", profile.get(&key).ok()), key)
    });
    let choices = Profile::choice_keys()
        .map(|key| (with(choice(&Profile::choices(key)), "default", profile.choice(key)), key.to_owned()));
    let named_value = form(share(any_number()));
    let (mut sections, mut dotted) = (Map::new(), Map::new());
    for (value, key) in numbers.chain(choices) {
        if let Some((section, name)) = key.split_once('.') {
            sections.entry(section).or_insert_with(|| record([]))["properties"][name] = value.clone();
        }
        dotted.insert(key, value);
    }
    sections["fuzzy"]["patternProperties"] = json!({r"^(rules|terms)\.": named_value});
    sections.extend(dotted);
    let patterns: Map<_, _> = NAMED_KEYS.iter().map(|&pattern| (pattern.to_owned(), named_value.clone())).collect();
    with(with(record([]), "properties", sections), "patternProperties", patterns)
}

fn terms() -> Value {
    let about = "terms by name: three rising numbers make a triangle, and four a trapezoid";
    record(Variable::ALL.iter().map(|variable| (variable.name(), about, named(tuple(any_number(), 3..=4)))))
}

fn rule() -> Value {
    let keys = [
        ("if", "such as `distance is near and light is not dark`", text()),
        ("then", "such as `alarm is high`", text()),
        ("weight", "how much the rule counts", share(number(0.0..=1.0))),
    ];
    requiring(&["if", "then"], record(keys))
}

fn brain() -> Value {
    let transition = record([
        ("from", "the states that it leaves; every state if left out", one_or_more(text())),
        ("if", "such as `sees and awareness >= chase`", text()),
        ("to", "the state that it enters", text()),
    ]);
    let forms = record([
        ("states", "the states of a machine; it starts in the first", list(defined("state"))),
        ("behaviour_tree", "the root of a behaviour tree", defined("node")),
        ("decision_tree", "the root of a decision tree", defined("decision")),
        ("transitions", "the ways between states; the first that holds is taken", list(requiring(&["to"], transition))),
        ("numbers", "thresholds by name, which conditions can use and genes can tune", named(share(any_number()))),
    ]);
    either([choice(&["default"]), forms])
}

fn state_keys() -> [(&'static str, &'static str, Value); 3] {
    [
        ("do", "the action", choice(Action::ALL)),
        ("name", "what the state is called; its action by default", text()),
        ("role", "how metrics count the time in it", choice(Role::ALL)),
    ]
}

fn state() -> Value {
    either([choice(Action::ALL), requiring(&["do"], record(state_keys()))])
}

fn node() -> Value {
    let keys = [
        ("if", "the node fails unless this holds", text()),
        ("selector", "tries each child until one does not fail", list(defined("node"))),
        ("sequence", "runs each child until one fails", list(defined("node"))),
        ("until", "the action succeeds once this holds", text()),
    ];
    either([choice(Action::ALL), record(keys.into_iter().chain(state_keys()))])
}

fn decision() -> Value {
    let question = record([
        ("if", "the question, such as `sees`", text()),
        ("then", "what to do if it holds", defined("decision")),
        ("else", "what to do if it does not", defined("decision")),
    ]);
    either([defined("state"), requiring(&["if", "then", "else"], question)])
}

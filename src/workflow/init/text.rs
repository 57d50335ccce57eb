//! The three files of a new project, with comments for someone who has read nothing else.

use std::collections::BTreeSet;

use minijinja::{Environment, context};
use serde_json::{Value, json};

use super::layout::DraftLayout;
use crate::brain::{Profile, tidy};
use crate::input::{LevelDraft, inline, quoted, to_value, to_yaml};

/// The keys that grow and shrink with the level.
const SCALED: [&str; 5] =
    ["sight.chase_radius", "sight.detection_radius", "sight.lose_interest_radius", "hearing.radius", "search.radius"];
/// Where the comments of a profile begin.
const COMMENT_COLUMN: usize = 30;

pub fn experiment(layout: &DraftLayout, guard: &Profile) -> String {
    let waits =
        layout.level.guards.iter().any(|guard| (0..guard.route.len()).any(|stop| guard.wait_at(stop).is_none()));
    let guard = guard.clone();
    let gene = minijinja::Value::from_function(move |key: &str, min, max, step| gene(&guard, key, [min, max], step));
    let values = context!(time_limit => time_limit(layout), waits, gene);
    render(include_str!("templates/experiment.yaml.j2"), layout.scale, values)
}

/// A gene's line. Its usual bounds are widened to leave room around a starting value that lies outside them.
fn gene(guard: &Profile, key: &str, [mut min, mut max]: [f64; 2], step: f64) -> String {
    if let (Ok(start), Ok(limits)) = (guard.get(key), guard.describe(key)) {
        if start < min {
            min = tidy((0.75 * start / step).floor() * step).max(limits.min);
        }
        if start > max {
            max = tidy((1.25 * start / step).ceil() * step).min(limits.max);
        }
    }
    format!("{key}: {{min: {min}, max: {max}, step: {step}}}")
}

/// With no `map` to name, the grid is drawn out.
pub fn level(layout: &DraftLayout, draft: &LevelDraft, map: Option<&str>) -> String {
    let mut keys = draft.keys(&layout.level);
    let mut take = |key: &str| keys.shift_remove(key);
    let is_named = take("name").is_some() || (map.is_none() && layout.level.name != "level");
    let values = context! {
        name => is_named.then(|| quoted(&layout.level.name)),
        cell_size => take("cell_size").map_or_else(|| "1".into(), |size| inline(&size)),
        map => map.map(quoted),
        in_world => draft.frame.is_world(),
        grid => map.is_none().then(|| to_yaml(&json!({"grid": layout.level.grid}))),
        terrain => take("terrain").map(|keys| spread("terrain", &keys)),
        guards => take("guards").map(|guards| listed("guards", &guards)),
        intruder => take("intruder").map(|keys| spread("intruder", &keys)),
        others => to_yaml(&keys.into()),
    };
    render(include_str!("templates/level.yaml.j2"), layout.scale, values)
}

/// A list with each of its items on one line.
fn listed(section: &str, items: &Value) -> String {
    let lines: String = items.as_array().into_iter().flatten().map(|item| format!("  - {}\n", inline(item))).collect();
    format!("{section}:{}\n{lines}", if lines.is_empty() { " []" } else { "" })
}

/// A section with each of its keys on one line.
fn spread(section: &str, keys: &Value) -> String {
    let lines = keys.as_object().into_iter().flatten().map(|(key, value)| format!("  {key}: {}\n", inline(value)));
    format!("{section}:\n{}", lines.collect::<String>())
}

/// The default guard, fitted to the size of the level.
pub fn usual_profile(layout: &DraftLayout) -> Profile {
    let mut profile = Profile::default();
    for key in SCALED {
        let scaled = profile.get(key).and_then(|usual| profile.set(key, scaled(usual, layout.scale)));
        scaled.expect("a radius stays within its limits at any scale that a layout can have");
    }
    profile
}

pub fn profile(layout: &DraftLayout, profile: &Profile) -> String {
    let Value::Object(mut sections) = to_value(profile) else { unreachable!("a profile is a map") };
    let fuzzy = to_yaml(&json!({"fuzzy": sections.shift_remove("fuzzy")}));
    let sections: Vec<String> = sections.iter().map(|(name, keys)| commented(profile, name, keys)).collect();
    let kinds: BTreeSet<String> =
        layout.level.guards.iter().filter_map(|guard| guard.kind.as_deref()).map(quoted).collect();
    render(include_str!("templates/guard.yaml.j2"), layout.scale, context!(sections, fuzzy, kinds))
}

/// Seconds enough to walk the route about three times over, in whole half minutes.
pub fn time_limit(layout: &DraftLayout) -> u32 {
    ((45.0 + 1.3 * layout.route_length) / 30.0).ceil() as u32 * 30
}

/// A section with a key to a line, each followed by what the profile's table says about it.
fn commented(profile: &Profile, section: &str, keys: &Value) -> String {
    let lines = keys.as_object().into_iter().flatten().map(|(key, value)| {
        let line = to_yaml(&json!({key: value}));
        match profile.describe(&format!("{section}.{key}")) {
            Ok(info) => {
                let unit = if info.unit.is_empty() { String::new() } else { format!(" ({})", info.unit) };
                format!("  {:COMMENT_COLUMN$}# {}{unit}\n", line.trim_end(), info.about)
            }
            Err(_) => format!("  {line}"),
        }
    });
    format!("{section}:\n{}", lines.collect::<String>())
}

/// A length for a level of the usual size, fitted to another and rounded to a tenth of a metre.
fn scaled(metres: f64, scale: f64) -> f64 {
    (metres * scale * 10.0).round() / 10.0
}

fn render(template: &str, scale: f64, values: minijinja::Value) -> String {
    let mut environment = Environment::new();
    environment.set_keep_trailing_newline(true);
    environment.set_trim_blocks(true);
    environment.add_filter("scaled", move |metres: f64| scaled(metres, scale).to_string());
    environment.render_str(template, values).expect("the templates are well formed")
}

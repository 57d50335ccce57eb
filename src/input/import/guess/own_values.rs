//! Guessing which of the guards' properties are values of their own.

use std::collections::BTreeSet;

use serde_json::json;

use super::keys::MapGuess;
use super::settings::property_names;
use super::words::mentions;
use crate::brain::{Profile, tidy};
use crate::input::import::scene::{Scene, SceneItem, Selector};
use crate::input::yaml::inline;

const SEEING: &str = "sight view vision detect detection";
const OTHER_SPEEDS: &str =
    "turn rotation rotate rotating spin scan sweep anim animation attack bullet projectile detect detection";

/// A key, and the lists of words of which a property's name must have one each. The first that fits counts.
const KEYS: [(&str, &[&str]); 7] = [
    ("sight.detection_radius.times", &[SEEING, "scale multiplier factor"]),
    ("sight.fov", &["fov fieldof"]),
    ("sight.fov", &["sight view vision cone", "angle degree deg"]),
    ("sight.detection_radius", &[SEEING, "distance range radius length"]),
    ("hearing.radius", &["hear hearing", "distance range radius"]),
    ("move.chase_speed", &["speed", "chase chasing run running sprint pursuit"]),
    ("move.patrol_speed", &["speed"]),
];

impl MapGuess {
    /// Adds a `set` to the guards that were guessed. A value that they all share is left to the profile, where it can be
    /// tuned, unless it is their pace. `unit` is the metres in one of the map's units of length.
    pub fn add_own_values(&mut self, scene: &Scene, select: &[Selector], unit: f64) {
        let guards = scene.picked(select);
        let (mut names, mut used) = (property_names(&guards), BTreeSet::new());
        names.retain(|name| !mentions(name, "speed") || !mentions(name, OTHER_SPEEDS));
        for name in names {
            let Some(&(key, _)) = KEYS.iter().find(|(_, lists)| lists.iter().all(|list| mentions(name, list))) else {
                continue;
            };
            let plain = key.trim_end_matches(".times");
            let is_length = key == plain && key != "sight.fov";
            let scale = if is_length { tidy(unit) } else { 1.0 };
            let Some(values) = numbers(&guards, name) else { continue };
            let fits = |&value: &f64| match key == plain {
                true => Profile::default().set(key, value * scale).is_ok(),
                false => (0.0..=100.0).contains(&value),
            };
            let is_shared = values.len() == guards.len() && values.iter().all(|&value| value == values[0]);
            if !values.iter().all(fits) {
                self.note(format!("left out the property `{name}`, because not all of its values suit `{plain}`"));
            } else if is_shared && key != "move.patrol_speed" {
                let value = if key == plain {
                    format!("{}", tidy(values[0] * scale))
                } else {
                    format!("{} times its own", values[0])
                };
                self.note(format!(
                    "every guard has the same `{name}`; to start from that, make the profile's `{plain}` {value}"
                ));
            } else if used.insert(plain) {
                let read =
                    if scale != 1.0 { json!({"property": name, "scale": scale}) } else { json!({"property": name}) };
                let change = if key == plain { read } else { json!({"times": read}) };
                self.note(format!(
                    "guessed each guard's own {plain}: {}  ({} of {} have it)",
                    inline(&change),
                    values.len(),
                    guards.len()
                ));
                for entry in self.keys["guards"].as_array_mut().into_iter().flatten() {
                    entry["set"][plain] = change.clone();
                }
            }
        }
    }
}

/// The values of those that have a property, if all are numbers.
fn numbers(guards: &[&SceneItem], name: &str) -> Option<Vec<f64>> {
    guards.iter().filter_map(|guard| guard.property(name)).map(|value| value.text()?.parse().ok()).collect()
}

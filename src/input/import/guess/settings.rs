//! Guessing which properties hold the guards' settings.

use std::collections::BTreeSet;

use super::words::{GUARD, means, mentions};
use crate::input::import::scene::{GuardRoute, RouteSource, SceneItem, parse_facing, parse_patrol, parse_waits};

/// Keys of a guard, and the words that their properties are named with.
const SETTINGS: [(&str, &str); 4] = [
    ("kind", "kind type variant archetype profile"),
    ("patrol", "patrol loop looping mode movement"),
    ("waits", "wait pause delay dwell"),
    ("facing", "facing face direction dir heading angle look"),
];
const UNWANTED: &str = "view vision sight cone fov body damage attack weapon shoot fire spawn speed sound range radius";
/// A longer wait is in some other unit than seconds.
const LONGEST_WAIT: f32 = 120.0;
/// In bytes.
const LONGEST_TEXT: usize = 200;

/// A property that is named for a key of a guard.
pub struct SettingProperty {
    pub key: &'static str,
    pub name: String,
    /// Why its values cannot be used, if they cannot.
    pub fault: Option<String>,
}

pub(super) fn property_names<'a>(things: &[&'a SceneItem]) -> BTreeSet<&'a str> {
    let labels = things.iter().take(1000).flat_map(|thing| thing.own_labels(None));
    labels.flat_map(|labels| labels.properties().take(100)).map(|(name, _)| name).collect()
}

/// For each key, the first property that can be used, or else all that cannot. `holders` are the guards of `patrols`,
/// their lines and their waypoints.
pub(super) fn read_settings(
    holders: &[&SceneItem],
    patrols: &[(&SceneItem, GuardRoute)],
    source: &RouteSource,
) -> Vec<SettingProperty> {
    let (mut settings, mut names) = (Vec::new(), property_names(holders));
    names.retain(|name| !matches!(source, RouteSource::Property(route) if route == name) && !mentions(name, UNWANTED));
    let walks = patrols.iter().any(|(_, route)| route.stops.len() > 1);
    for (key, words) in SETTINGS.into_iter().filter(|&(key, _)| walks || key != "waits") {
        let is_telling = |name: &&str| {
            let mut texts = holders.iter().filter_map(|thing| text(thing, name)).peekable();
            // `patrol: true` says that a guard walks, not how.
            texts.peek().is_some()
                && (mentions(name, "loop looping") || texts.all(|text| text.parse::<bool>().is_err()))
        };
        // A marker such as `guard: left` says where it looks as well.
        let is_turned_marker = |name: &str| {
            let is_direction = |text: &str| text.starts_with(char::is_alphabetic) && parse_facing(text).is_ok();
            key == "facing"
                && means(name, GUARD)
                && holders.iter().filter_map(|thing| text(thing, name)).all(is_direction)
        };
        let named = names.iter().copied().filter(|name| mentions(name, words) || is_turned_marker(name));
        let named = named.take(8).filter(is_telling);
        let fault = |name| {
            let unreadable = holders.iter().find_map(|thing| match thing.property(name)?.unnamed() {
                Some((_, help)) => Some(blame(thing, name, &format!("it is an enum saved as a number, so {help}"))),
                None => Some(blame(thing, name, check(key, text(thing, name)?).err()?)),
            });
            unreadable.or_else(|| patrols.iter().filter(|_| key == "waits").find_map(|patrol| miscount(patrol, name)))
        };
        let mut tried: Vec<_> =
            named.map(|name| SettingProperty { key, name: name.into(), fault: fault(name) }).collect();
        match tried.iter().position(|property| property.fault.is_none()) {
            Some(usable) => settings.push(tried.remove(usable)),
            None => settings.extend(tried),
        }
    }
    settings
}

fn text<'a>(thing: &'a SceneItem, name: &str) -> Option<&'a str> {
    thing.property(name).and_then(|value| value.text().or(value.unnamed().map(|(saved, _)| saved)))
}

/// The error says what to write instead.
fn check(key: &str, text: &str) -> Result<(), &'static str> {
    match key {
        _ if text.len() > LONGEST_TEXT => Err("write something shorter"),
        "patrol" => parse_patrol(text).map(drop),
        "facing" => parse_facing(text).map(drop),
        "waits" if parse_waits(text)?.iter().any(|&wait| wait > LONGEST_WAIT) => {
            Err("write seconds, which so long a wait does not seem to be")
        }
        "kind" if text.contains(['.', '*', ',']) || text.contains(char::is_control) => {
            Err("write a name with no `.`, `*` or `,`")
        }
        _ => Ok(()),
    }
}

/// The fault of a list of waits that does not fit its route.
fn miscount((guard, route): &(&SceneItem, GuardRoute), name: &str) -> Option<String> {
    let (holder, written) =
        [*guard].into_iter().chain(route.line).find_map(|thing| Some((thing, text(thing, name)?)))?;
    let stops = route.stops.len();
    let is_wrong = stops > 1 && route.per_stop(parse_waits(written).ok()?, 0.0).len() != stops;
    is_wrong.then(|| blame(holder, name, &format!("write one wait, or one for each of its {stops} stops")))
}

fn blame(thing: &SceneItem, name: &str, help: &str) -> String {
    let shown = text(thing, name).unwrap_or_default().replace(char::is_control, " ");
    let who = thing.id.as_ref().map_or("a tile".into(), |id| format!("object {id}"));
    format!("{who} has `{shown:.40}`: {help}")
}

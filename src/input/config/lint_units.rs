//! Spotting angles that were written in radians, and times in milliseconds.

use std::f64::consts::TAU;

use crate::brain::{Blueprint, Change, Profile};
use crate::input::source::{Diagnostic, Origin};
use crate::world::{Level, LevelPart};

/// In seconds. No blow, call or takedown takes this long.
const LONGEST_ACTION: f64 = 50.0;
/// Nor does any wait, search or climb take this long.
const LONGEST_WAIT: f64 = 500.0;
/// A time from this up is in doubt if it outlasts the episode.
const DOUBTFUL_TIME: f64 = 100.0;
/// A full turn in radians, as people round it.
const TURN: f64 = TAU + 0.02;

/// A warning, with no origin yet, if `value` looks like radians or milliseconds. `key` is a profile's, or empty.
pub fn odd_number(subject: &str, key: &str, value: f64, unit: &str) -> Option<Diagnostic> {
    let is_brief = key.rsplit('.').nth(1).is_some_and(|section| ["attack", "call_out", "takedown"].contains(&section));
    // A narrow cone of 5 degrees is written as a whole number, and an angle in radians hardly ever is.
    let is_radians = |most: f64| value != 0.0 && value.abs() <= if value.fract() == 0.0 { most / 2.0 } else { most };
    // A cone may well be turned by a degree or two, but hardly by just a multiple of 45 degrees in radians.
    let is_eighths = (value - (value * 8.0 / TAU).round() * TAU / 8.0).abs() < 0.006;
    match unit {
        "deg" if key.ends_with(".offset") && !is_eighths => None,
        "deg" if is_radians(TURN) => Some(in_radians(subject, value, unit)),
        "deg/s" if is_radians(2.0 * TURN) => Some(in_radians(subject, value, unit)),
        "s" if value >= if is_brief { LONGEST_ACTION } else { LONGEST_WAIT } => Some(in_milliseconds(subject, value)),
        _ => None,
    }
}

/// As [`odd_number`], for a direction, which may well be a degree or two.
pub fn odd_direction(subject: &str, degrees: f64) -> Option<Diagnostic> {
    (degrees.fract() != 0.0 && degrees.abs() <= TURN).then(|| in_radians(subject, degrees, "deg"))
}

/// A warning for a time that [`odd_number`] lets pass, but that no episode is long enough for.
pub fn outlasting(subject: &str, key: &str, seconds: f64, time_limit: f64) -> Option<Diagnostic> {
    (seconds >= DOUBTFUL_TIME && seconds > time_limit && odd_number(subject, key, seconds, "s").is_none())
        .then(|| in_milliseconds(subject, seconds))
}

pub fn in_milliseconds(subject: &str, value: f64) -> Diagnostic {
    Diagnostic::new(format!("{subject} ({value} s) looks as if it were in milliseconds"))
        .help(format!("times are in seconds; if this is in milliseconds, write {}", value / 1000.0))
}

fn in_radians(subject: &str, value: f64, unit: &str) -> Diagnostic {
    Diagnostic::new(format!("{subject} ({value} {unit}) looks as if it were in radians"))
        .help(format!("angles are in degrees; if this is in radians, write {:.0}", value.to_degrees()))
}

/// Warnings for the numbers of a profile, its kinds and its brains. `origin` finds where a key was set.
pub fn odd_profile_numbers(profile: &Profile, origin: impl Fn(&str) -> Origin) -> Vec<Diagnostic> {
    let of_key = |key: String| {
        let warning = odd_number(&format!("`{key}`"), &key, profile.get(&key).ok()?, profile.describe(&key).ok()?.unit);
        warning.map(|warning| warning.at(origin(&key)))
    };
    let mut warnings: Vec<_> = profile.keys().into_iter().filter_map(of_key).collect();
    let base = profile.brain.as_ref().map(|_| ("brain".to_owned(), profile.clone()));
    let kinds = profile.kinds.iter().filter(|kind| kind.brain.is_some());
    let kinds = kinds.filter_map(|kind| Some((format!("kinds.{}.brain", kind.name), profile.of_kind(&kind.name)?)));
    for (key, owner) in base.into_iter().chain(kinds) {
        let rows = Blueprint::new(&owner, 1.0).brain.transitions;
        let warning = rows.iter().flat_map(|row| &row.when).find_map(|test| odd_threshold(&key, test));
        warnings.extend(warning.map(|warning| warning.at(origin(&key))));
    }
    warnings
}

/// For a test of a blueprint that compares with a plain number, such as `not time <= 1500`.
fn odd_threshold(brain: &str, test: &str) -> Option<Diagnostic> {
    let [.., quantity, _, threshold] = test.split(' ').collect::<Vec<_>>()[..] else { return None };
    let unit = match quantity {
        "time" => "s",
        "bearing" => "deg",
        _ => return None,
    };
    odd_number(&format!("a `{quantity}` in the conditions of `{brain}`"), "", threshold.parse().ok()?, unit)
}

/// A warning for the first odd facing of a level and its first odd time, since the others share the mistake.
pub fn odd_level_numbers(level: &Level) -> impl Iterator<Item = (LevelPart, Diagnostic)> {
    let facing = level.guards.iter().enumerate().find_map(|(at, guard)| {
        let part = LevelPart::Guard(at);
        let mut facings = guard.facings.iter().chain([&guard.facing]).flatten();
        Some((part, facings.find_map(|&facing| odd_direction(&format!("the facing of {part}"), as_written(facing)))?))
    });
    let time = level_times(level).find_map(|(part, subject, time)| Some((part, odd_number(&subject, "", time, "s")?)));
    let own = own_numbers(level)
        .find_map(|(part, subject, key, value, unit)| Some((part, odd_number(&subject, key, value, unit)?)));
    facing.into_iter().chain(time).chain(own)
}

/// Each number that a guard sets for itself: the guard, what to call the number, its key, its value and its unit.
pub fn own_numbers(level: &Level) -> impl Iterator<Item = (LevelPart, String, &str, f64, &'static str)> {
    let (usual, guards) = (Profile::default(), level.guards.iter().zip((0..).map(LevelPart::Guard)));
    guards.flat_map(|(guard, part)| guard.set.0.iter().map(move |own| (part, own))).filter_map(
        move |(part, (key, change))| {
            let Change::Value(value) = *change else { return None };
            Some((part, format!("the `{key}` of {part}"), key.as_str(), value, usual.describe(key).ok()?.unit))
        },
    )
}

/// The longest wait of each guard and the time of each link and door, in seconds, with what to call it.
pub fn level_times(level: &Level) -> impl Iterator<Item = (LevelPart, String, f64)> {
    let waits = level.guards.iter().enumerate().filter_map(|(at, guard)| {
        Some((LevelPart::Guard(at), "a wait", guard.waits.iter().flatten().copied().reduce(f32::max)?))
    });
    let links = level.links.iter().enumerate().map(|(at, link)| (LevelPart::Link(at), "the time", link.time));
    let doors = level.doors.iter().enumerate().map(|(at, door)| (LevelPart::Door(at), "the time", door.time));
    waits
        .chain(links)
        .chain(doors)
        .map(|(part, what, seconds)| (part, format!("{what} of {part}"), as_written(seconds)))
}

/// By way of its text, 1.57 stays 1.57 rather than the nearest `f32`.
fn as_written(number: f32) -> f64 {
    number.to_string().parse().unwrap_or(number.into())
}

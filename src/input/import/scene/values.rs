//! The ways that designers write a setting in a property. Each error says what to write instead.

use crate::input::yaml::parse_share;
use crate::world::{Patrol, Placement};

/// Clockwise from the right, an eighth of a turn apart.
const DIRECTIONS: [&[&str]; 8] = [
    &["right", "east", "e"],
    &["downright", "southeast", "se"],
    &["down", "south", "s"],
    &["downleft", "southwest", "sw"],
    &["left", "west", "w"],
    &["upleft", "northwest", "nw"],
    &["up", "north", "n"],
    &["upright", "northeast", "ne"],
];

fn letters(text: &str) -> String {
    text.to_lowercase().replace([' ', '_', '-'], "")
}

fn number(text: &str) -> Option<f32> {
    text.trim().parse().ok().filter(|number: &f32| number.is_finite())
}

/// In degrees.
pub fn parse_facing(text: &str) -> Result<f32, &'static str> {
    let word = letters(text);
    let named = DIRECTIONS.iter().position(|names| names.contains(&word.as_str())).map(|eighths| eighths as f32 * 45.0);
    named
        .or_else(|| number(text))
        .ok_or("write degrees, where 0 is right and 90 is down, or a word such as `left` or `north`")
}

pub fn parse_share_of_one(text: &str) -> Result<f32, &'static str> {
    let share = parse_share(text).ok().filter(|share| (0.0..=1.0).contains(share));
    share.map(|share| share as f32).ok_or("write a number from 0 to 1, or a percentage such as `40%`")
}

/// A switch says whether the route loops.
pub fn parse_patrol(text: &str) -> Result<Patrol, &'static str> {
    match letters(text).as_str() {
        "loop" | "cycle" | "true" => Ok(Patrol::Loop),
        "pingpong" | "backandforth" | "false" => Ok(Patrol::PingPong),
        "wander" | "random" => Ok(Patrol::Wander),
        _ => Err("write one of: loop, ping_pong, wander"),
    }
}

/// One number of seconds, or one for each stop, where `null` or an empty item leaves it to the profile.
pub fn parse_waits(text: &str) -> Result<Vec<f32>, &'static str> {
    let list = text.trim().trim_start_matches('[').trim_end_matches(']');
    let parts = list.trim_end().split_terminator([',', ';']);
    let items: Vec<&str> =
        parts.flat_map(|part| if part.trim().is_empty() { "null" } else { part }.split_whitespace()).collect();
    if items.len() == 2 && list.contains(',') && !list.contains([' ', '.']) && list == text.trim() {
        return Err("write decimals with a point, as in `1.5`, or two waits with a space after the comma");
    }
    let wait = |item| match item {
        "null" => Some(Placement::PROFILE_WAIT),
        _ => number(item).filter(|wait| (0.0..=3600.0).contains(wait)),
    };
    let waits = items.into_iter().map(wait).collect::<Option<Vec<_>>>().filter(|waits| !waits.is_empty());
    waits.ok_or("write seconds from 0 to 3600: one number, or one for each stop as in `2, 0, 1.5`")
}

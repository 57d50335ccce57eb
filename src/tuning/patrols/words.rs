//! Each change to the patrols as a sentence.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::edits::{Edit, edits};
use crate::world::{Level, Patrol, PatrolStop, Patrols, PlacedGuard, Point};

const WAYS: [&str; 8] =
    ["right", "down and right", "down", "down and left", "left", "up and left", "up", "up and right"];

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct PatrolChange {
    pub level: String,
    /// The guard's number in the new level, from 1.
    pub guard: usize,
    pub description: String,
}

/// What `patrols` change in some levels.
pub fn describe(levels: &[Level], patrols: &Patrols) -> Vec<PatrolChange> {
    let mut changes = Vec::new();
    for level in Level::wholes(levels) {
        let mut last = level.guards.len();
        for guard in patrols.on_level(&level.name) {
            last += usize::from(guard.guard.is_none());
            let sentences =
                guard.guard.map_or_else(|| vec![added(guard, last)], |number| changed(level, number, guard));
            let number = guard.guard.unwrap_or(last);
            let change = |description| PatrolChange { level: level.name.clone(), guard: number, description };
            changes.extend(sentences.into_iter().map(change));
        }
    }
    changes
}

/// The nearest of eight ways, as a picture of the level shows them.
pub fn facing_word(degrees: f32) -> &'static str {
    WAYS[(degrees / 45.0).round().rem_euclid(8.0) as usize]
}

fn added(guard: &PlacedGuard, number: usize) -> String {
    let what = guard.kind.as_ref().map_or("new".to_owned(), |kind| format!("a new `{kind}`"));
    let stops: Vec<String> = guard.stops.iter().map(with_details).collect();
    let does = match &stops[..] {
        [post] => format!("stands at {post}"),
        stops => format!("{} {}", order(guard.patrol), stops.join(", ")),
    };
    format!("Guard {number} is {what}, and {does}.")
}

fn changed(level: &Level, number: usize, guard: &PlacedGuard) -> Vec<String> {
    let drawn = PlacedGuard::of(level, number - 1);
    let label = level.guards[number - 1].name.as_ref().or(guard.kind.as_ref());
    let who = format!("Guard {number}{}", label.map(|label| format!(" (`{label}`)")).unwrap_or_default());
    let mut clauses = Vec::new();
    for edit in edits(&drawn.stops, &guard.stops, level.cell_size).0 {
        match edit {
            Edit::Insert { new } => clauses.push(format!("has a new stop at {}", with_details(&guard.stops[new]))),
            Edit::Remove { drawn: index, .. } => {
                clauses.push(format!("no longer stops at {}", place(drawn.stops[index].at)));
            }
            Edit::Pair { drawn: index, new } => {
                let noun = if guard.stops.len() == 1 { "post" } else { "stop" };
                clauses.extend(differences(noun, &drawn.stops[index], &guard.stops[new], level.cell_size));
            }
        }
    }
    clauses.extend((drawn.patrol != guard.patrol).then(|| format!("now {} its stops", order(guard.patrol))));
    clauses.into_iter().map(|clause| format!("{who} {clause}.")).collect()
}

fn differences(noun: &str, was: &PatrolStop, stop: &PatrolStop, cell_size: f32) -> impl Iterator<Item = String> {
    let (step, here) = ((Vec2::from(stop.at) - Vec2::from(was.at)) * cell_size, place(stop.at));
    let moved = (stop.at != was.at).then(|| {
        let (metres, way) = (tenths(step.length()), facing_word(step.to_angle().to_degrees()));
        format!("has its {noun} at {} moved {metres} m {way}, to {here}", place(was.at))
    });
    let wait = |wait: Option<f32>| wait.map_or("the usual time".to_owned(), |seconds| format!("{seconds} s"));
    let waits =
        (stop.wait != was.wait).then(|| format!("waits {} at {here}, instead of {}", wait(stop.wait), wait(was.wait)));
    let usual = if noun == "post" { "right" } else { "the way that it came" };
    let [new, old] = [stop, was].map(|stop| stop.facing.map_or(usual.to_owned(), looking));
    let turns = (stop.facing != was.facing).then(|| format!("looks {new} at {here}, instead of {old}"));
    [moved, waits, turns].into_iter().flatten()
}

fn order(patrol: Patrol) -> &'static str {
    match patrol {
        Patrol::Loop => "walks a loop through",
        Patrol::PingPong => "walks there and back along",
        Patrol::Wander => "wanders near",
    }
}

fn with_details(stop: &PatrolStop) -> String {
    let wait = stop.wait.map(|seconds| format!(" for {seconds} s")).unwrap_or_default();
    let facing = stop.facing.map(|degrees| format!(" looking {}", looking(degrees))).unwrap_or_default();
    format!("{}{wait}{facing}", place(stop.at))
}

fn looking(degrees: f32) -> String {
    format!("{} ({}°)", facing_word(degrees), tenths(degrees))
}

fn place([column, row]: Point) -> String {
    format!("[{}, {}]", tenths(column), tenths(row))
}

fn tenths(number: f32) -> f32 {
    (number * 10.0).round() / 10.0 + 0.0
}

//! The guards of a level file.

use super::links::stop;
use super::yaml::{Field, KeyTable, keys};
use crate::brain::{NameError, Profile};
use crate::input::import::LevelMap;
use crate::input::import::coordinates::{point_schema, single};
use crate::input::import::editor::{selected_guards, waits_schema};
use crate::input::import::formats::scene_noun;
use crate::input::import::scene::parse_facing;
use crate::input::source::Diagnostic;
use crate::world::{Algorithm, Level, Network, Patrol, Placement};

pub static GUARD: KeyTable<Placement> = keys! {
    "route": list(either(point_schema(), text())), "the stops, as points or names of waypoints; one makes a post";
    patrol: choice(Patrol::ALL), "the order of the stops";
    "waits": waits_schema(number().limits(Level::TIMES).into()), "time at every stop, or at each (s)";
    facing: ValueSpec::new(text(), facing).map(Some),
        "where it looks while it waits: 0 is right and 90 is down, or a word such as `left`";
    kind: exact_name().map(Some), "one of the profile's kinds";
    algorithm: choice(Algorithm::ALL).map(Some), "how it searches the network";
    name: name().map(Some), "what its followers call it";
    follows: name().map(Some), "the guard whose squad it is in";
    "select": one_or_more(defined("selector")), "makes a guard of each thing that this picks";
};

/// At most `most` guards that an item of `guards` stands for. One from the map has the byte that it is written at.
pub fn guards(
    field: &Field,
    ground: &LevelMap,
    network: &Network,
    most: usize,
) -> Result<Vec<(Placement, Option<usize>)>, Diagnostic> {
    let Some(select) = field.get("select") else { return Ok(vec![(typed(field, ground, network)?, None)]) };
    let Some(map) = &ground.editor else {
        let refusal = select.error(format!("only {} has things to select", scene_noun()));
        return Err(refusal.help("type the points in, as `[column, row]`"));
    };
    let selected = selected_guards(map, field, most)?;
    Ok(selected.into_iter().map(|(guard, at)| (guard, Some(at))).collect())
}

fn typed(field: &Field, ground: &LevelMap, network: &Network) -> Result<Placement, Diagnostic> {
    let record = GUARD.check(field)?;
    let mut guard = Placement::new(record.list("route", |field| stop(field, network, &*ground.frame))?);
    if record.get("follows").is_none() {
        let stops = record.require("route", "[[column, row], [column, row]]")?.items()?;
        let by_name = stops.iter().any(|stop| stop.as_text().is_some());
        guard.algorithm = by_name.then_some(Algorithm::AStar);
    }
    GUARD.fill(&record, &mut guard)?;
    guard.waits = record.read("waits", |waits| match waits.as_text() {
        Some(_) => Ok(vec![single(waits)?; guard.route.len()]),
        None => waits
            .items()?
            .iter()
            .map(|wait| if wait.is_empty() { Ok(Placement::PROFILE_WAIT) } else { single(wait) })
            .collect(),
    })?;
    Ok(guard)
}

fn facing(field: &Field) -> Result<f32, Diagnostic> {
    field.as_text().and_then(|text| parse_facing(text).ok()).map_or_else(|| single(field), Ok)
}

/// The refusal of a kind that the profile lacks, with no origin yet.
pub fn check_kind(name: &str, profile: &Profile) -> Result<(), Diagnostic> {
    if profile.kinds.iter().any(|kind| kind.name == name) {
        return Ok(());
    }
    let error = NameError::unknown("kind", name, profile.kinds.iter().map(|kind| kind.name.as_str()));
    let add = format!("add it to the profile, as in `kinds: {{{name}: {{hearing.radius: 12}}}}`");
    Err(Diagnostic::new(error.message).help(if profile.kinds.is_empty() { add } else { error.help }))
}

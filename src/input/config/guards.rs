//! The guards of a level file.

use super::links::stop;
use super::yaml::{Field, KeyTable, keys};
use crate::brain::{NameError, Profile, ProfileError};
use crate::input::import::LevelMap;
use crate::input::import::coordinates::{point_schema, single};
use crate::input::import::editor::{OwnValues, per_stop_schema};
use crate::input::import::scene::parse_facing;
use crate::input::source::Diagnostic;
use crate::world::{Algorithm, Level, Network, Patrol, Placement};

pub static GUARD: KeyTable<Placement> = keys! {
    "route": list(either(point_schema(), text())), "the stops, as points or names of waypoints; one makes a post";
    patrol: choice(Patrol::ALL), "the order of the stops";
    "waits": per_stop_schema(number().limits(Level::TIMES).into()), "time at every stop, or at each (s)";
    "facing": per_stop_schema(text()),
        "where it looks at every stop, or at each: 0 is right and 90 is down, or a word such as `left`";
    kind: exact_name().map(Some), "one of the profile's kinds";
    "set": defined("own_values"), "its own values, written as a kind's are";
    sync: name().map(Some), "guards that share this name keep in step";
    phase: share_in(0.0..=1.0).map(|phase| Some(phase as f32)), "the share of its lap at which it starts";
    algorithm: choice(Algorithm::ALL).map(Some), "how it searches the network";
    name: name().map(Some), "what its followers call it";
    follows: name().map(Some), "the guard whose squad it is in";
    "select": one_or_more(defined("selector")), "makes a guard of each thing that this picks";
};

pub fn typed_guard(field: &Field, ground: &LevelMap, network: &Network) -> Result<Placement, Diagnostic> {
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
    match record.get("facing") {
        Some(one) if one.is_empty() || one.as_text().is_some() => guard.facing = Some(facing(&one)?),
        _ => guard.facings = record.list("facing", |each| (!each.is_empty()).then(|| facing(each)).transpose())?,
    }
    guard.set = OwnValues::read(None, &record)?.typed();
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

/// Checks a guard's own values. With no profile, only the keys that every profile has can be checked.
pub fn check_own_values(guard: &Placement, profile: Option<&Profile>) -> Result<(), ProfileError> {
    let (usual, kind) = (Profile::default(), guard.kind.as_deref());
    let is_named = |key: &str| ["sight.cones.", "brain.", "fuzzy."].iter().any(|section| key.starts_with(section));
    for (key, change) in guard.set.0.iter().filter(|(key, _)| profile.is_some() || !is_named(key)) {
        profile.unwrap_or(&usual).check_own(kind, key, change)?;
    }
    profile.filter(|_| !guard.set.is_empty()).map_or(Ok(()), |profile| profile.check_own_order(kind, &guard.set))
}

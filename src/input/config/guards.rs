//! The guards of a level file.

use super::links::stop;
use super::yaml::Field;
use crate::brain::{NameError, Profile};
use crate::input::import::LevelMap;
use crate::input::import::coordinates::single;
use crate::input::import::editor::selected_guards;
use crate::input::import::formats::scene_noun;
use crate::input::import::scene::parse_facing;
use crate::input::source::Diagnostic;
use crate::world::{Algorithm, Network, Placement};

pub const GUARD_KEYS: &[&str] =
    &["route", "patrol", "waits", "facing", "kind", "algorithm", "name", "follows", "select"];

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
    let record = field.record(GUARD_KEYS)?;
    let mut guard = Placement::new(record.list("route", |field| stop(field, network, &*ground.frame))?);
    guard.name = record.read("name", Field::name)?.map(str::to_owned);
    guard.follows = record.read("follows", Field::name)?.map(str::to_owned);
    if guard.follows.is_none() {
        let stops = record.require("route", "[[column, row], [column, row]]")?.items()?;
        let by_name = stops.iter().any(|stop| stop.as_text().is_some());
        guard.algorithm = by_name.then_some(Algorithm::AStar);
    }
    record.update("algorithm", &mut guard.algorithm, |field| field.choice().map(Some))?;
    record.update("patrol", &mut guard.patrol, Field::choice)?;
    guard.waits = record.read("waits", |waits| match waits.as_text() {
        Some(_) => Ok(vec![single(waits)?; guard.route.len()]),
        None => waits
            .items()?
            .iter()
            .map(|wait| if wait.is_empty() { Ok(Placement::PROFILE_WAIT) } else { single(wait) })
            .collect(),
    })?;
    guard.facing = record.read("facing", |field| {
        field.as_text().and_then(|text| parse_facing(text).ok()).map_or_else(|| single(field), Ok)
    })?;
    guard.kind = record.read("kind", Field::exact_name)?.map(str::to_owned);
    Ok(guard)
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

//! Files of patrols: changes to the guards of some levels, which are kept apart from those levels.

use std::path::{Path, PathBuf};

use serde_json::{Map, Value, json};

use super::guards::{check_kind, typed_guard};
use super::stamp::{is_unedited, stamped};
use super::tiers::tier_path;
use super::yaml::{Document, Field, KeyTable, inline, keys, to_value, to_yaml};
use crate::brain::Profile;
use crate::input::import::LevelMap;
use crate::input::import::coordinates::point_schema;
use crate::input::source::{Diagnostic, Reader, is_same_file};
use crate::world::{Level, Patrols, PlacedGuard, Placement};

const ABOUT: &str = "# guardtune wrote these changes to the designer's guards, and replaces the file only while it is unedited.\n\
                     # Points are [column, row] in the picture that `inspect level` draws. Digest ";

static FILE: KeyTable = keys! {
    "format": file_format(), "version of this file's format";
    "experiment": text(), "path of the experiment that applied them";
    "levels": named(LEVEL.schema()), "by name", at_most(512);
};

static LEVEL: KeyTable = keys! {
    "size": point_schema(), "the columns and rows that its map had", required("[48, 27]");
    "changed": list(CHANGE.schema()), "the designer's guards that differ", at_most(1000);
    "added": list(text()), "new guards, written as in a level", at_most(1000);
};

static CHANGE: KeyTable = keys! {
    "guard": count::<usize>(), "its number in the level, which tells it from another that was drawn alike";
    "from": text(), "the guard as the designer drew it", required("{route: [[4, 2]]}");
    "to": text(), "the same guard as it is now", required("{route: [[6, 2]]}");
};

/// Where the patrols that go with a profile are: `best.yaml` has `best.patrols.yaml`.
pub fn patrols_beside(profile: &Path) -> PathBuf {
    profile.with_extension("patrols.yaml")
}

/// Where `tune --apply` keeps an experiment's patrols for one level.
pub fn applied_patrols(level: &Path, experiment: &Path, tier: Option<&str>) -> PathBuf {
    let name = tier_path(level, Some(&experiment.file_stem().unwrap_or_default().to_string_lossy()));
    patrols_beside(&tier_path(&name, tier))
}

/// The text of a file of the changes to some whole levels, as they were `drawn`. `owner` is its experiment's path.
pub fn patrols_yaml<'a>(drawn: impl Iterator<Item = &'a Level>, patrols: &Patrols, owner: Option<String>) -> String {
    let written = |guard: &PlacedGuard| to_value(&guard.placement(&Placement::default()));
    let of_level = |level: &Level| {
        let change = |guard: &PlacedGuard| {
            Some(
                json!({"guard": guard.guard, "from": written(&PlacedGuard::of(level, guard.guard? - 1)), "to": written(guard)}),
            )
        };
        let guards = || patrols.on_level(&level.name);
        let changes = json!({
            "size": [level.grid.width(), level.grid.height()],
            "changed": guards().filter_map(change).collect::<Value>(),
            "added": guards().filter(|guard| guard.guard.is_none()).map(written).collect::<Value>(),
        });
        (level.name.clone(), changes)
    };
    let text =
        to_yaml(&json!({"format": 1, "experiment": owner, "levels": drawn.map(of_level).collect::<Map<_, _>>()}));
    stamped(ABOUT, &text)
}

/// Whether a file is as [`patrols_yaml`] wrote it, whatever its line ends.
pub fn is_unedited_patrols(path: &Path) -> bool {
    is_unedited(ABOUT, path)
}

/// The experiment that applied the patrols at `path`, if that is still there and is not this one.
pub fn other_owner_of_patrols(path: &Path, experiment: &Path) -> Option<PathBuf> {
    let document = Document::parse(Reader::default().read(path).ok()?).ok()?;
    let owner = document.root().get("experiment")?.file_path().ok()?;
    (owner.is_file() && !is_same_file(&owner, experiment)).then_some(owner)
}

/// The changes in a file to some levels. One that no longer fits its level is left out, with a warning and the `help`,
/// and one that the level has since taken over is not made twice.
pub fn read_patrols_file(
    reader: &mut Reader,
    path: &Path,
    levels: &[&Level],
    profile: &Profile,
    help: &str,
) -> Result<Patrols, Diagnostic> {
    let document = Document::parse(reader.read(path)?)?;
    let (root, mut patrols) = (FILE.check(&document.root())?, Patrols::default());
    let entries = root.read("levels", Field::entries)?.unwrap_or_default();
    let named = |name: &str| levels.iter().find(|level| level.name == name);
    // An experiment may well play only some of a run's levels.
    if let Some((name, field)) = entries.first().filter(|_| entries.iter().all(|(name, _)| named(name).is_none())) {
        let message = format!("the experiment has no level named `{name}`, so these patrols are left out");
        reader.warn(
            Diagnostic::new(message).at(field.key_origin()).help(format!("give the level that `name`, or {help}")),
        );
    }
    for (name, field) in entries {
        let record = LEVEL.check(&field)?;
        let Some(level) = named(name) else { continue };
        let (size, now) = (record.list("size", Field::count::<usize>)?, [level.grid.width(), level.grid.height()]);
        if size != now {
            let message =
                format!("the map of `{name}` is now {} by {} cells, so its patrols are left out", now[0], now[1]);
            reader.warn(record.towards("size").error(message).help(help));
            continue;
        }
        let (ground, mut changes) = (LevelMap::new(level.grid.clone()), Patrols::default());
        let guard = |field: &Field| {
            let placement = typed_guard(field, &ground, &level.network)?;
            if let Some(kind) = &placement.kind {
                check_kind(kind, profile).map_err(|error| error.at(field.towards("kind").origin()))?;
            }
            let alone = Level { guards: vec![placement], ..(*level).clone() };
            Ok::<_, Diagnostic>(PlacedGuard { guard: None, ..PlacedGuard::of(&alone, 0) })
        };
        let is_at = |index: usize, guard: &PlacedGuard| {
            PlacedGuard { guard: guard.guard, ..PlacedGuard::of(level, index) } == *guard
        };
        let is_drawn = |guard: &PlacedGuard| (0..level.guards.len()).any(|index| is_at(index, guard));
        for change in record.list("changed", |field| CHANGE.check(field))? {
            let (from, to) = (guard(&change.required("from"))?, guard(&change.required("to"))?);
            let numbered = change.read("guard", Field::count::<usize>)?.and_then(|number| number.checked_sub(1));
            let numbered = numbered.filter(|&index| index < level.guards.len());
            let is_it =
                |&index: &usize| is_at(index, &from) && changes.0.iter().all(|taken| taken.guard != Some(index + 1));
            let mut alike = (0..level.guards.len()).filter(is_it);
            match numbered.filter(is_it).or(alike.next().filter(|_| alike.next().is_none() && !is_drawn(&to))) {
                Some(index) => changes.0.push(PlacedGuard { guard: Some(index + 1), ..to }),
                None if is_drawn(&to) => {}
                None => {
                    let stops = inline(&to_value(&from.stops.iter().map(|stop| stop.at).collect::<Vec<_>>()));
                    let message =
                        format!("the guard that `{name}` had at {stops} has been edited, so its change is left out");
                    reader.warn(change.towards("from").error(message).help(help));
                }
            }
        }
        changes.0.extend(record.list("added", guard)?.into_iter().filter(|added| !is_drawn(added)));
        let mut stops = changes.0.iter().flat_map(|guard| &guard.stops).map(|stop| stop.at);
        let was_a_stop = |at| level.guards.iter().any(|guard| guard.route.contains(&at));
        if let Some(at) = stops.find(|&at| level.off_limits.iter().any(|area| area.holds(at)) && !was_a_stop(at)) {
            let message = format!("the stop at {} is now off limits in `{name}`", inline(&to_value(&at)));
            reader.warn(Diagnostic::new(message).at(field.key_origin()).help(help));
        }
        match changes.placed(std::slice::from_ref(level)).swap_remove(0).settle().as_deref() {
            Ok([]) => patrols.0.append(&mut changes.0),
            unsound => {
                let fault = unsound
                    .map_or_else(|error| error.message.clone(), |moved| format!("{} is off the floor", moved[0].part));
                let message = format!("these patrols do not fit `{name}`, so they are left out: {fault}");
                reader.warn(Diagnostic::new(message).at(field.key_origin()).help(help));
            }
        }
    }
    Ok(patrols)
}

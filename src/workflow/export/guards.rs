//! A blueprint for each tier, level and kind, under names that every file system and engine accepts.

use std::collections::BTreeMap;

use crate::brain::{Blueprint, Profile};
use crate::text::sha256;
use crate::world::Level;

/// A longer part of a name is cut short, for the sake of Windows' paths.
const LONGEST_PART: usize = 40;

/// One tier and kind, on any level or on one, or one guard that has values of its own.
#[derive(Debug, Clone)]
pub(super) struct ExportedGuard {
    pub blueprint: Blueprint,
    /// In metres, as the simulator plays it.
    pub profile: Profile,
}

/// For each tier, its base profile and kinds, the same for each level that has values of its own, and then each guard of
/// the `levels` that has. They are named `STEM_TIER_LEVEL_KIND` and `STEM_TIER_LEVEL_GUARD`.
///
/// The `unused` kinds are left out, and so is a kind's guard for a level that has none of that kind.
pub(super) fn guards(
    stem: &str,
    tiers: &[(Option<String>, Profile)],
    levels: &[Level],
    unused: &[String],
    units_per_metre: f64,
) -> Vec<ExportedGuard> {
    let is_used = |kind: &str, on: &str| match levels.iter().find(|level| level.name == on) {
        Some(level) => has_kind(level, kind),
        None => !unused.iter().any(|unused| unused == kind),
    };
    let mut guards = Vec::new();
    for (tier, whole) in tiers {
        let start = guards.len();
        for level in [""].into_iter().chain(whole.levels.iter().map(|level| level.name.as_str())) {
            guards.extend(
                kinds(&whole.on_level(level), level, units_per_metre)
                    .filter(|guard| guard.blueprint.kind.is_empty() || is_used(&guard.blueprint.kind, level)),
            );
        }
        guards.extend(levels.iter().flat_map(|level| with_own_values(whole, level, units_per_metre)));
        guards[start..].iter_mut().for_each(|guard| guard.blueprint.tier = tier.clone().unwrap_or_default());
    }
    named(stem, guards)
}

/// The kinds that no guard of the `levels` is of. There are none if no level is known.
pub(super) fn unused_kinds(profile: &Profile, levels: &[Level]) -> Vec<String> {
    let kinds = profile.kinds.iter().map(|kind| kind.name.clone());
    kinds.filter(|kind| !levels.is_empty() && !levels.iter().any(|level| has_kind(level, kind))).collect()
}

fn has_kind(level: &Level, kind: &str) -> bool {
    level.guards.iter().any(|guard| guard.kind.as_deref() == Some(kind))
}

/// What a game needs to play one level: the base profile and every kind as they are there, and the guards with values
/// of their own. Lengths are in metres.
pub(super) fn guards_on(profile: &Profile, level: &Level) -> Vec<ExportedGuard> {
    named("guard", kinds(&profile.on_level(&level.name), "", 1.0).chain(with_own_values(profile, level, 1.0)).collect())
}

impl ExportedGuard {
    fn new(profile: Profile, units_per_metre: f64, [level, kind, guard]: [&str; 3]) -> Self {
        let mut blueprint = Blueprint::new(&profile, units_per_metre);
        [blueprint.level, blueprint.kind, blueprint.guard] = [level, kind, guard].map(str::to_owned);
        Self { blueprint, profile }
    }
}

fn kinds(base: &Profile, level: &str, units_per_metre: f64) -> impl Iterator<Item = ExportedGuard> {
    let kinds = base.kinds.iter().filter_map(|kind| Some((kind.name.as_str(), base.of_kind(&kind.name)?)));
    let all = [("", base.clone())].into_iter().chain(kinds);
    all.map(move |(kind, profile)| ExportedGuard::new(profile, units_per_metre, [level, kind, ""]))
}

fn with_own_values(profile: &Profile, level: &Level, units_per_metre: f64) -> impl Iterator<Item = ExportedGuard> {
    let profile = profile.on_level(&level.name);
    level.guards.iter().zip(1..).filter(|(guard, _)| !guard.set.is_empty()).map(move |(guard, number): (_, usize)| {
        let (kind, name) = (guard.kind.as_deref(), guard.name.clone().unwrap_or(number.to_string()));
        let labels = [&level.name, kind.unwrap_or_default(), &name];
        ExportedGuard::new(profile.of_guard(kind, &guard.set), units_per_metre, labels)
    })
}

fn named(stem: &str, mut guards: Vec<ExportedGuard>) -> Vec<ExportedGuard> {
    let mut counts = BTreeMap::new();
    for ExportedGuard { blueprint, .. } in &mut guards {
        let Blueprint { tier, level, kind, guard, .. } = &*blueprint;
        let parts =
            [tier, level, if guard.is_empty() { kind } else { guard }].into_iter().filter(|part| !part.is_empty());
        blueprint.name = parts.fold(stem.to_owned(), |name, part| format!("{name}_{}", slug(part)));
        *counts.entry(blueprint.name.clone()).or_insert(0) += 1;
    }
    for ExportedGuard { blueprint, .. } in guards.iter_mut().filter(|guard| counts[&guard.blueprint.name] > 1) {
        let Blueprint { tier, level, kind, guard, .. } = &*blueprint;
        let place = if level.is_empty() { String::new() } else { format!(".{level}.{guard}") };
        blueprint.name += &format!("_{}", &sha256(format!("{tier}.{kind}{place}"))[..8]);
    }
    guards
}

/// Whether a name can stand in the name of a file, a resource or a row as it is.
pub(super) fn is_plain(name: &str) -> bool {
    (1..=LONGEST_PART).contains(&name.len()) && name.chars().all(is_plain_letter)
}

/// Whether Windows takes a file whose name starts so, in lower case and up to a dot, for a device.
pub(super) fn is_device(stem: &str) -> bool {
    let port = stem.strip_prefix("com").or(stem.strip_prefix("lpt"));
    ["aux", "con", "nul", "prn"].contains(&stem)
        || port.is_some_and(|number| matches!(number.as_bytes(), [b'0'..=b'9']))
}

fn is_plain_letter(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || "_-".contains(letter)
}

/// In lower case, since Windows and Unreal ignore case. A digest stands for whatever else is lost.
pub(super) fn slug(name: &str) -> String {
    let lower = name.to_ascii_lowercase().replace(' ', "_");
    if is_plain(&lower) {
        return lower;
    }
    let kept: String = lower.chars().filter(|&letter| is_plain_letter(letter)).take(LONGEST_PART).collect();
    format!("{kept}_{}", &sha256(name)[..8]).trim_start_matches('_').to_owned()
}

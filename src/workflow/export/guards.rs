//! A blueprint for each tier and kind, under names that every file system and engine accepts.

use crate::brain::{Blueprint, Profile};
use crate::text::sha256;

/// A longer part of a name is cut short, for the sake of Windows' paths.
const LONGEST_PART: usize = 40;

/// One tier and kind.
#[derive(Debug, Clone)]
pub(super) struct ExportedGuard {
    pub blueprint: Blueprint,
    /// In metres, as the simulator plays it.
    pub profile: Profile,
}

/// Each tier's base profile and then its kinds, named `STEM_TIER_KIND`.
pub(super) fn guards(stem: &str, tiers: &[(Option<String>, Profile)], units_per_metre: f64) -> Vec<ExportedGuard> {
    let mut guards = Vec::new();
    for (tier, base) in tiers {
        let kinds = base.kinds.iter().filter_map(|kind| Some((kind.name.as_str(), base.of_kind(&kind.name)?)));
        for (kind, profile) in [("", base.clone())].into_iter().chain(kinds) {
            let mut blueprint = Blueprint::new(&profile, units_per_metre);
            (blueprint.tier, blueprint.kind) = (tier.clone().unwrap_or_default(), kind.to_owned());
            let parts = [&blueprint.tier, &blueprint.kind].into_iter().filter(|part| !part.is_empty());
            blueprint.name = parts.fold(stem.to_owned(), |name, part| format!("{name}_{}", slug(part)));
            guards.push(ExportedGuard { blueprint, profile });
        }
    }
    let names: Vec<String> = guards.iter().map(|guard| guard.blueprint.name.clone()).collect();
    for ExportedGuard { blueprint, .. } in &mut guards {
        if names.iter().filter(|name| **name == blueprint.name).count() > 1 {
            blueprint.name += &format!("_{}", &sha256(format!("{}.{}", blueprint.tier, blueprint.kind))[..8]);
        }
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
fn slug(name: &str) -> String {
    let lower = name.to_ascii_lowercase().replace(' ', "_");
    if is_plain(&lower) {
        return lower;
    }
    let kept: String = lower.chars().filter(|&letter| is_plain_letter(letter)).take(LONGEST_PART).collect();
    format!("{kept}_{}", &sha256(name)[..8]).trim_start_matches('_').to_owned()
}

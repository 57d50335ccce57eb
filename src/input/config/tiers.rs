//! An experiment's `tiers`, and the files that each tier has of its own.

use std::path::{Path, PathBuf};

use super::targets::read_target;
use super::yaml::{Field, KeyTable, keys};
use crate::input::source::Diagnostic;
use crate::tuning::Experiment;

pub static TIER: KeyTable = keys! {
    "targets": list(defined("target")), "this tier's targets, beside the shared ones";
};

/// Where a tier keeps what a single profile keeps at `path`: `best.yaml` becomes `best.easy.yaml`.
pub fn tier_path(path: &Path, tier: Option<&str>) -> PathBuf {
    let Some(tier) = tier else { return path.to_owned() };
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    for part in [tier.as_ref()].into_iter().chain(path.extension()) {
        name.push(".");
        name.push(part);
    }
    path.with_file_name(name)
}

/// The shared targets must have been read.
pub fn read_tiers(section: &Field, experiment: &mut Experiment) -> Result<(), Diagnostic> {
    if !section.is_map() && !section.is_empty() {
        let help = "write `tiers: {easy: {targets: [...]}, hard: {targets: [...]}}`";
        return Err(section.expected("tiers by name").help(help));
    }
    let shared = experiment.clone();
    for (name, field) in section.entries()? {
        if !field.is_map() && !field.is_empty() {
            return Err(field.expected("a tier").help("put its list under `targets:`"));
        }
        let mut alone = shared.clone();
        TIER.check(&field)?.list("targets", |target| read_target(target, &mut alone))?;
        experiment
            .add_tier(name, alone.targets.split_off(shared.targets.len()))
            .map_err(|error| Diagnostic::new(error.message).at(field.key_origin()).help(error.help))?;
    }
    Ok(())
}

/// The name that `--tier` gives, if the file has such a tier. It is needed before the profile can be chosen.
pub fn chosen_tier<'a>(root: &Field, chosen: Option<&'a str>) -> Result<Option<&'a str>, Diagnostic> {
    let Some(name) = chosen else { return Ok(None) };
    let tiers = root.get("tiers").map(|section| section.entries()).transpose()?.unwrap_or_default();
    let names: Vec<&str> = tiers.iter().map(|&(name, _)| name).collect();
    if names.contains(&name) {
        return Ok(chosen);
    }
    let help = if names.is_empty() {
        "it has no `tiers`; leave out `--tier`".to_owned()
    } else {
        format!("choose one of: {}", names.join(", "))
    };
    Err(Diagnostic::new(format!("the experiment has no tier `{name}`")).in_flag(format!("--tier {name}")).help(help))
}

//! An experiment written out as a folder that stands alone.

use serde_json::{Map, Value, json};

use super::intruder::intruder_keys;
use super::level::level_yaml;
use super::profile::profile_yaml;
use super::yaml::{to_value, to_yaml};
use crate::tuning::Experiment;
use crate::world::Level;

const PROFILE_FILE: &str = "guard.yaml";
/// How much of a level's name goes into its file's name, in characters.
const MAX_STEM: usize = 40;

/// The relative path and text of each file that an experiment needs, `experiment.yaml` first.
///
/// Every default is written out but those that follow from a skill, and patterns, `per_level`, `each` and `trend` are expanded.
pub fn experiment_files(experiment: &Experiment) -> Vec<(String, String)> {
    let wholes = || Level::wholes(experiment.all_levels());
    let level_paths: Vec<String> = (1..).zip(wholes()).map(|(number, level)| level_path(number, &level.name)).collect();
    let (levels, holdout_levels) = level_paths.split_at(Level::wholes(&experiment.levels).count());
    let intruders = experiment.intruders.iter().map(|intruder| (intruder.name.clone(), intruder_keys(intruder)));
    let genes = experiment.genes.iter().map(|gene| (gene.key.clone(), to_value(&gene.bounds)));
    let tiers = experiment.tiers.iter().map(|tier| (tier.name.clone(), json!({"targets": tier.targets})));
    let text = to_yaml(&json!({
        "profile": PROFILE_FILE,
        "levels": levels,
        "holdout_levels": holdout_levels,
        "player": experiment.player,
        "intruders": intruders.collect::<Map<String, Value>>(),
        "genes": genes.collect::<Map<String, Value>>(),
        "patrols": experiment.patrols,
        "targets": experiment.targets,
        "tiers": tiers.collect::<Map<String, Value>>(),
        "sim": experiment.sim,
        "tuning": experiment.tuning,
    }));
    let mut files = vec![("experiment.yaml".into(), text), (PROFILE_FILE.into(), profile_yaml(&experiment.profile))];
    files.extend(level_paths.into_iter().zip(wholes().map(level_yaml)));
    files
}

/// A name may be any text, so the number is what keeps paths apart.
fn level_path(number: usize, name: &str) -> String {
    let stem: String = name.chars().take(MAX_STEM).map(|c| if c.is_alphanumeric() { c } else { '_' }).collect();
    format!("levels/{number}-{stem}.yaml")
}

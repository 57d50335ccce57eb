//! Our own YAML files, read into validated types and written back.

mod applied;
mod brain;
mod bundle;
mod cones;
mod draft;
mod experiment;
mod extends;
mod fixtures;
mod fuzzy;
mod guards;
mod intruder;
mod items;
mod level;
mod links;
mod lint_indent;
mod lint_scale;
mod lint_targets;
mod lint_terms;
mod lint_units;
mod marks;
mod profile;
mod profile_schema;
mod schema;
mod settings;
mod sighting;
mod study;
mod targets;
mod tiers;

pub(crate) use applied::{Applied, is_alike};
pub use bundle::experiment_files;
pub use draft::{LevelDraft, draft_level, map_contents};
pub(crate) use experiment::load_experiment_from;
pub use experiment::{ExperimentFile, Overrides, load_experiment};
#[cfg(test)]
pub use level::level_yaml;
pub use level::load_level;
pub(crate) use marks::AppliedVerdicts;
pub(crate) use profile::check_filled;
pub use profile::{load_profile, profile_yaml};
pub use schema::{FileKind, schema_json};
pub use sighting::parse_sighting;
pub(crate) use study::{RunMeasure, StudyFile, Variant, load_study};
pub use tiers::tier_path;

use super::yaml;

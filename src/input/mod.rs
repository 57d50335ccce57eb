//! What is read: profiles, levels, experiments and maps.
//!
//! Whatever a `load_` function returns is valid, and whatever it refuses gets a [`Diagnostic`] that names the file,
//! the line and the fix. Each `_yaml` function writes text that reads back equal.

mod config;
mod import;
mod source;
mod yaml;

pub(crate) use config::{
    Applied, AppliedVerdicts, StudyFile, Variant, check_filled, is_alike, load_experiment_from, load_study,
};
pub use config::{
    ExperimentFile, FileKind, LevelDraft, Overrides, draft_level, experiment_files, level_yaml, load_experiment,
    load_level, load_map, load_profile, map_contents, parse_sighting, profile_yaml, schema_json, tier_path,
};
pub use import::{Trip, is_map_file, load_scenario};
pub use source::{Diagnostic, Loaded, Origin, Position, check_not_input};
pub(crate) use source::{FileSystem, is_same_file, path_from, real_path};
pub(crate) use yaml::{inline, quoted, to_value, to_yaml};
pub use yaml::{parse_count, parse_share};

//! What is read: profiles, levels, experiments and maps.
//!
//! Whatever a `load_` function returns is valid, and whatever it refuses gets a [`Diagnostic`] that names the file,
//! the line and the fix. Each `_yaml` function writes text that reads back equal.

mod config;
mod import;
mod recordings;
mod source;
mod yaml;

pub(crate) use config::{
    Applied, AppliedVerdicts, FITTED_NAMES, FileKind, LevelDraft, Retune, RunMeasure, StudyFile, Variant,
    applied_patrols, check_filled, draft_level, experiment_files, intruder_keys, is_alike, is_unedited,
    is_unedited_patrols, level_yaml, load_experiment_from, load_study, map_contents, other_owner_of_patrols,
    parse_sighting, patrols_beside, patrols_yaml, profile_of, profile_yaml, schema_json, stamped, tier_path,
    typed_points,
};
pub use config::{ExperimentFile, Overrides, load_experiment, load_level, load_profile};
#[cfg(test)]
pub(crate) use import::collision_faces;
pub(crate) use import::{Trip, is_map_file, load_scenario};
pub(crate) use recordings::{AttemptRow, Place, RecordedEnding, Renaming, read_attempts, read_brain_log};
pub use source::{Diagnostic, Loaded};
pub(crate) use source::{
    FileSystem, Origin, Position, check_not_input, has_extension, is_same_file, path_from, real_path,
};
pub(crate) use yaml::{inline, parse_count, parse_share, quoted, to_value, to_yaml};

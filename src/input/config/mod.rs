//! Our own YAML files, read into validated types and written back.

mod aims;
mod brain;
mod bundle;
mod experiment;
mod futile;
mod fuzzy;
mod level;
mod profile;
mod scale;
mod settings;
mod sighting;
mod terms;
mod tiers;
mod ways;
mod yaml;

pub use bundle::experiment_files;
pub use experiment::{ExperimentFile, Overrides, load_experiment};
pub use level::{level_yaml, load_level};
pub use profile::{load_profile, profile_yaml};
pub use sighting::parse_sighting;
pub use tiers::tier_path;
pub use yaml::parse_count;
pub(crate) use yaml::{quoted, to_value, to_yaml};

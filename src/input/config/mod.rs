//! Our own YAML files, read into validated types and written back.

mod fuzzy;
mod level;
mod profile;
mod sighting;
mod yaml;

pub use level::{level_yaml, load_level};
pub use profile::{load_profile, profile_yaml};
pub use sighting::parse_sighting;
pub use yaml::parse_count;

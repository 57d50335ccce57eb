//! Our own YAML files, read into validated types and written back.

mod aims;
mod brain;
mod bundle;
mod draft;
mod editor;
mod experiment;
mod frame;
mod futile;
mod fuzzy;
mod ground;
mod guards;
mod guess;
mod level;
mod obj;
mod png;
mod profile;
mod scale;
mod schema;
mod settings;
mod sighting;
mod study;
mod terms;
mod tiers;
mod ways;
mod yaml;

pub use bundle::experiment_files;
pub use draft::{Draft, draft_level, load_map, map_contents};
pub use experiment::{ExperimentFile, Overrides, load_experiment};
pub use level::{level_yaml, load_level};
pub use profile::{load_profile, profile_yaml};
pub use schema::{FileKind, schema_json};
pub use sighting::parse_sighting;
pub(crate) use study::{StudyFile, Variant, load_study};
pub use tiers::tier_path;
pub(crate) use yaml::{inline, quoted, to_value, to_yaml};
pub use yaml::{parse_count, parse_share};

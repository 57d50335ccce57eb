//! JSON Schemas of the kinds of file, for editors to complete and check them with.
//!
//! A schema allows whatever its loader does. It cannot know the rest: orderings, names that must exist, the map.

use serde_json::json;

use super::experiment::EXPERIMENT;
use super::level_keys::LEVEL;
use super::profile_schema;
use super::study::{CHANGES, MAX_VARIANTS, STUDY};
use super::targets::TARGET;
use super::yaml::values::{defined, either, named, tuple, with, word};
use crate::brain::named_enum;
use crate::input::import::editor::{SELECTOR, own_values_schema};
use crate::tuning::Registry;

named_enum! {
    /// A kind of file that a user writes.
    pub enum FileKind as "kind of file" {
        Profile = "profile",
        Level = "level",
        Experiment = "experiment",
        Study = "study",
    }
}

/// The JSON Schema of a kind of file, in draft 7, which editors know best. It allows the names in `registry`.
pub fn schema_json(kind: FileKind, registry: &Registry) -> String {
    let (metrics, styles): (Vec<_>, Vec<_>) = (registry.metrics().collect(), registry.styles().collect());
    let experiment_parts = json!({"target": TARGET.schema(), "metric": word(&metrics), "style": word(&styles)});
    let selector = with(with(SELECTOR.schema(), "type", "object"), "minProperties", 1);
    let sweep = named(either(tuple(json!({}), 1..=MAX_VARIANTS), defined("sweep")));
    let (keys, definitions) = match kind {
        FileKind::Profile => (profile_schema::schema(), profile_schema::definitions()),
        FileKind::Level => (LEVEL.schema(), json!({"selector": selector, "own_values": own_values_schema()})),
        FileKind::Experiment => (EXPERIMENT.schema(), experiment_parts),
        FileKind::Study => (STUDY.schema(), with(with(experiment_parts, "changes", CHANGES.schema()), "sweep", sweep)),
    };
    let head = json!({"$schema": "http://json-schema.org/draft-07/schema#", "title": format!("guardtune {kind}")});
    let schema = keys.as_object().into_iter().flatten().fold(head, |head, (key, value)| with(head, key, value.clone()));
    format!("{:#}\n", with(schema, "definitions", definitions))
}

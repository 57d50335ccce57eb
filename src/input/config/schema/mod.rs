//! JSON Schemas of the kinds of file, for editors to complete and check them with.
//!
//! A schema allows whatever its loader does. It cannot know the rest: orderings, names that must exist, the map.

mod level;
mod values;

use serde_json::{Value, json};

use super::yaml::values::with;
use super::{experiment, profile_schema, study};
use crate::brain::named_enum;
use crate::tuning::Registry;

named_enum! {
    /// A kind of file that a user writes.
    #[non_exhaustive]
    pub enum FileKind as "kind of file" {
        /// A guard's profile.
        Profile = "profile",
        /// A level.
        Level = "level",
        /// An experiment.
        Experiment = "experiment",
        /// A study.
        Study = "study",
    }
}

/// The JSON Schema of a kind of file, in draft 7, which editors know best. It allows the names in `registry`.
pub fn schema_json(kind: FileKind, registry: &Registry) -> String {
    let mut schema =
        json!({"$schema": "http://json-schema.org/draft-07/schema#", "title": format!("guardtune {kind}")});
    let body = match kind {
        FileKind::Profile => profile_schema::schema(),
        FileKind::Level => level::schema(),
        FileKind::Experiment => with(experiment::EXPERIMENT.schema(), "definitions", experiment::definitions(registry)),
        FileKind::Study => study::schema(registry),
    };
    if let (Value::Object(schema), Value::Object(body)) = (&mut schema, body) {
        schema.extend(body);
    }
    format!("{schema:#}\n")
}

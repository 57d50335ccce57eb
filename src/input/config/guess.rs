//! What a map's format makes of a map that no level file describes yet.

use serde_json::{Map, Value};

#[derive(Debug, Default)]
pub struct Guess {
    /// Top-level keys of the level file.
    pub keys: Map<String, Value>,
    /// What was guessed and what could not be told, a line each.
    pub notes: Vec<String>,
}

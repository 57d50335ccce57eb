//! Where an export came from.

use std::fmt;

use serde::{Deserialize, Serialize};

/// What made an export. It holds no path or time, so that exporting again gives the same bytes.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Provenance {
    pub version: String,
    /// Such as `run warehouse-1 (seed 1, simulation version 2)`, or `profile guard.yaml`.
    pub source: String,
    /// The targets that the run missed.
    pub missed: Vec<String>,
}

impl Provenance {
    /// For an export made by this version.
    pub fn new(source: impl Into<String>, missed: Vec<String>) -> Self {
        Self { version: env!("CARGO_PKG_VERSION").to_owned(), source: source.into(), missed }
    }
}

impl fmt::Display for Provenance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, by guardtune {}", self.source, self.version)
    }
}

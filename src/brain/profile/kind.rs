//! Variations on a profile that a level's guards can name.

use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::brain::behaviour::Behaviour;

/// A named variation, such as `dog`.
#[derive(Debug, Clone, PartialEq)]
pub struct Kind {
    /// The name that levels use.
    pub name: String,
    /// What differs from the base profile.
    pub changes: Changes,
    /// Its own brain, with its own numbers, in place of the base profile's.
    pub brain: Option<Behaviour>,
}

/// How a kind or one guard differs, by dotted key.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Changes(pub Vec<(String, Change)>);

/// How it differs at one key.
#[derive(Debug, Clone, PartialEq, serde::Serialize)]
#[serde(untagged)]
pub enum Change {
    /// This number instead.
    Value(f64),
    /// The base number times this factor, kept within the key's limits.
    Times(#[serde(serialize_with = "as_times")] f64),
    /// This choice instead.
    Choice(String),
}

impl Kind {
    /// A kind that does not differ from the base yet.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), changes: Changes::default(), brain: None }
    }
}

impl Changes {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn get(&self, key: &str) -> Option<&Change> {
        self.0.iter().find(|(changed, _)| changed == key).map(|(_, change)| change)
    }

    /// Whether the number at a key no longer depends on the base's.
    pub fn replaces(&self, key: &str) -> bool {
        matches!(self.get(key), Some(Change::Value(_)))
    }

    pub fn put(&mut self, key: &str, change: Change) {
        match self.0.iter_mut().find(|(changed, _)| changed == key) {
            Some((_, old)) => *old = change,
            None => self.0.push((key.to_owned(), change)),
        }
    }
}

impl Serialize for Changes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, change)| (key, change)))
    }
}

impl Serialize for Kind {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        self.changes.0.iter().try_for_each(|(key, change)| map.serialize_entry(key, change))?;
        self.brain.iter().try_for_each(|brain| map.serialize_entry("brain", brain))?;
        map.end()
    }
}

fn as_times<S: Serializer>(factor: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map([("times", factor)])
}

pub(super) fn kinds_by_name<S: Serializer>(kinds: &[Kind], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(kinds.iter().map(|kind| (&kind.name, kind)))
}

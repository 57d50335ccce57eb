//! The numbers that a profile has on one level of a campaign.

use serde::ser::{Serialize, Serializer};

/// What differs on one level.
#[derive(Debug, Clone, PartialEq)]
pub struct LevelValues {
    /// The level's name.
    pub name: String,
    /// By dotted key, which may be a kind's.
    pub values: Vec<(String, f64)>,
}

impl LevelValues {
    pub fn get(&self, key: &str) -> Option<f64> {
        self.values.iter().find(|(known, _)| known == key).map(|&(_, value)| value)
    }

    pub(super) fn put(&mut self, key: &str, value: f64) {
        match self.values.iter_mut().find(|(known, _)| known == key) {
            Some((_, old)) => *old = value,
            None => self.values.push((key.to_owned(), value)),
        }
    }
}

impl Serialize for LevelValues {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.values.iter().map(|(key, value)| (key, value)))
    }
}

/// The level's name and the rest, if a key is of the form `levels.NAME.KEY`.
pub(crate) fn split_level(key: &str) -> Option<(&str, &str)> {
    key.strip_prefix("levels.")?.split_once('.').filter(|(_, rest)| !rest.starts_with("levels."))
}

pub(super) fn levels_by_name<S: Serializer>(levels: &[LevelValues], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(levels.iter().map(|level| (&level.name, level)))
}

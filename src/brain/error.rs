//! What can be wrong with a profile or its brain.

use super::names::NameError;

/// A key that does not exist, or a value that it cannot have.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct ProfileError {
    /// The dotted key at fault. A list's entries are named by index, as in `transitions.2.to`.
    pub key: String,
    /// The other key, when two disagree.
    pub other_key: Option<String>,
    /// What is wrong.
    pub message: String,
    /// How to mend it.
    pub help: String,
}

impl ProfileError {
    pub(super) fn new(key: &str, message: impl Into<String>, help: impl Into<String>) -> Self {
        Self { key: key.to_owned(), other_key: None, message: message.into(), help: help.into() }
    }

    pub(super) fn at(key: &str, error: NameError) -> Self {
        Self::new(key, error.message, error.help)
    }
}

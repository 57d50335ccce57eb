//! What can be wrong with a brain.

use crate::brain::names::NameError;

/// Why a brain cannot be compiled.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct BehaviourError {
    /// The way to the fault from the top of the brain, by keys and list indices, such as `transitions.2.to`.
    pub path: String,
    pub message: String,
    pub help: String,
}

impl BehaviourError {
    pub(super) fn new(path: &str, message: impl Into<String>, help: impl Into<String>) -> Self {
        Self { path: path.to_owned(), message: message.into(), help: help.into() }
    }

    pub(super) fn at(path: &str, error: NameError) -> Self {
        Self::new(path, error.message, error.help)
    }
}

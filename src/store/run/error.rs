//! Why a run folder could not be used.

use std::path::Path;

use crate::input::Diagnostic;
use crate::store::file::WriteError;

/// Why a run could not be opened, read or saved.
#[derive(Debug, thiserror::Error)]
pub(crate) enum RunError {
    /// The folder is not fit for what was asked, and was left as it was.
    #[error("{0}")]
    Refused(Diagnostic),
    #[error(transparent)]
    Write(#[from] WriteError),
}

impl From<Diagnostic> for RunError {
    fn from(problem: Diagnostic) -> Self {
        Self::Refused(problem)
    }
}

pub(super) fn refuse(path: &Path, message: impl Into<String>, help: impl Into<String>) -> RunError {
    Diagnostic::new(message.into()).help(help.into()).in_file(path).into()
}

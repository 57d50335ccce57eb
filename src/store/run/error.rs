//! Why a run folder could not be used.

use std::path::Path;

use crate::input::Diagnostic;
use crate::store::file::WriteError;

/// Why a run could not be opened, read or saved.
#[derive(Debug, thiserror::Error)]
pub(crate) enum RunError {
    /// The folder is not fit for what was asked, and was left as it was.
    #[error(transparent)]
    Refused(#[from] Diagnostic),
    #[error(transparent)]
    Write(#[from] WriteError),
}

pub(super) fn refuse(path: &Path, message: impl Into<String>, help: impl Into<String>) -> RunError {
    Diagnostic::new(message.into()).help(help.into()).in_file(path).into()
}

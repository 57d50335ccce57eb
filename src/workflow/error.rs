//! Why a job stopped short.

use crate::input::Diagnostic;
use crate::output::WriteError;
use crate::tuning::{EvaluatorError, ExperimentError};

/// Why a job stopped short.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WorkflowError {
    /// Something that it was given cannot be used.
    #[error(transparent)]
    Input(#[from] Diagnostic),
    /// A file could not be written.
    #[error(transparent)]
    Write(#[from] WriteError),
    /// Episodes could not be played.
    #[error(transparent)]
    Evaluator(#[from] EvaluatorError),
    /// Its watcher asked it to stop. A run has saved its checkpoint.
    #[error("interrupted")]
    Interrupted,
}

impl From<ExperimentError> for WorkflowError {
    fn from(error: ExperimentError) -> Self {
        Self::Input(Diagnostic::new(error.message).help(error.help))
    }
}

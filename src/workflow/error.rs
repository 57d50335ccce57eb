//! Why a job stopped short.

use crate::input::Diagnostic;
use crate::store::file::WriteError;
use crate::store::run::RunError;
use crate::tuning::EvaluatorError;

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
    /// The workers of a real game kept failing. A run or an evaluation has saved all that they finished.
    #[error(transparent)]
    Game(Diagnostic),
    /// A run of a study broke down, or a server could not start.
    #[error("{0}")]
    Failed(String),
    /// Its watcher asked it to stop. A run has saved its checkpoint.
    #[error("interrupted")]
    Interrupted,
}

impl From<RunError> for WorkflowError {
    fn from(error: RunError) -> Self {
        match error {
            RunError::Refused(problem) => Self::Input(problem),
            RunError::Write(error) => Self::Write(error),
        }
    }
}

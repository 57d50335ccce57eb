//! The ways a command can fail, and the exit code of each.

use crate::input::Diagnostic;
use crate::store::file::WriteError;
use crate::workflow::WorkflowError;

#[derive(Debug)]
pub enum Failure {
    /// The command did its work, and what it was asked to check does not hold.
    Check(Diagnostic),
    /// The user can put it right by changing a file or a flag.
    BadInput(Diagnostic),
    /// The input was sound and the machine failed, as when the disk is full.
    Machine(Diagnostic),
    /// Stopped by Ctrl-C. The command has already said how to go on.
    Interrupted,
}

impl Failure {
    pub fn exit_code(&self) -> u8 {
        match self {
            Self::Check(_) => 1,
            Self::BadInput(_) => 2,
            Self::Machine(_) => 3,
            Self::Interrupted => 130,
        }
    }

    /// What there is to tell the user, beyond what the command has printed.
    pub fn diagnostic(&self) -> Option<&Diagnostic> {
        match self {
            Self::Check(diagnostic) | Self::BadInput(diagnostic) | Self::Machine(diagnostic) => Some(diagnostic),
            Self::Interrupted => None,
        }
    }
}

impl From<Diagnostic> for Failure {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::BadInput(diagnostic)
    }
}

impl From<WriteError> for Failure {
    fn from(error: WriteError) -> Self {
        let diagnostic = Diagnostic::new(error.to_string());
        if error.is_bad_path() {
            Self::BadInput(diagnostic.help("choose a place that you can write to"))
        } else {
            Self::Machine(diagnostic.help("check that the disk has room, then try again"))
        }
    }
}

impl From<WorkflowError> for Failure {
    fn from(error: WorkflowError) -> Self {
        match error {
            WorkflowError::Input(diagnostic) => diagnostic.into(),
            WorkflowError::Write(error) => error.into(),
            WorkflowError::Game(diagnostic) => Self::Machine(diagnostic),
            WorkflowError::Interrupted => Self::Interrupted,
            other => Self::Machine(Diagnostic::new(other.to_string())),
        }
    }
}

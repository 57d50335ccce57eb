//! The command's failures as Python's exceptions.

use guardtune::brain::{NameError, ProfileError};
use guardtune::input::Diagnostic;
use guardtune::tuning::ExperimentError;
use guardtune::workflow::WorkflowError;
use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::import_exception;
use pyo3::prelude::*;

import_exception!(guardtune._errors, Error);
import_exception!(guardtune._errors, InputError);
import_exception!(guardtune._errors, InputWarning);

/// What the command exits with 2 for is an `InputError`, and what it exits with 3 for is a plain `Error`.
pub fn raise(error: impl Into<WorkflowError>) -> PyErr {
    match error.into() {
        WorkflowError::Input(diagnostic) => InputError::new_err(diagnostic.to_string()),
        WorkflowError::Write(error) if error.is_bad_path() => InputError::new_err(error.to_string()),
        WorkflowError::Interrupted => PyKeyboardInterrupt::new_err(()),
        other => Error::new_err(other.to_string()),
    }
}

/// Issues an `InputWarning` from any thread. Work that has begun is not stopped by a filter that makes it an error.
pub fn warn(warning: &Diagnostic) {
    Python::attach(|py| {
        let arguments = (warning.to_string(), py.get_type::<InputWarning>());
        if let Err(error) = py.import("warnings").and_then(|module| module.call_method1("warn", arguments)) {
            error.write_unraisable(py, None);
        }
    });
}

/// An error of an inner layer, which knows no file or line.
pub trait Explain {
    fn explain(self) -> Diagnostic;
}

macro_rules! explain {
    ($($error:ty),+) => {$(
        impl Explain for $error {
            fn explain(self) -> Diagnostic {
                Diagnostic::new(self.message).help(self.help)
            }
        }
    )+};
}
explain!(ExperimentError, NameError, ProfileError);

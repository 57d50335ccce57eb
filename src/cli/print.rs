//! Results go to standard output and all else to standard error. Unlike `println!`, nothing here panics.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};

use super::failure::Failure;
use crate::input::Diagnostic;

/// Prints a result. A reader that has stopped listening, as `head` does, is no failure.
pub fn out(text: impl Display) -> Result<(), Failure> {
    let mut stdout = io::stdout().lock();
    match writeln!(stdout, "{text}").and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Failure::Machine(Diagnostic::new(format!("cannot write to standard output: {error}"))))
        }
        _ => Ok(()),
    }
}

pub fn note(text: impl Display) {
    // With standard error gone there is nobody left to tell.
    let _ = writeln!(io::stderr().lock(), "{text}");
}

pub fn warnings(warnings: &[Diagnostic]) {
    for warning in warnings {
        note(format_args!("warning: {warning}"));
    }
}

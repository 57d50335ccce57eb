//! Ctrl-C as a request to stop at the next safe point.

use std::ops::ControlFlow;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use super::failure::Failure;

/// Programs that pass a signal on, as `timeout` does, can deliver one Ctrl-C twice within this time.
const ECHO: Duration = Duration::from_millis(200);

static REQUESTED_AT: OnceLock<Instant> = OnceLock::new();

/// From now on the first Ctrl-C is only noted. A second one ends the process at once.
pub fn listen() {
    // Without a handler Ctrl-C kills the process, which a run survives too.
    let _ = ctrlc::set_handler(|| {
        if REQUESTED_AT.get_or_init(Instant::now).elapsed() > ECHO {
            std::process::exit(Failure::Interrupted.exit_code().into());
        }
    });
}

/// Whether to go on.
pub fn poll() -> ControlFlow<()> {
    if REQUESTED_AT.get().is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
}

//! Ctrl-C as a request to stop at the next safe point.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};

use super::failure::Failure;

static REQUESTED: AtomicBool = AtomicBool::new(false);

/// From now on the first Ctrl-C, or signal to terminate, is only noted. A second one ends the process at once.
pub fn listen() {
    // Without a handler Ctrl-C kills the process, which a run survives too.
    let _ = ctrlc::try_set_handler(|| {
        if REQUESTED.swap(true, Ordering::Relaxed) {
            std::process::exit(Failure::Interrupted.exit_code().into());
        }
    });
}

/// Whether to go on.
pub fn poll() -> ControlFlow<()> {
    if REQUESTED.load(Ordering::Relaxed) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
}

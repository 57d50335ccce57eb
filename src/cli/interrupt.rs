//! Ctrl-C as a request to stop at the next safe point.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, OnceLock};
use std::time::{Duration, Instant};

use super::failure::Failure;
use crate::store::file::exit_between_files;

/// Programs that pass a signal on, as `timeout` does, can deliver one Ctrl-C twice within this time.
const REPEAT_WINDOW: Duration = Duration::from_millis(200);

static IS_LISTENING: AtomicBool = AtomicBool::new(false);
static REQUESTED_AT: OnceLock<Instant> = OnceLock::new();
static IS_TERMINATED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// From now on Ctrl-C lets a file that is being written be finished, and then ends the process.
pub fn handle() {
    // Without a handler Ctrl-C kills the process, which a run survives too.
    let _ = ctrlc::set_handler(|| {
        if !IS_LISTENING.load(Ordering::Relaxed) || REQUESTED_AT.get_or_init(Instant::now).elapsed() > REPEAT_WINDOW {
            exit_between_files(Failure::Interrupted.exit_code());
        }
    });
}

/// From now on the first Ctrl-C is only noted. A second one ends the process.
pub fn listen() {
    IS_LISTENING.store(true, Ordering::Relaxed);
}

/// From now on `kill` and the closing of the terminal are only noted too, for work that is held in memory alone.
#[cfg(unix)]
pub fn listen_for_termination() {
    use std::io::{IsTerminal, stderr, stdout};

    use signal_hook::consts::{SIGHUP, SIGTERM};

    // `nohup` takes both streams off the terminal, and a handler would end what it means to keep running.
    let has_terminal = stdout().is_terminal() || stderr().is_terminal();
    for signal in [SIGTERM].into_iter().chain(has_terminal.then_some(SIGHUP)) {
        let _ = signal_hook::flag::register(signal, Arc::clone(&IS_TERMINATED));
    }
}

/// Whether to go on.
pub fn poll() -> ControlFlow<()> {
    let is_requested = REQUESTED_AT.get().is_some() || IS_TERMINATED.load(Ordering::Relaxed);
    if is_requested { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
}

//! Long work, done without the GIL and stopped by Ctrl-C.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use guardtune::workflow::WorkflowError;
use pyo3::prelude::*;

use crate::error::{Error, raise};

const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);

/// Tells work whether to go on.
pub struct Stop(AtomicBool);

impl Stop {
    pub fn poll(&self) -> ControlFlow<()> {
        if self.0.load(Ordering::Relaxed) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

/// Does `job` on `threads`, or one for each core, while the calling thread runs Python's signal handlers. If one
/// raises, the job is asked to stop, and the exception is passed on once it has.
///
/// Each call has a pool of its own: rayon's global one has no threads after a `fork`, and would hang `multiprocessing`.
pub fn work<T: Send>(
    py: Python,
    threads: Option<usize>,
    job: impl FnOnce(&Stop) -> Result<T, WorkflowError> + Send,
) -> PyResult<T> {
    py.detach(|| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0)).build();
        let pool = pool.map_err(|error| Error::new_err(format!("cannot start threads: {error}")))?;
        let (stop, mut done, mut raised) = (Stop(AtomicBool::new(false)), None, None);
        pool.in_place_scope(|scope| {
            // Nothing is sent. The sender is dropped when the job ends, even by a panic.
            let (working, ended) = mpsc::channel::<()>();
            scope.spawn(|_| {
                done = Some(job(&stop));
                drop(working);
            });
            while raised.is_none() && ended.recv_timeout(SIGNAL_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                raised = Python::try_attach(|py| py.check_signals().err()).flatten();
            }
            stop.0.store(true, Ordering::Relaxed);
        });
        raised.map_or_else(|| done.expect("the scope waits for the job").map_err(raise), Err)
    })
}

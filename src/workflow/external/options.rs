//! What the caller says about a game, and what it hears back.

use std::time::Duration;

/// How to run a game's workers. It cannot be read from a file, so that opening a project never runs a program.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct GameOptions {
    /// A line for the system's shell, which starts one worker.
    pub command: String,
    /// The most workers at a time; at least one.
    pub workers: usize,
    /// How long a worker may take to start, and then to finish each episode.
    pub timeout: Duration,
    /// How often a failed worker is replaced, with no episode finished in between, before the work stops.
    pub retries: u32,
}

impl GameOptions {
    /// One worker, with a minute for each episode and two retries.
    pub fn new(command: impl Into<String>) -> Self {
        Self { command: command.into(), workers: 1, timeout: Duration::from_secs(60), retries: 2 }
    }
}

/// What happens while a game plays.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub enum GameEvent<'a> {
    /// Sent many times a second, so that the watcher can stop the work at any moment.
    Working {
        /// The episodes that are finished, of those that this [`Game`](super::Game) has been asked for.
        episodes: u64,
    },
    /// A worker was stopped. The episodes that it had finished are kept.
    Failed {
        /// Counted from 0.
        worker: usize,
        /// What it did, as words to follow "the worker".
        fault: &'a str,
        /// The last lines that it printed, other than its messages.
        log: &'a [String],
        /// Whether another takes its place.
        is_retried: bool,
    },
}

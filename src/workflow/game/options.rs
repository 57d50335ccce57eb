//! What the caller says about a game, and what it hears back.

use std::path::Path;
use std::time::Duration;

/// How to run a game's workers. It cannot be read from a file, so that opening a project never runs a program.
#[derive(Debug, Clone)]
pub struct GameOptions {
    /// A line for the system's shell, which starts one worker.
    pub command: String,
    /// The most workers at a time; at least one.
    pub workers: usize,
    /// How long a worker may take to start, and then to finish each episode.
    pub timeout: Duration,
    /// How often a failed worker is replaced, with no episode finished in between, before the work stops.
    pub retries: u32,
    /// What the game's outcomes are checked for.
    pub randomness: Randomness,
}

/// Where the chance in a game's episodes comes from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Randomness {
    /// A seed gives the same episode each time, and other seeds give others.
    Seeded,
    /// Nothing is left to chance, so every seed may give the same episode.
    None,
    /// A seed may give another episode each time.
    Unrepeatable,
}

/// What happens while a game plays.
#[derive(Debug, Clone, Copy)]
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
    /// An evaluation stopped short, and the same one will go on from its finished episodes.
    Saved {
        episodes: usize,
        /// The file that holds them.
        path: &'a Path,
    },
    /// An evaluation goes on without a file for its finished episodes.
    Unsaved {
        /// Why it has none.
        reason: &'a str,
    },
    /// An evaluation takes the episodes of an earlier attempt as played.
    Resumed {
        episodes: usize,
        /// How many of them were played again and went the same way. An unrepeatable game plays none.
        repeated: usize,
        /// The file that holds them.
        path: &'a Path,
    },
    /// An evaluation drops the episodes of an earlier attempt, since the game now plays one of them differently.
    Changed {
        episodes: usize,
        /// Which episode, and how it went each time.
        change: &'a str,
    },
}

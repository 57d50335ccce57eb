//! What reaches the session from other threads, and what it tells the terminal.

use std::path::PathBuf;
use std::sync::Arc;

use axum::extract::ws::Utf8Bytes;
use serde::Deserialize;

use super::counts::Counts;
use super::project::LoadedProject;
use crate::input::Diagnostic;
use crate::tuning::Evaluation;
use crate::world::Point;

/// News from a server, for whoever started it.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum PlayEvent {
    /// An attempt was recorded in this file.
    Recorded(PathBuf),
    /// A profile was saved as this file.
    Saved(PathBuf),
    /// Files changed, and were read again.
    Reloaded,
    /// Something is amiss, such as a broken file, and the server goes on.
    Warning(Diagnostic),
}

/// Tells one socket from another.
pub type PageId = u64;

/// The messages on their way to one page. Dropping it closes the page's socket.
pub type Outbox = tokio::sync::mpsc::Sender<Utf8Bytes>;

pub enum Event {
    Joined { page: PageId, has_token: bool, outbox: Outbox },
    Left(PageId),
    Asked(PageId, PageCommand),
    Loaded(Result<Arc<LoadedProject>, Diagnostic>),
    Estimated { revision: u64, figures: Result<Box<Figures>, String> },
    Written(PlayEvent),
}

/// How a profile has played so far.
pub struct Figures {
    pub evaluation: Evaluation,
    /// By level and then by intruder.
    pub counts: Vec<Vec<Counts>>,
    pub is_final: bool,
}

/// All that a page can say. None of it is a file's path, or the intruder's position.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
pub enum PageCommand {
    /// The keys that are now held.
    Keys {
        way: [i8; 2],
        crouch: bool,
        run: bool,
    },
    Act,
    Restart,
    /// Become the page that steers.
    Take,
    Profile {
        name: String,
    },
    Level {
        name: String,
    },
    /// `None` for the person.
    Intruder {
        name: Option<String>,
    },
    Gene {
        key: String,
        value: f64,
    },
    /// Changes one stop of a guard on the present level. Both go by their indices.
    Stop {
        guard: usize,
        stop: usize,
        edit: StopEdit,
    },
    /// Undo the sliders and the stops.
    Reset,
    Save,
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StopEdit {
    Move(Point),
    /// The new stop comes before the one that has its index.
    Add(Point),
    Remove,
}

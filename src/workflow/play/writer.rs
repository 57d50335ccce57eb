//! The only writing that the server does. It chooses every name itself.

use std::collections::VecDeque;
use std::path::Path;
use std::sync::mpsc::{Receiver, Sender};

use super::event::{Event, PlayEvent};
use super::project::SavedProfile;
use crate::input::Diagnostic;
use crate::store::file::{WriteError, write_numbered};

pub enum FileToWrite {
    Attempt(Vec<u8>),
    Profile { text: String, tier: Option<String> },
}

/// Writes files into `folder` until no more can come. One that fails is tried again with the next, and at the end.
pub fn write_all(
    folder: &Path,
    files: Receiver<FileToWrite>,
    events: Sender<Event>,
    saves: Sender<SavedProfile>,
) -> Result<(), WriteError> {
    let tell = |news| drop(events.send(Event::Written(news)));
    let mut waiting = VecDeque::new();
    let flush = |waiting: &mut VecDeque<FileToWrite>| {
        while let Some(file) = waiting.front() {
            tell(match file {
                FileToWrite::Attempt(trace) => PlayEvent::Recorded(write_numbered(folder, "attempt", "jsonl", trace)?),
                FileToWrite::Profile { text, tier } => {
                    let path = write_numbered(folder, "profile", "yaml", text.as_bytes())?;
                    drop(saves.send(SavedProfile { path: path.clone(), tier: tier.clone() }));
                    PlayEvent::Saved(path)
                }
            });
            waiting.pop_front();
        }
        Ok::<(), WriteError>(())
    };
    for file in files {
        waiting.push_back(file);
        if let Err(error) = flush(&mut waiting) {
            let help = "it is kept in memory, and tried again with the next file and when the server stops";
            tell(PlayEvent::Warning(Diagnostic::new(error.to_string()).help(help)));
        }
    }
    flush(&mut waiting)
}

//! The only writing that the server does. It chooses every name itself.

use std::collections::VecDeque;
use std::path::Path;
use std::sync::mpsc::{Receiver, Sender};

use super::event::{Event, PlayEvent};
use super::project::SavedProfile;
use crate::input::{Diagnostic, is_unedited_patrols, patrols_beside};
use crate::store::file::{WriteError, write_file, write_numbered};

pub enum FileToWrite {
    Attempt(Vec<u8>),
    /// With the texts of its patrols, and of each whole level that those change.
    Profile {
        text: String,
        tier: Option<String>,
        patrols: String,
        levels: Vec<String>,
    },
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
                FileToWrite::Profile { text, tier, patrols, levels } => {
                    let path = write_numbered(folder, "profile", "yaml", text.as_bytes())?;
                    // A profile that was deleted may have left its patrols behind.
                    if !levels.is_empty() || is_unedited_patrols(&patrols_beside(&path)) {
                        write_file(&patrols_beside(&path), patrols)?;
                    }
                    for level in levels {
                        write_numbered(folder, "level", "yaml", level.as_bytes())?;
                    }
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

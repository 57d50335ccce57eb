//! The attempts of earlier playtests, read back from their traces.

use std::path::Path;

use super::tally::AttemptTally;
use crate::input::Diagnostic;
use crate::store::file::names_in;
use crate::store::trace::Trace;

/// What a playtest goes on from.
#[derive(Default)]
pub struct EarlierAttempts {
    pub(super) tally: AttemptTally,
    /// The number of the next attempt, so that it does not repeat one of these.
    pub(super) next: u64,
    pub(super) warnings: Vec<Diagnostic>,
}

impl EarlierAttempts {
    pub fn read(folder: &Path) -> Self {
        let mut earlier = Self::default();
        for name in names_in(folder).iter().filter(|name| name.starts_with("attempt-") && name.ends_with(".jsonl")) {
            match Trace::read(&folder.join(name)) {
                Ok(trace) if trace.header()["playtest"] == true => {
                    earlier.tally.add_trace(&trace);
                    earlier.next = earlier.next.max(trace.header()["episode"].as_u64().unwrap_or(0).saturating_add(1));
                }
                Ok(_) => {}
                Err(error) => earlier.warnings.push(error.help("it is left out of the tally")),
            }
        }
        earlier
    }
}

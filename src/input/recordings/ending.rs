//! How a table says that an attempt ended.

use std::collections::BTreeSet;

use super::cell;
use super::headings::plain;
use super::table::{Row, Table};
use crate::input::source::Diagnostic;
use crate::world::Ending;

/// Each ending with the words for it.
const ENDINGS: [(RecordedEnding, &str); 6] = [
    (CAUGHT, "caught captured died dead death killed busted lost lose loss fail failed failure"),
    (RecordedEnding::Known(Ending::Ghost), "ghost ghosted undetected unseen"),
    (RecordedEnding::Known(Ending::Getaway), "getaway gotaway"),
    (RecordedEnding::Known(Ending::Timeout), "timeout timedout outoftime timeup"),
    (RecordedEnding::Finished, "finished finish won win success complete completed cleared escaped victory"),
    (RecordedEnding::Abandoned, "abandoned abandon quit restart restarted aborted cancelled gaveup"),
];
const CAUGHT: RecordedEnding = RecordedEnding::Known(Ending::Caught);

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum RecordedEnding {
    Known(Ending),
    /// A ghost run or a getaway.
    Finished,
    Abandoned,
}

impl RecordedEnding {
    /// `None` if the row has none.
    pub(super) fn of(table: &Table, row: &Row) -> Result<Option<Self>, Diagnostic> {
        let help = "write one of: caught, ghost, getaway, timeout, finished, abandoned";
        row.parsed("ending", |text| Self::read(table.heading("ending"), text).ok_or(help))
    }

    /// A word, or a yes or no under a heading such as `caught` or `won`.
    fn read(heading: &str, text: &str) -> Option<Self> {
        let named = |text: &str| {
            ENDINGS.iter().find(|(_, words)| words.split(' ').any(|word| word == plain(text))).map(|&(it, _)| it)
        };
        named(text).or_else(|| match (named(heading)?, cell::switch(text).ok()?) {
            (CAUGHT, true) | (Self::Finished, false) => Some(CAUGHT),
            (CAUGHT, false) | (Self::Finished, true) => Some(Self::Finished),
            _ => None,
        })
    }
}

/// Refuses a table whose endings were found by a synonym, if a column that is not read tells more of them apart. Telemetry
/// often has a `status` that is the same for every attempt.
pub fn check_ending_column(table: &Table) -> Result<(), Diagnostic> {
    let kinds = |heading: &str, cells: &mut dyn Iterator<Item = String>| {
        let kind = |text: String| ENDINGS.iter().position(|&(it, _)| Some(it) == RecordedEnding::read(heading, &text));
        cells.map(kind).collect::<Option<BTreeSet<usize>>>().map_or(0, |kinds| kinds.len())
    };
    let own = kinds(table.heading("ending"), &mut table.cells("ending"));
    table.check_rivals("ending", "ending", |heading, cells| kinds(heading, cells) > own)
}

//! Tables with a row for each attempt.

use std::path::PathBuf;

use super::headings::{Column, Renaming, plain};
use super::positions::add_positions;
use super::table::{Row, Table};
use crate::input::source::{Diagnostic, Loaded, Origin, Reader};
use crate::world::{Ending, Point};

const MOST_ATTEMPTS: usize = 200_000;

/// Of attempts and of positions.
const COLUMNS: [Column; 14] = [
    ("level", "level_name level_id map map_name scene stage mission"),
    ("section", "checkpoint"),
    ("ending", "outcome result end end_reason status"),
    ("player", "player_id player_name tester user user_id participant intruder"),
    ("attempt", "attempt_id episode run run_id try id"),
    ("episode_time", "duration elapsed elapsed_time play_time time_taken seconds time t"),
    ("chases", "chase_count times_chased num_chases"),
    ("tier", "difficulty"),
    ("profile", ""),
    ("ended_column", "column col"),
    ("ended_row", "row"),
    ("x", "ended_x end_x pos_x position_x"),
    ("y", "ended_y end_y pos_y position_y"),
    ("z", "ended_z end_z pos_z position_z"),
];

/// Each ending with the words for it.
const ENDINGS: [(RecordedEnding, &str); 6] = [
    (
        RecordedEnding::Known(Ending::Caught),
        "caught captured died dead death killed busted lost lose loss fail failed failure",
    ),
    (RecordedEnding::Known(Ending::Ghost), "ghost ghosted undetected unseen"),
    (RecordedEnding::Known(Ending::Getaway), "getaway gotaway"),
    (RecordedEnding::Known(Ending::Timeout), "timeout timedout outoftime timeup"),
    (RecordedEnding::Finished, "finished finish won win success complete completed cleared escaped victory"),
    (RecordedEnding::Abandoned, "abandoned abandon quit restart restarted aborted cancelled gaveup"),
];

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum RecordedEnding {
    Known(Ending),
    /// A ghost run or a getaway.
    Finished,
    Abandoned,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Place {
    Cell(Point),
    /// Metres to the right and down the map from the world's origin, and up.
    World([f64; 2], Option<f64>),
}

#[derive(Debug, Clone, PartialEq)]
pub struct AttemptRow {
    pub origin: Origin,
    pub level: Option<String>,
    pub section: Option<String>,
    pub tier: Option<String>,
    pub profile: Option<String>,
    pub player: Option<String>,
    /// What its positions know it by.
    pub(super) id: Option<String>,
    pub ending: RecordedEnding,
    /// In seconds.
    pub time: Option<f64>,
    pub chases: Option<u32>,
    pub ended_at: Option<Place>,
    /// Seconds and places, in order.
    pub path: Vec<(f64, Place)>,
}

/// The attempts in some tables, with their positions from any others among them.
pub fn read_attempts(paths: &[PathBuf], renamings: &[Renaming]) -> Result<Loaded<Vec<AttemptRow>>, Diagnostic> {
    Reader::load(|reader| {
        let tables = paths.iter().map(|path| Table::read(reader, path, &COLUMNS, renamings));
        let tables = tables.collect::<Result<Vec<Table>, _>>()?;
        let headings: Vec<String> = tables.iter().flat_map(|table| table.headings.clone()).collect();
        renamings.iter().try_for_each(|renaming| renaming.check(&COLUMNS, &headings))?;
        let (own, others): (Vec<&Table>, Vec<&Table>) = tables.iter().partition(|table| table.has("ending"));
        if let Some(table) =
            others.iter().find(|table| own.is_empty() || !(table.has("x") || table.has("ended_column")))
        {
            return Err(table.lacks("ending"));
        }
        let mut attempts = Vec::new();
        for row in own.into_iter().flat_map(Table::rows) {
            if row.is_summary() && row.text("ending").and_then(ending).is_none() {
                continue;
            }
            if attempts.len() == MOST_ATTEMPTS {
                let refusal = Diagnostic::new(format!("there are more than the limit of {MOST_ATTEMPTS} attempts"));
                return Err(refusal.at(row.origin()).help("keep a random part of them; a few thousand are plenty"));
            }
            attempts.push(attempt(&row)?);
        }
        others.into_iter().try_for_each(|table| add_positions(reader, table, &mut attempts))?;
        Ok(attempts)
    })
}

fn ending(text: &str) -> Option<RecordedEnding> {
    ENDINGS.iter().find(|(_, words)| words.split(' ').any(|word| word == plain(text))).map(|&(ending, _)| ending)
}

fn attempt(row: &Row) -> Result<AttemptRow, Diagnostic> {
    row.check_width()?;
    let text = |column| row.text(column).map(str::to_owned);
    let help = "write one of: caught, ghost, getaway, timeout, finished, abandoned";
    let ending = row.parsed("ending", |text| ending(text).ok_or(help))?;
    let chases = row.number("chases")?;
    if chases.is_some_and(|count| count.fract() != 0.0 || !(0.0..1e6).contains(&count)) {
        return Err(row.error("chases", "write how many chases there were, such as 0 or 2"));
    }
    Ok(AttemptRow {
        origin: row.origin(),
        level: text("level"),
        section: text("section"),
        tier: text("tier"),
        profile: text("profile"),
        player: text("player"),
        id: text("attempt"),
        ending: ending.unwrap_or(RecordedEnding::Abandoned),
        time: row.duration("episode_time")?,
        chases: chases.map(|count| count as u32),
        ended_at: place(row)?,
        path: Vec::new(),
    })
}

/// With a `z`, the `y` is a height.
pub(super) fn place(row: &Row) -> Result<Option<Place>, Diagnostic> {
    if let Some(column) = row.number("ended_column")? {
        return Ok(row.number("ended_row")?.map(|row| Place::Cell([column as f32, row as f32])));
    }
    let Some(x) = row.number("x")? else { return Ok(None) };
    Ok(match (row.number("y")?, row.number("z")?) {
        (height, Some(z)) => Some(Place::World([x, z], height)),
        (y, None) => y.map(|y| Place::World([x, y], None)),
    })
}

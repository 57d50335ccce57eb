//! Tables with a row for each attempt.

use std::path::PathBuf;

use super::cell;
use super::ending::{RecordedEnding, check_ending_column};
use super::headings::{Column, Renaming, plain};
use super::place::{Place, PlaceColumns};
use super::positions::{add_positions, last_moments};
use super::table::{Row, Table};
use crate::input::source::{Diagnostic, Loaded, Origin, Reader};

const MOST_ATTEMPTS: usize = 200_000;
/// A clock is set back less than once in so many rows.
const CLOCK_ROWS: usize = 6;

/// Of attempts and of positions.
const COLUMNS: [Column; 15] = [
    ("level", "level_name level_id map map_name scene stage mission"),
    ("section", "checkpoint"),
    ("ending", "outcome result end end_reason status caught died won success"),
    ("player", "player_id player_name tester user user_id participant intruder"),
    ("attempt", "attempt_id episode run run_id try id"),
    ("episode_time", "duration play_time time_taken time_spent"),
    ("time", "t elapsed elapsed_time seconds"),
    ("chases", "chase_count times_chased num_chases"),
    ("tier", "difficulty"),
    ("profile", ""),
    ("ended_column", "column col"),
    ("ended_row", "row"),
    ("x", "ended_x end_x pos_x position_x"),
    ("y", "ended_y end_y pos_y position_y"),
    ("z", "ended_z end_z pos_z position_z"),
];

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
        let (mut own, mut positions, mut followed) = (Vec::new(), Vec::new(), Vec::new());
        for table in &tables {
            match table.has("ending").then(|| last_moments(table)) {
                Some(None) => own.push(table),
                Some(Some(lasts)) => followed.push((table, lasts)),
                None if !tables.iter().any(|other| other.has("ending")) => return Err(table.lacks("ending")),
                None if PlaceColumns::are_in(table) => positions.push(table),
                // The recorder writes its log of the guards beside its attempts.
                None if table.has_headings(["guard", "state"]) => {}
                None => return Err(table.lacks("ending")),
            }
        }
        let mut attempts = Vec::new();
        for table in &own {
            check_time_column(table)?;
            add_attempts(reader, table, table.rows(), &mut attempts)?;
        }
        for (table, lasts) in followed {
            if own.is_empty() {
                add_attempts(reader, table, lasts.into_iter(), &mut attempts)?;
            }
            positions.push(table);
        }
        positions.into_iter().try_for_each(|table| add_positions(reader, table, &mut attempts))?;
        Ok(attempts)
    })
}

fn add_attempts<'a>(
    reader: &mut Reader,
    table: &Table,
    rows: impl Iterator<Item = Row<'a>>,
    attempts: &mut Vec<AttemptRow>,
) -> Result<(), Diagnostic> {
    check_ending_column(table)?;
    reader.warn_all(table.passed_over("episode_time").filter(|_| !table.has("time")));
    let places = PlaceColumns::of(table);
    for row in rows.filter(|row| !row.is_summary() || matches!(RecordedEnding::of(table, row), Ok(Some(_)))) {
        if attempts.len() == MOST_ATTEMPTS {
            let refusal = Diagnostic::new(format!("there are more than the limit of {MOST_ATTEMPTS} attempts"));
            return Err(refusal.at(row.origin()).help("keep a random part of them; a few thousand are plenty"));
        }
        attempts.push(attempt(table, places, &row)?);
    }
    Ok(())
}

/// Refuses a `time` that rises down the rows, as a session's clock does, if another column could hold the attempts' lengths.
fn check_time_column(table: &Table) -> Result<(), Diagnostic> {
    let times: Vec<f64> = table.rows().filter_map(|row| row.duration("time").ok()?).collect();
    let falls = times.windows(2).filter(|pair| pair[1] < pair[0]).count();
    let is_clock = !table.has("episode_time") && times.len() >= CLOCK_ROWS && falls * CLOCK_ROWS < times.len();
    table.check_rivals("time", "episode_time", |heading, mut cells| {
        let is_of_time = ["time", "duration", "length", "sec"].iter().any(|word| plain(heading).contains(word));
        is_clock && is_of_time && (&mut cells).all(|text| cell::duration(&text, Some('.'), 1.0).is_ok())
    })
}

fn attempt(table: &Table, places: PlaceColumns, row: &Row) -> Result<AttemptRow, Diagnostic> {
    row.check_width()?;
    let text = |column| row.text(column).map(str::to_owned);
    let ending = RecordedEnding::of(table, row)?;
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
        time: row.duration(if table.has("episode_time") { "episode_time" } else { "time" })?,
        chases: chases.map(|count| count as u32),
        ended_at: places.read(row)?,
        path: Vec::new(),
    })
}

//! Tables with a row for each moment of an attempt.

use std::collections::BTreeMap;

use super::attempts::AttemptRow;
use super::place::PlaceColumns;
use super::table::{Row, Table};
use crate::input::source::{Diagnostic, Reader};
use crate::text::counted;

/// What tells an attempt from the others, as far as the table of positions has it.
const KEYS: [&str; 4] = ["attempt", "level", "section", "player"];

/// The last row of each attempt, if a table that has endings also follows its attempts through time.
pub fn last_moments(table: &Table) -> Option<Vec<Row<'_>>> {
    let (mut lasts, mut places) = (Vec::<Row>::new(), BTreeMap::new());
    let (mut later, mut earlier) = (0, 0);
    for row in table.rows().take_while(|_| table.has("attempt") && PlaceColumns::are_in(table)) {
        let index = *places.entry(KEYS.map(|column| row.text(column).map(str::to_owned))).or_insert(lasts.len());
        let Some(last) = lasts.get_mut(index) else {
            lasts.push(row);
            continue;
        };
        let is_later = time(&row).ok()? >= time(last).ok()?;
        *if is_later { &mut later } else { &mut earlier } += 1;
        *last = row;
    }
    (later > lasts.len() && later > 10 * earlier).then_some(lasts)
}

pub fn add_positions(reader: &mut Reader, table: &Table, attempts: &mut [AttemptRow]) -> Result<(), Diagnostic> {
    if !table.has("attempt") || !(table.has("time") || table.has("episode_time")) {
        return Err(table.lacks(if table.has("attempt") { "time" } else { "attempt" }));
    }
    let is_used = |at: usize| table.has(KEYS[at]) && attempts.iter().any(|attempt| keys_of(attempt)[at].is_some());
    let used: Vec<usize> = (0..KEYS.len()).filter(|&at| is_used(at)).collect();
    // A tool that takes a column for numbers writes 7 as 7.0.
    let part = |text: &str| text.strip_suffix(".0").unwrap_or(text).to_lowercase();
    let key = |parts: [Option<&str>; 4]| used.iter().map(|&at| parts[at].map(part)).collect::<Vec<_>>();
    let mut owners = BTreeMap::<_, Vec<usize>>::new();
    for (index, attempt) in attempts.iter().enumerate().filter(|(_, attempt)| attempt.id.is_some()) {
        owners.entry(key(keys_of(attempt))).or_default().push(index);
    }

    let (places, mut matched, mut strays, mut first_stray) = (PlaceColumns::of(table), 0, 0, None);
    for row in table.rows().filter(|row| !row.is_summary()) {
        row.check_width()?;
        let Some(moment) = time(&row)?.zip(places.read(&row)?) else { continue };
        match *owners.get(&key(KEYS.map(|column| row.text(column)))).map_or(&[][..], Vec::as_slice) {
            [owner] => {
                attempts[owner].path.push(moment);
                matched += 1;
            }
            [one, other, ..] => return Err(ambiguous(&row, [&attempts[one], &attempts[other]])),
            [] => (strays, first_stray) = (strays + 1, first_stray.or(Some(row.origin()))),
        }
    }
    if matched == 0 {
        let refusal = table.error("none of these positions belongs to any of the attempts".to_owned());
        return Err(
            refusal.help("give both tables a column `attempt` with the same names, and each row a time and a place")
        );
    }
    if let Some(origin) = first_stray {
        let warning = Diagnostic::new(format!("left out {} of attempts that have no row", counted(strays, "position")));
        reader.warn(warning.at(origin).help("check their `attempt`, unless they were given up"));
    }
    attempts.iter_mut().for_each(|attempt| attempt.path.sort_by(|one, other| one.0.total_cmp(&other.0)));
    Ok(())
}

fn time(row: &Row) -> Result<Option<f64>, Diagnostic> {
    row.duration(if row.text("time").is_some() { "time" } else { "episode_time" })
}

fn keys_of(attempt: &AttemptRow) -> [Option<&str>; 4] {
    [&attempt.id, &attempt.level, &attempt.section, &attempt.player].map(Option::as_deref)
}

fn ambiguous(row: &Row, [one, other]: [&AttemptRow; 2]) -> Diagnostic {
    Diagnostic::new(format!("this position could belong to the attempt at {} or at {}", one.origin, other.origin))
        .at(row.origin())
        .help("give each attempt a number of its own, or give the positions a `level` or a `player` too")
}

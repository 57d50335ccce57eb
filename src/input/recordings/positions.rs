//! Tables with a row for each moment of an attempt.

use std::collections::BTreeMap;

use super::attempts::{AttemptRow, place};
use super::table::{Row, Table};
use crate::input::source::{Diagnostic, Reader};
use crate::text::counted;

/// What tells an attempt from the others, as far as the table of positions has it.
const KEYS: [&str; 4] = ["attempt", "level", "section", "player"];

pub fn add_positions(reader: &mut Reader, table: &Table, attempts: &mut [AttemptRow]) -> Result<(), Diagnostic> {
    if let Some(column) = ["attempt", "episode_time"].into_iter().find(|column| !table.has(column)) {
        return Err(table.lacks(column));
    }
    let is_used = |at: usize| table.has(KEYS[at]) && attempts.iter().any(|attempt| keys_of(attempt)[at].is_some());
    let used: Vec<usize> = (0..KEYS.len()).filter(|&at| is_used(at)).collect();
    if used.first() != Some(&0) {
        let refusal = table.error("these positions cannot be matched with their attempts".to_owned());
        return Err(refusal.help("give the table of attempts a column `attempt` too"));
    }
    let key = |parts: [Option<&str>; 4]| used.iter().map(|&at| parts[at].map(str::to_lowercase)).collect::<Vec<_>>();
    let mut owners = BTreeMap::<_, Vec<usize>>::new();
    attempts.iter().enumerate().for_each(|(index, it)| owners.entry(key(keys_of(it))).or_default().push(index));

    let (mut strays, mut first_stray) = (0, None);
    for row in table.rows().filter(|row| !row.is_summary()) {
        row.check_width()?;
        match owners.get(&key(KEYS.map(|column| row.text(column)))).map_or(&[][..], Vec::as_slice) {
            &[owner] => attempts[owner].path.extend(row.duration("episode_time")?.zip(place(&row)?)),
            &[one, other, ..] => return Err(ambiguous(&row, [&attempts[one], &attempts[other]])),
            [] => (strays, first_stray) = (strays + 1, first_stray.or(Some(row.origin()))),
        }
    }
    if let Some(origin) = first_stray {
        let warning = Diagnostic::new(format!("left out {} of attempts that have no row", counted(strays, "position")));
        reader.warn(warning.at(origin).help("that is as it should be for attempts that were given up"));
    }
    attempts.iter_mut().for_each(|attempt| attempt.path.sort_by(|one, other| one.0.total_cmp(&other.0)));
    Ok(())
}

fn keys_of(attempt: &AttemptRow) -> [Option<&str>; 4] {
    [&attempt.id, &attempt.level, &attempt.section, &attempt.player].map(Option::as_deref)
}

fn ambiguous(row: &Row, [one, other]: [&AttemptRow; 2]) -> Diagnostic {
    Diagnostic::new(format!("this position could belong to the attempt at {} or at {}", one.origin, other.origin))
        .at(row.origin())
        .help("give each attempt a number of its own, or give the positions a `level` or a `player` too")
}

//! Tables with a row for each decision of a guard.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::headings::{Column, Renaming, plain};
use super::table::{Row, Table};
use crate::brain::{Action, MoveStatus, NameError, Percept, Sighting, State};
use crate::input::source::{Diagnostic, Loaded, Reader};
use crate::tuning::{BrainLog, GuardTrack, LoggedStep};

const COLUMNS: [Column; 24] = [
    ("episode", "attempt attempt_id run session"),
    ("guard", "guard_id guard_name npc agent enemy"),
    ("kind", ""),
    ("dt", "delta delta_time"),
    ("time", "t elapsed timestamp"),
    ("time_in_state", "state_time"),
    ("state", "state_name"),
    ("action", ""),
    ("role", ""),
    ("awareness", "meter suspicion"),
    ("sees", "seen can_see visible in_sight"),
    ("distance", "dist"),
    ("bearing", "angle"),
    ("light", ""),
    ("speed", ""),
    ("hears", "heard"),
    ("called", ""),
    ("found_body", ""),
    ("target_dead", ""),
    ("bumped", ""),
    ("in_range", ""),
    ("arrived", ""),
    ("failed", ""),
    ("wait", ""),
];

/// Adds some tables to the log of each kind of guard. Their episodes are numbered from `first_episode`.
pub fn read_brain_log(
    paths: &[PathBuf],
    renamings: &[Renaming],
    first_episode: usize,
    logs: &mut BTreeMap<Option<String>, BrainLog>,
) -> Result<Loaded<()>, Diagnostic> {
    Reader::load(|reader| {
        let (mut headings, mut episodes) = (Vec::new(), BTreeMap::new());
        for path in paths {
            let table = Table::read(reader, path, &COLUMNS, renamings)?;
            headings.extend_from_slice(&table.headings);
            // The recorder writes its attempts and the player's positions beside its log.
            if paths.len() > 1 && table.has_headings(["attempt", "x"]) && !(table.has("state") || table.has("action")) {
                continue;
            }
            let has_either = |[one, other]: &[&str; 2]| table.has(one) || table.has(other);
            if let Some([column, _]) =
                [["state", "action"], ["sees", "distance"], ["dt", "time"]].iter().find(|it| !has_either(it))
            {
                renamings.iter().try_for_each(|renaming| renaming.check(&COLUMNS, &headings))?;
                return Err(table.lacks(column));
            }
            reader.warn_all(["guard", "sees"].into_iter().filter_map(|column| table.passed_over(column)));
            let mut tracks = BTreeMap::<_, (GuardTrack, Option<f64>)>::new();
            for row in table.rows().filter(|row| !row.is_summary()) {
                let [episode, guard, kind] = ["episode", "guard", "kind"].map(|it| row.text(it).map(str::to_owned));
                let next = first_episode + episodes.len();
                let episode = *episodes.entry((path, episode)).or_insert(next);
                let (track, clock) = tracks.entry((episode, guard, kind.clone())).or_default();
                let added = logs.entry(kind).or_default().add(episode, track, step(&table, &row, clock)?);
                added.map_err(|error| Diagnostic::new(error.message).at(row.origin()).help(error.help))?;
            }
        }
        renamings.iter().try_for_each(|renaming| renaming.check(&COLUMNS, &headings))
    })
}

/// `clock` is the `time` of the guard's last row.
fn step(table: &Table, row: &Row, clock: &mut Option<f64>) -> Result<LoggedStep, Diagnostic> {
    row.check_width()?;
    let dt = match row.duration("dt")? {
        Some(dt) => dt,
        None => {
            let column = if table.has("dt") { "dt" } else { "time" };
            let now = row.duration("time")?.ok_or_else(|| row.error(column, "give every row its seconds"))?;
            now - clock.replace(now).unwrap_or(now)
        }
    };
    if dt < 0.0 {
        return Err(row.error("time", "time runs backwards here; sort the rows, or add a column `episode` or `guard`"));
    }
    let awareness = row.number("awareness")?;
    if awareness.is_some_and(|awareness| !(0.0..=1.0).contains(&awareness)) {
        return Err(row.error("awareness", "write it as a share, from 0 to 1"));
    }
    Ok(LoggedStep {
        dt,
        time: row.duration("time_in_state")?,
        percept: percept(table, row)?,
        awareness,
        state: state(row)?,
    })
}

fn percept(table: &Table, row: &Row) -> Result<Percept, Diagnostic> {
    let holds = |column| row.switch(column).map(Option::unwrap_or_default);
    let number = |column| row.number(column).map(|number| number.unwrap_or(f64::NAN));
    let sees = if table.has("sees") { holds("sees")? } else { number("distance")? >= 0.0 };
    let seen = Sighting {
        distance: number("distance")?,
        bearing: number("bearing")?,
        light: number("light")?,
        speed: number("speed")?,
    };
    Ok(Percept {
        seen: sees.then_some(seen),
        heard: holds("hears")?,
        called: holds("called")?,
        found_body: holds("found_body")?,
        target_dead: holds("target_dead")?,
        bumped: holds("bumped")?,
        in_range: holds("in_range")?,
        movement: MoveStatus::of(holds("arrived")?, holds("failed")?),
        wait: row.number("wait")?.filter(|&seconds| seconds >= 0.0),
    })
}

fn state(row: &Row) -> Result<State, Diagnostic> {
    let column = if row.text("action").is_some() { "action" } else { "state" };
    let actions: Vec<&str> = Action::ALL.iter().map(|action| action.name()).collect();
    let help = || format!("give each state one of these in a column `action`: {}", actions.join(", "));
    let text = row.text(column).ok_or_else(|| row.error(column, help()))?;
    let action = Action::ALL.iter().find(|action| plain(action.name()) == plain(text));
    let mut state = State::new(*action.ok_or_else(|| row.error(column, help()))?);
    if let Some(name) = row.text("state").filter(|name| plain(name) != plain(&state.name)) {
        let word = name.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "_");
        state.name = if word.starts_with(char::is_alphabetic) { word } else { format!("state_{word}") };
    }
    if let Some(role) = row.text("role") {
        state.role = role.parse().map_err(|error: NameError| row.error("role", error.help))?;
    }
    Ok(state)
}

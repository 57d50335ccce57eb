//! Which heading of a table stands for which of the columns that are wanted.

use std::collections::BTreeMap;

use crate::brain::NameError;
use crate::input::source::Diagnostic;

/// A column's name, and the other headings that mean the same, the most telling first.
pub type Column = (&'static str, &'static str);

/// Endings of a heading that give a unit of time, with the seconds in it.
const UNITS: [(&str, f64); 11] = [
    ("ms", 0.001),
    ("msec", 0.001),
    ("millis", 0.001),
    ("milliseconds", 0.001),
    ("s", 1.0),
    ("sec", 1.0),
    ("secs", 1.0),
    ("seconds", 1.0),
    ("min", 60.0),
    ("mins", 60.0),
    ("minutes", 60.0),
];

/// What `--column` says: a column's name, and its heading in the user's files.
#[derive(Debug, Clone)]
pub struct Renaming(String, String);

impl std::str::FromStr for Renaming {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (name, heading) = text.split_once('=').ok_or("write NAME=HEADING, such as ending=Result")?;
        Ok(Self(name.trim().to_owned(), heading.trim().to_owned()))
    }
}

impl Renaming {
    /// The name of the column, and its heading. The two may have been given either way round.
    fn resolve(&self, columns: &[Column]) -> Result<(&'static str, &str), Diagnostic> {
        let exactly = |text: &str| columns.iter().find(|column| plain(column.0) == plain(text));
        let loosely = |text: &str| columns.iter().find(|column| rank(column, text).is_some());
        let Self(left, right) = self;
        let found =
            exactly(left).zip(Some(right)).or(exactly(right).zip(Some(left))).or(loosely(left).zip(Some(right)));
        found.map(|(column, heading)| (column.0, heading.as_str())).ok_or_else(|| {
            let NameError { message, help } = NameError::unknown("column", left, columns.iter().map(|column| column.0));
            Diagnostic::new(message).help(help).in_flag(format!("--column {left}={right}"))
        })
    }

    /// Refuses one whose heading is not among all those that were read.
    pub(super) fn check(&self, columns: &[Column], headings: &[String]) -> Result<(), Diagnostic> {
        let (_, heading) = self.resolve(columns)?;
        if headings.iter().any(|known| plain(known) == plain(heading)) {
            return Ok(());
        }
        let NameError { message, help } = NameError::unknown("heading", heading, headings.iter().map(String::as_str));
        Err(Diagnostic::new(message).help(help).in_flag(format!("--column {}={}", self.0, self.1)))
    }
}

/// The name of each column that `--column` gives a heading, with that heading.
pub fn renamed<'a>(columns: &[Column], renamings: &'a [Renaming]) -> Result<Vec<(&'static str, &'a str)>, Diagnostic> {
    renamings.iter().map(|renaming| renaming.resolve(columns)).collect()
}

/// For each of the `columns` that a row of headings has, the indices of the headings that are most like it.
pub fn find(
    headings: &[String],
    columns: &[Column],
    renamings: &[Renaming],
) -> Result<BTreeMap<&'static str, Vec<usize>>, Diagnostic> {
    let renamed = renamed(columns, renamings)?;
    let mut found = BTreeMap::new();
    for column in columns {
        let rank_of = |heading: &String| match renamed.iter().find(|(_, theirs)| plain(theirs) == plain(heading)) {
            Some(&(name, _)) => (name == column.0).then_some(0),
            None => rank(column, heading).map(|rank| 1 + rank),
        };
        let Some(best) = headings.iter().filter_map(rank_of).min() else { continue };
        found.insert(column.0, (0..headings.len()).filter(|&at| rank_of(&headings[at]) == Some(best)).collect());
    }
    Ok(found)
}

/// The seconds in the unit that a heading gives, as `Time (ms)` and `durationMs` do.
pub fn seconds_in_unit(heading: &str) -> f64 {
    let last = words(heading).pop().filter(|_| words(heading).len() > 1);
    UNITS.iter().find(|(unit, _)| Some(*unit) == last.as_deref()).map_or(1.0, |&(_, seconds)| seconds)
}

/// In lower case, with nothing but its letters and digits.
pub fn plain(text: &str) -> String {
    text.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// A heading's place among a column's names. A prefix such as `properties.` and a unit make no difference.
fn rank((name, others): &Column, heading: &str) -> Option<usize> {
    let forms = [heading, heading.rsplit('.').next().unwrap_or_default()].map(|heading| {
        let mut words = words(heading);
        let has_unit =
            words.len() > 1 && words.last().is_some_and(|last| last == "m" || UNITS.iter().any(|it| it.0 == last));
        words.truncate(words.len() - usize::from(has_unit));
        words.concat()
    });
    std::iter::once(*name).chain(others.split_whitespace()).position(|known| forms.contains(&plain(known)))
}

fn words(heading: &str) -> Vec<String> {
    let mut spaced = String::new();
    for letter in heading.chars() {
        spaced.extend((letter.is_uppercase() && spaced.ends_with(char::is_lowercase)).then_some(' '));
        spaced.push(if letter.is_alphanumeric() { letter } else { ' ' });
    }
    spaced.split_whitespace().map(str::to_lowercase).collect()
}

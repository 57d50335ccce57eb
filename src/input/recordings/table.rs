//! A table with any usual separator, whose headings may lie under a title.

use std::collections::BTreeMap;
use std::path::Path;

use csv::{ReaderBuilder, StringRecord, Trim};

use super::cell;
use super::headings::{self, Column, Renaming, plain};
use crate::input::source::{Diagnostic, Origin, Reader, Source};
use crate::text::abridged;

const SEPARATORS: [u8; 4] = [b',', b';', b'\t', b'|'];
/// The last word of the first cell in a row of totals, such as `Grand Total`.
const SUMMARIES: [&str; 8] = ["total", "totals", "subtotal", "sum", "average", "mean", "median", "count"];
/// The headings are sought in so many lines that are not empty.
const MOST_TITLE_LINES: usize = 30;
/// In bytes. A longer line is no row of headings.
const LONGEST_HEADINGS: usize = 20_000;

pub struct Table {
    source: Source,
    separator: u8,
    /// The line that has them, and the offset of the text after it.
    pub headings: Vec<String>,
    line: usize,
    body: usize,
    columns: BTreeMap<&'static str, usize>,
    /// The columns that `--column` named.
    renamed: Vec<&'static str>,
    decimal: Option<char>,
}

impl Table {
    pub fn read(
        reader: &mut Reader,
        path: &Path,
        columns: &[Column],
        renamings: &[Renaming],
    ) -> Result<Self, Diagnostic> {
        let source = reader.read_loosely(path)?;
        if source.text.contains('\0') {
            let help = "save it as CSV, with the encoding UTF-8";
            return Err(Diagnostic::new("the file is not a table in text").in_file(path).help(help));
        }
        let lines = source.text.split_inclusive('\n').zip(1..).scan(0, |end, (text, line)| {
            *end += text.len();
            Some((text, line, *end))
        });
        let (mut best, mut most) = (None, None);
        let could_be =
            |(text, ..): &(&str, usize, usize)| text.contains(char::is_alphabetic) && text.len() < LONGEST_HEADINGS;
        for (text, line, body) in lines.filter(could_be).take(MOST_TITLE_LINES) {
            for separator in SEPARATORS {
                let record = parser(separator, text).records().flatten().next().unwrap_or_default();
                let headings: Vec<String> = record.iter().map(|heading| unquoted(heading).to_owned()).collect();
                let found = headings::find(&headings, columns, renamings)?;
                // With no column that is known, the error should still list the likeliest headings.
                let score = (found.len(), if found.is_empty() { headings.len() } else { 0 });
                if Some(score) > most {
                    (most, best) = (Some(score), Some((found, separator, headings, line, body)));
                }
            }
        }
        let empty =
            || Diagnostic::new("the table has no headings").in_file(path).help("name its columns in its first row");
        let (found, separator, headings, line, body) = best.ok_or_else(empty)?;
        let renamed = headings::renamed(columns, renamings)?.into_iter().map(|(name, _)| name).collect();
        let columns = found.iter().map(|(&name, indices)| (name, indices[0])).collect();
        let mut table = Self { source, separator, headings, line, body, columns, renamed, decimal: None };
        if let Some((name, indices)) = found.iter().find(|(_, indices)| indices.len() > 1) {
            let [one, other] = [0, 1].map(|at| &table.headings[indices[at]]);
            return Err(table
                .error(format!("both `{one}` and `{other}` could be the column `{name}`"))
                .help("rename one of them"));
        }
        table.decimal = table.decimal_sign();
        Ok(table)
    }

    pub fn has(&self, column: &str) -> bool {
        self.columns.contains_key(column)
    }

    pub fn has_headings(&self, wanted: [&str; 2]) -> bool {
        wanted.iter().all(|&wanted| self.headings.iter().any(|heading| plain(heading) == wanted))
    }

    /// As the table spells it.
    pub fn heading<'a>(&'a self, column: &'a str) -> &'a str {
        self.columns.get(column).map_or(column, |&at| &self.headings[at])
    }

    /// Those of a column that are filled, outside the rows of totals.
    pub fn cells(&self, column: &str) -> impl Iterator<Item = String> {
        self.columns.get(column).into_iter().flat_map(|&at| self.cells_at(at))
    }

    fn cells_at(&self, at: usize) -> impl Iterator<Item = String> {
        self.rows().filter(|row| !row.is_summary()).filter_map(move |row| row.text_at(at).map(str::to_owned))
    }

    /// The indices of the headings that were not understood.
    fn unread(&self) -> impl Iterator<Item = usize> {
        let is_unread = |&at: &usize| !self.headings[at].is_empty() && self.columns.values().all(|&used| used != at);
        (0..self.headings.len()).filter(is_unread)
    }

    /// Refuses to take a `column` for the one that is `meant` on the strength of a synonym, if `is_rival` says of an unread
    /// heading and its cells that it could as well be that. The table is parsed only as far as it takes those cells.
    pub fn check_rivals(
        &self,
        column: &str,
        meant: &str,
        is_rival: impl Fn(&str, &mut dyn Iterator<Item = String>) -> bool,
    ) -> Result<(), Diagnostic> {
        let own = self.heading(column);
        if !self.has(column) || self.renamed.contains(&column) || plain(own) == plain(meant) {
            return Ok(());
        }
        let rival = self
            .unread()
            .find(|&at| is_rival(&self.headings[at], &mut self.cells_at(at)) && self.cells_at(at).next().is_some());
        rival.map_or(Ok(()), |at| {
            let refusal = self.error(format!("both `{own}` and `{}` could be the column `{meant}`", self.headings[at]));
            Err(refusal.help(format!("say which it is, with `--column {meant}=HEADING`")))
        })
    }

    pub fn error(&self, message: String) -> Diagnostic {
        Diagnostic::new(message).at(self.source.origin(self.line, 1))
    }

    pub fn lacks(&self, column: &str) -> Diagnostic {
        let headings = abridged(self.headings.iter().map(|heading| format!("`{heading}`")).collect()).join(", ");
        self.error(format!("the table has no column `{column}`; its headings are {headings}"))
            .help(format!("say which it is, with `--column {column}=HEADING`"))
    }

    /// A warning, if it lacks a column that matters and has headings that were not understood.
    pub fn passed_over(&self, column: &str) -> Option<Diagnostic> {
        let unread: Vec<String> = self.unread().map(|at| format!("`{}`", self.headings[at])).collect();
        let message = format!(
            "the table has no column `{column}`, and these were not read: {}",
            abridged(unread.clone()).join(", ")
        );
        let warning = self.error(message).help(format!("if one of them is that, add `--column {column}=HEADING`"));
        (!self.has(column) && !unread.is_empty()).then_some(warning)
    }

    /// All but the empty rows, comments, and the headings where they come again.
    pub fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        let is_headings = |record: &StringRecord| {
            self.columns
                .values()
                .all(|&at| record.get(at).is_some_and(|cell| cell.trim_start_matches('\u{feff}') == self.headings[at]))
        };
        let is_comment = |record: &StringRecord| record.iter().skip(1).all(str::is_empty) && record[0].starts_with('#');
        let (body, mut counted, mut line) = (&self.source.text[self.body..], 0, self.line + 1);
        let row = move |record: StringRecord| {
            // A record's own position is that of any empty lines before it.
            let start = record.position().map_or(counted, |position| position.byte() as usize);
            let start = body.len() - body[start..].trim_start_matches('\n').len();
            line += body[std::mem::replace(&mut counted, start)..start].matches('\n').count();
            Row { table: self, record, line }
        };
        let rows = parser(self.separator, body).into_records().flatten().map(row);
        rows.filter(move |Row { record, .. }| {
            !(record.iter().all(str::is_empty) || is_headings(record) || is_comment(record))
        })
    }

    fn decimal_sign(&self) -> Option<char> {
        let sign = |row: Row| self.columns.values().find_map(|&at| cell::decimal_sign(row.record.get(at)?));
        let is_pointed = |row: Row| self.columns.values().any(|&at| row.text_at(at).is_some_and(cell::has_point));
        // A spreadsheet parts its cells with semicolons where the comma is taken for decimals.
        self.rows().find_map(sign).or_else(|| (self.separator == b';' && !self.rows().any(is_pointed)).then_some(','))
    }
}

fn parser(separator: u8, text: &str) -> csv::Reader<&[u8]> {
    ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .trim(Trim::All)
        .from_reader(text.as_bytes())
}

/// Without the quotes that a space before them left on, or the marks with which a spreadsheet keeps it text.
fn unquoted(cell: &str) -> &str {
    let inner = cell.strip_prefix('=').unwrap_or(cell).strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inner.or(cell.strip_prefix('\'')).unwrap_or(cell)
}

pub struct Row<'a> {
    table: &'a Table,
    record: StringRecord,
    pub line: usize,
}

impl Row<'_> {
    pub fn origin(&self) -> Origin {
        self.table.source.origin(self.line, 1)
    }

    /// Refuses a row that runs on beyond the headings, as one does that has an unquoted separator in a cell.
    pub fn check_width(&self) -> Result<(), Diagnostic> {
        let headings = self.table.headings.len();
        if self.record.iter().skip(headings).all(str::is_empty) {
            return Ok(());
        }
        let message = format!("this row has {} cells, and there are {headings} headings", self.record.len());
        Err(Diagnostic::new(message).at(self.origin()).help("put quotes round any cell that holds the separator"))
    }

    /// Whether it is a spreadsheet's row of totals or of notes.
    pub fn is_summary(&self) -> bool {
        let mut filled = self.record.iter().filter(|cell| !cell.is_empty());
        let is_sum = |cell: &str| SUMMARIES.contains(&plain(cell.rsplit(' ').next().unwrap_or(cell)).as_str());
        filled.next().is_some_and(is_sum) || self.table.headings.len() > 2 && filled.next().is_none()
    }

    /// `None` if the cell is blank, or the table has no such column.
    pub fn text(&self, column: &str) -> Option<&str> {
        self.text_at(*self.table.columns.get(column)?)
    }

    fn text_at(&self, at: usize) -> Option<&str> {
        self.record.get(at).map(unquoted).filter(|text| !cell::is_blank(text))
    }

    pub fn error(&self, column: &str, help: impl Into<String>) -> Diagnostic {
        let heading = self.table.heading(column);
        let message = match self.text(column) {
            Some(text) => format!("`{heading}` cannot be `{text:.60}`"),
            None => format!("this row has no `{heading}`"),
        };
        Diagnostic::new(message).at(self.origin()).help(help)
    }

    pub fn parsed<T>(
        &self,
        column: &str,
        parse: impl Fn(&str) -> Result<T, &'static str>,
    ) -> Result<Option<T>, Diagnostic> {
        self.text(column).map(|text| parse(text).map_err(|help| self.error(column, help))).transpose()
    }

    pub fn number(&self, column: &str) -> Result<Option<f64>, Diagnostic> {
        self.parsed(column, |text| cell::number(text, self.table.decimal))
    }

    /// In seconds.
    pub fn duration(&self, column: &str) -> Result<Option<f64>, Diagnostic> {
        let unit = || headings::seconds_in_unit(self.table.heading(column));
        self.parsed(column, |text| cell::duration(text, self.table.decimal, unit()))
    }

    pub fn switch(&self, column: &str) -> Result<Option<bool>, Diagnostic> {
        self.parsed(column, cell::switch)
    }
}

//! Spotting rows of a drawn grid that YAML would drop, since a wall's `#` also starts a comment.
//!
//! This reads the text, because a comment leaves no trace in the tree.

use crate::input::source::{Diagnostic, Source};
use crate::world::Terrain;

/// A shorter line of walls is more likely a blank line of a comment than a row of the wrong length.
const SHORTEST_ODD_ROW: usize = 3;
const COMMENT_HELP: &str = "if it is a comment, put a space after its `#`";

/// A line that is not blank.
#[derive(Clone, Copy)]
struct TextLine<'a> {
    number: usize,
    indent: usize,
    text: &'a str,
}

impl TextLine<'_> {
    /// Whether it was drawn as a row, even if with a slip, of a grid that is `width` wide.
    fn is_row(&self, width: usize) -> bool {
        // A remark may follow it.
        let text = self.text.split_once(" #").map_or(self.text, |(row, _)| row.trim_end());
        let length = text.chars().count();
        let cells = text.chars().filter(|&symbol| Terrain::from_symbol(symbol).is_some()).count();
        // A line of quite another length at the margin is a rule between sections, unless it has floor in it.
        let may_be_odd = self.indent > 0 || length.abs_diff(width) == 1 && text.contains('.');
        let fits = length == width || may_be_odd && length >= SHORTEST_ODD_ROW;
        fits && 2 * cells > length && !text.contains(char::is_whitespace)
    }
}

/// Refuses a level file in which a row under `grid` would not be read as a part of it.
pub fn check_row_indents(source: &Source) -> Result<(), Diagnostic> {
    let mut lines = source.lines().filter(|(_, line)| !line.is_empty()).map(|(number, line)| {
        let text = line.trim_start();
        TextLine { number, indent: line.len() - text.len(), text }
    });
    let Some((key, (value, comment))) = lines.find_map(|line| Some((line, grid_value(line.text)?))) else {
        return Ok(());
    };
    let mut lines = lines.peekable();
    let is_block = !value.trim().is_empty() || lines.next_if(|line| line.text.starts_with('|')).is_some();
    let Some(&first) = lines.peek() else { return Ok(()) };
    let width = first.text.chars().count();
    let refuse = |line: TextLine, message: &str, help: String| {
        Err(Diagnostic::new(message).at(source.origin(line.number, line.indent + 1)).help(help))
    };

    if !is_block {
        let mut rows = lines.take_while(|line| line.indent > key.indent);
        return match rows.any(|line| line.text.starts_with('#') && line.is_row(width)) {
            true => refuse(key, "`grid` has no `|`", "write `grid: |`; without the `|`, a `#` starts a comment".into()),
            false => Ok(()),
        };
    }
    if (TextLine { indent: 0, text: comment, ..key }).is_row(width) {
        let row = TextLine { indent: key.indent + key.text.len() - comment.len(), ..key };
        return refuse(row, "this row would be taken for a comment", "start the rows on the line below `|`".into());
    }
    let indent = if first.indent > key.indent { first.indent } else { key.indent + 2 };
    let mut rest = lines.skip_while(|line| line.indent >= indent).peekable();
    let Some(&end) = rest.peek() else { return Ok(()) };
    let mut unread = rest.take_while(|line| line.text.starts_with('#') || line.is_row(width));
    match unread.find(|line| line.is_row(width)) {
        Some(row) if row.indent < indent => {
            let message = "this row is indented too little, so it and the rows below it are not a part of the grid";
            let or = if row.text.starts_with('#') { format!("; {COMMENT_HELP}") } else { String::new() };
            refuse(row, message, format!("indent every row alike, by {indent} spaces{or}"))
        }
        Some(row) => {
            let message = format!("this comment ends the grid, so the row on line {} is not a part of it", row.number);
            refuse(end, &message, "move the comment above `grid`, or remove the rows below it".into())
        }
        None => Ok(()),
    }
}

/// What follows the colon and the comment after that, if the line's key is `grid` and its rows are to come below it.
fn grid_value(line: &str) -> Option<(&str, &str)> {
    let (key, rest) = line.split_once(':')?;
    let (value, comment) = rest.split_at(rest.find('#').unwrap_or(rest.len()));
    let has_rows_below = value.trim().is_empty() || value.contains(['|', '>']);
    (key.trim_end().trim_matches(['"', '\'']) == "grid" && has_rows_below).then_some((value, comment))
}

//! A check as GitHub- or GitLab-flavoured Markdown, for a job summary or a comment.

use std::fs;
use std::path::Path;

use super::result::{CheckResult, Checked, CheckedTarget};
use crate::input::Diagnostic;
use crate::render::markdown::{code, text};
use crate::store::file::{WriteError, write_file};

const TITLE: &str = "guardtune check";

/// Whether a file that starts so is such a summary.
pub fn is_summary(start: &str) -> bool {
    start.lines().next().is_some_and(|first| first.starts_with("## ") && first.ends_with(TITLE))
}

/// Says that a check could not run, so that no earlier summary stands for it. Any other file is left alone.
pub fn write_markdown_error(path: &Path, problem: &Diagnostic) -> Result<(), WriteError> {
    if path.exists() && !(path.is_file() && fs::read_to_string(path).is_ok_and(|old| is_summary(&old))) {
        return Ok(());
    }
    let quoted: String = problem.to_string().split(['\n', '\r']).flat_map(|line| ["    ", line, "\n"]).collect();
    write_file(path, format!("## ❌ {TITLE}\n\nIt could not run.\n\n{quoted}"))
}

impl CheckResult {
    /// The verdict and what is wrong, then a table for each experiment. Those that hold no surprise are folded away.
    pub fn markdown(&self) -> String {
        let mark = match (self.passed, self.targets().any(|target| target.judged.is_unclear())) {
            (false, _) => "❌",
            (true, false) if !self.compared_nothing() => "✅",
            (true, _) => "⚠️",
        };
        let mut blocks = vec![format!("## {mark} {TITLE}"), self.sentence()];
        let complain = |target: &CheckedTarget| {
            Some(format!("- {} {} {}", self.mark(target), code(&target.key), target.complaint()?))
        };
        blocks.push(self.targets().filter_map(complain).collect::<Vec<_>>().join("\n"));
        for (keys, title) in [(&self.added, "Added"), (&self.removed, "Removed")] {
            let keys: Vec<_> = keys.iter().map(|key| code(key)).collect();
            blocks.extend((!keys.is_empty()).then(|| format!("**{title} since the baseline:** {}", keys.join(", "))));
        }
        blocks.extend(self.experiments.iter().map(|checked| self.section(checked)));
        blocks.retain(|block| !block.is_empty());
        blocks.join("\n\n") + "\n"
    }

    fn section(&self, checked: &Checked) -> String {
        let (headings, rows) = checked.table();
        let line = |cells: Vec<String>| format!("| {} |", cells.join(" | "));
        let sides = (0..headings.len()).map(|column| if column < 2 { ":--" } else { "--:" }.to_owned()).collect();
        let mut table = vec![line(headings.into_iter().map(str::to_owned).collect()), line(sides)];
        for (mut row, target) in rows.into_iter().zip(&checked.targets) {
            row[0] = format!("{} {}", self.mark(target), code(&row[0]));
            table.push(line(row));
        }

        let is_notable = self.experiments.len() == 1 || checked.targets.iter().any(|one| one.complaint().is_some());
        let (open, name) = (if is_notable { " open" } else { "" }, text(&checked.subject.to_string()));
        let mut blocks = vec![format!("<details{open}><summary><b>{name}</b>: {}</summary>", checked.basis())];
        blocks.push(table.join("\n"));
        blocks.extend(checked.differences().iter().map(|sentence| text(sentence)));
        let replays: Vec<_> = checked.replays.iter().map(|name| code(name)).collect();
        blocks.extend((!replays.is_empty()).then(|| format!("Replays: {}", replays.join(", "))));
        blocks.push("</details>".to_owned());
        blocks.join("\n\n")
    }

    fn mark(&self, target: &CheckedTarget) -> &'static str {
        match (self.fails(target), target.judged.is_unclear()) {
            (true, _) => "❌",
            (false, true) => "⚠️",
            (false, false) => "✅",
        }
    }
}

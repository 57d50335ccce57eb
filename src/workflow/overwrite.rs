//! What a file that the user names for an output may replace: an earlier output of its kind, and nothing else.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::study::StudyFolder;
use crate::input::{self, Diagnostic};
use crate::render::picture::is_own_png;
use crate::store::episode_table::EpisodeTable;
use crate::store::run::RunFolder;

/// Every kind can be told from this much of its start, in bytes.
const START: u64 = 1 << 20;

/// What an option writes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum OutputKind {
    /// The table of `--episodes-out`.
    Episodes,
    /// A replay as a page, a trace or a picture, or a level as a picture. The file's extension says which.
    Replay,
    /// The page of a history of checks.
    HistoryPage,
    /// A history of checks, which is added to.
    History,
    /// The baseline of a check.
    Baseline,
    /// A check's JUnit report.
    Junit,
    /// A check's summary.
    Markdown,
    /// One of a check's files for trackers, whose names are fixed.
    Benchmark,
    /// A complete profile.
    Profile,
}

impl OutputKind {
    /// Refuses `path`, the value of `option`, if it belongs to a run or a study, or holds something of another kind.
    pub fn check(self, option: &str, path: &Path) -> Result<(), Diagnostic> {
        RunFolder::refuse_own(option, path)?;
        let refuse = |what: &str, help: &str| {
            let refusal = Diagnostic::new(format!("`{option}` would overwrite {what}"));
            Err(refusal.in_flag(format!("{option} {}", path.display())).help(help))
        };
        if StudyFolder::owns(path) {
            return refuse("one of a study's own files", "name another file");
        }
        let mut start = Vec::new();
        // A pipe is written to, not replaced. What cannot be read fails when it is written.
        if path.is_file() && File::open(path).and_then(|file| file.take(START).read_to_end(&mut start)).is_ok() {
            let start = encoding_rs::UTF_8.decode(&start).0;
            if !start.trim().is_empty() && !self.wrote(path, &start) {
                let help =
                    format!("`{option}` takes the name of the file to write: name another, or delete this one first");
                return refuse("a file of another kind", &help);
            }
        }
        Ok(())
    }

    fn wrote(self, path: &Path, start: &str) -> bool {
        let first = start.lines().next().unwrap_or_default();
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        match (self, extension.to_str().unwrap_or_default()) {
            (Self::Episodes, _) => EpisodeTable::has_headings(first),
            (Self::Replay, "html") => start.contains(" · guardtune replay</title>"),
            // A person's attempt has no intruder, and cannot be played again.
            (Self::Replay, "jsonl") => first.starts_with(r#"{"type":"header""#) && first.contains(r#""intruder":{"#),
            (Self::Replay, "svg") => first.contains(r#"font-family="DejaVu Sans,Verdana,sans-serif""#),
            (Self::Replay, _) => std::fs::read(path).is_ok_and(|file| is_own_png(&file)),
            (Self::HistoryPage, _) => start.contains("<title>Balance history · guardtune</title>"),
            // A baseline that a merge has damaged may be replaced.
            (Self::Baseline, _) => ["\"sim_version\"", "\"outcomes\""].iter().all(|key| start.contains(key)),
            (Self::Junit, _) => start.contains("<testsuites name=\"guardtune check\""),
            // Other commands of the same step may have written to a job's summary.
            (Self::Markdown, _) if std::env::var_os("GITHUB_STEP_SUMMARY").is_some_and(|summary| summary == path) => {
                true
            }
            (Self::Markdown, _) => first.starts_with("## ") && first.contains("guardtune check"),
            (Self::Profile, _) => {
                input::load_profile(path).is_ok_and(|old| input::profile_yaml(&old.value).lines().eq(start.lines()))
            }
            (Self::History | Self::Benchmark, _) => true,
        }
    }
}

//! What a file that the user names for an output may replace: an earlier output of its kind, and nothing else.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::study::StudyFolder;
use crate::input::{self, Diagnostic};
use crate::render::picture::{is_own_png, is_own_svg};
use crate::render::replay;
use crate::render::report::is_heat_page;
use crate::store::episode_table::EpisodeTable;
use crate::store::run::RunFolder;
use crate::store::trace;

/// Every kind can be told from this much of its start.
const SNIFFED_BYTES: u64 = 1 << 20;

/// What an option writes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum OutputKind {
    /// The table of `--episodes-out`.
    Episodes,
    /// A replay as a page, a trace or a picture, or a level as a picture. The file's extension says which.
    Replay,
    /// Maps of a level, as a page or a picture.
    Maps,
    /// A complete profile.
    Profile,
}

impl OutputKind {
    /// Refuses `path`, the value of `option`, if it belongs to a run or a study, or holds something of another kind.
    pub fn check(self, option: &str, path: &Path) -> Result<(), Diagnostic> {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        check_output(option, path, |start| match (self, extension.to_str().unwrap_or_default()) {
            (Self::Episodes, _) => EpisodeTable::is_table(start),
            (Self::Replay, "html") => replay::is_page(start),
            (Self::Replay, "jsonl") => trace::is_simulated(start),
            (Self::Maps, "html") => is_heat_page(start),
            (Self::Replay | Self::Maps, "svg") => is_own_svg(start),
            (Self::Replay | Self::Maps, _) => std::fs::read(path).is_ok_and(|file| is_own_png(&file)),
            (Self::Profile, _) => {
                input::load_profile(path).is_ok_and(|old| input::profile_yaml(&old.value).lines().eq(start.lines()))
            }
        })
    }
}

/// As [`OutputKind::check`], for a writer that tells its own files by their start with `is_own`.
pub(super) fn check_output(option: &str, path: &Path, is_own: impl Fn(&str) -> bool) -> Result<(), Diagnostic> {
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
    if path.is_file() && File::open(path).and_then(|file| file.take(SNIFFED_BYTES).read_to_end(&mut start)).is_ok() {
        let start = encoding_rs::UTF_8.decode(&start).0;
        if !start.trim().is_empty() && !is_own(&start) {
            let help =
                format!("`{option}` takes the name of the file to write: name another, or delete this one first");
            return refuse("a file of another kind", &help);
        }
    }
    Ok(())
}

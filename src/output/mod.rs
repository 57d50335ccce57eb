//! What is written: run folders, reports, replays, files for game engines and the results of checks.
//!
//! Each of these uses only those after it: `overwrite`, `study`, `ci`, `export`, `report`, `replay`, `run`, `episodes`, `map`, `picture`,
//! `reading`, `words`, `html`, `sheet`, `file`.

mod ci;
mod episodes;
mod export;
mod file;
mod html;
mod map;
mod overwrite;
mod picture;
mod reading;
mod replay;
mod report;
mod run;
mod sheet;
mod study;
mod words;

pub(crate) use ci::{
    BENCHMARK_FILES, Baseline, HistoryFile, flipped_replays, history_page, write_junit_error, write_markdown_error,
};
pub use ci::{CheckResult, CheckSubject, Checked, CheckedTarget, InputChange, InputChangeKind};
pub use episodes::EpisodeTable;
pub(crate) use export::UnrealColumn;
pub use export::{Difference, Export, ExportError, ExportFormat, Provenance, WrittenFiles, profile_json};
#[cfg(feature = "cli")]
pub(crate) use file::exit_between_files;
#[cfg(feature = "play")]
pub(crate) use file::write_numbered;
pub use file::{PendingFile, WriteError, write_file};
pub use map::level_picture;
pub use overwrite::OutputKind;
pub use picture::{Picture, PictureFormat};
#[cfg(feature = "cli")]
pub(crate) use reading::front_sentence;
pub(crate) use reading::standing_reason;
pub use reading::{EstimateText, band, verdict_sentence, verdict_word};
#[cfg(feature = "play")]
pub(crate) use replay::{Abandonment, AttemptTrace, Conditions, Input, LivePage, live_level, story};
pub use replay::{Replay, Trace};
pub use report::write_report;
pub use run::{Checkpoint, FinishedRun, RunError, RunFolder};
pub(crate) use run::{SavedState, point_file};
pub(crate) use study::{
    ConvergencePoint, EarlierResults, RunFiles, RunStatus, StudyFolder, VariantFolder, VariantRuns, digest, is_inside,
    unfinished_elsewhere, write_study,
};
pub use words::{grouped, shell_word};

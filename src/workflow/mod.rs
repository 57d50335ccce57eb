//! Whole jobs, where the core meets the disk.

mod apply;
mod check;
mod error;
mod eval;
mod export;
mod game;
mod init;
mod overwrite;
#[cfg(feature = "play")]
mod play;
mod report;
mod schema;
mod solve;
mod study;
mod tune;

pub use apply::TunedFiles;
pub use check::{Check, CheckOptions, CheckResult, Checked, CheckedTarget};
pub use error::WorkflowError;
pub use eval::eval;
pub use export::{
    Difference, Export, ExportError, ExportFormat, ExportOptions, GodotSpace, WrittenFiles, plan_export, profile_json,
};
pub use game::{Game, GameEvent, GameOptions, Randomness};
pub use init::{InitError, MapSource, NewProject, init, init_from_unreal};
pub use overwrite::OutputKind;
#[cfg(feature = "play")]
pub use play::{PlayEvent, PlayOptions, PlayServer};
pub use report::{WrittenReport, report, report_history};
pub use schema::{SCHEMA_FOLDER, write_schemas};
pub use solve::{LevelSolvability, MomentResult, ShownWay, Solvability, Solving};
pub use study::{Shard, Study, StudyRun, StudySummary, perform_task};
pub use tune::{Beginning, Run, tuned_profile_of};

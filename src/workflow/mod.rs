//! Whole jobs, where the core meets the disk.

mod apply;
mod check;
mod error;
mod eval;
mod export;
mod external;
mod init;
#[cfg(feature = "play")]
mod play;
mod report;
mod schema;
mod solve;
mod study;
mod tune;

pub use apply::TunedFiles;
pub use check::{Check, CheckOptions};
pub use error::WorkflowError;
pub use eval::eval;
pub use export::{ExportOptions, GodotSpace, plan_export};
pub use external::{Game, GameEvent, GameOptions, Randomness};
pub use init::{InitError, MapSource, NewProject, init, init_from_unreal};
#[cfg(feature = "play")]
pub use play::{PlayEvent, PlayOptions, PlayServer};
pub use report::{WrittenReport, report, report_history};
pub use schema::{SCHEMA_FOLDER, write_schemas};
pub use solve::{LevelSolvability, MomentResult, ShownWay, Solvability, Solving};
pub use study::{Shard, Study, StudyRun, StudySummary, perform_task};
pub use tune::{Beginning, Run, tuned_profile_of};

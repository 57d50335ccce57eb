//! Whole jobs, where the core meets the disk. This tunes a profile on a very small budget, and measures it:
//!
//! ```
//! use std::ops::ControlFlow;
//!
//! use guardtune::input::{Overrides, load_experiment};
//! use guardtune::tuning::Simulator;
//! use guardtune::workflow::{evaluate, tune};
//!
//! let mut overrides = Overrides::default();
//! (overrides.budget, overrides.validation) = (Some(1000), Some(50));
//! let mut experiment = load_experiment("experiments/warehouse.yaml".as_ref(), &overrides)?.value.experiment;
//! let simulator = Simulator::new(&experiment);
//! let never_stop = |_played, _total| ControlFlow::Continue(());
//!
//! experiment.profile = tune(&experiment, &simulator, never_stop)?.remove(0).profile;
//! for target in evaluate(&experiment, &simulator, 100, never_stop)?.targets {
//!     println!("{}: {}", target.name, target.verdict);
//! }
//! # Ok::<(), guardtune::workflow::WorkflowError>(())
//! ```

mod apply;
mod check;
mod error;
mod eval;
mod export;
mod fit;
mod game;
mod init;
mod library;
mod overwrite;
#[cfg(feature = "play")]
mod play;
mod report;
mod schema;
mod solve;
mod study;
mod suggest;
mod tune;

pub(crate) use apply::TunedFiles;
pub(crate) use check::{Check, CheckOptions, CheckResult, Checked, CheckedTarget, report_history};
pub use error::WorkflowError;
pub(crate) use eval::eval;
pub(crate) use export::{
    Difference, Export, ExportFormat, ExportOptions, FORMATS as EXPORT_FORMATS, GodotSpace, WrittenFiles, plan_export,
};
pub(crate) use fit::{BrainFitting, FittedBrain, FittedPlayers, PlayersJob};
pub(crate) use game::{Game, GameEvent, GameOptions, Randomness};
pub(crate) use init::{MapSource, NewProject, init};
pub use library::{Tuned, evaluate, save_profile, tune, tune_into};
pub(crate) use overwrite::OutputKind;
#[cfg(feature = "play")]
pub use play::{PlayEvent, PlayOptions, PlayServer};
pub(crate) use report::{HeatMaps, report};
pub(crate) use schema::{SCHEMA_FOLDER, write_schemas};
pub(crate) use solve::{LevelSolvability, MomentResult, Solvability, Solving};
pub use study::{Shard, Study, StudyRun, StudySummary, perform_task};
pub(crate) use suggest::{SuggestedPost, Suggesting, Suggestions};
pub(crate) use tune::{Beginning, Run, result_to_retune};

pub use crate::store::file::WriteError;

/// Where runs, studies and all else go when no folder is named.
const REPORTS: &str = "reports";

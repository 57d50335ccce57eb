//! The run folder: its inputs, its checkpoint and its results.

mod changes;
mod checkpoint;
mod earlier;
mod error;
mod folder;
mod front;
mod inputs;
mod levels;
mod results;
mod tables;

pub use checkpoint::Checkpoint;
pub(crate) use checkpoint::SavedState;
pub(crate) use earlier::{SIM_2_REACTION, sim_version_of};
pub(crate) use error::RunError;
pub use folder::RunFolder;
pub(crate) use folder::{INPUTS, PLOTS, REPORT, RESULT};
pub(crate) use front::point_file;
pub use levels::level_paths;
pub use results::{FinishedRun, alternative_file};

//! The search, as a state that can be saved between any two steps.

mod acquisition;
mod budget;
mod explore;
mod final_selection;
mod front;
mod generation;
mod ladder;
mod record;
mod refine;
mod restore;
mod sample_history;
mod sensitivity;
mod smooth_target;
mod state;
mod tier_bounds;
mod validate;

pub use front::{Front, FrontPoint, PointStatus};
pub use ladder::Ladder;
pub use record::{GeneResult, GenomeRow, HistoryRow, Phase, Progress, RunResult};
pub use state::ProfileSearch;

//! The search, as a state that can be saved between any two steps.

mod contest;
mod evidence;
mod explore;
mod footing;
mod forecast;
mod front;
mod gauge;
mod generation;
mod ladder;
mod plan;
mod record;
mod refine;
mod response;
mod restore;
mod state;
mod validate;

pub use front::{Front, FrontPoint, PointStatus};
pub use ladder::Ladder;
pub use record::{GeneResult, GenomeRow, HistoryRow, Phase, Progress, RunResult, SearchSummary};
pub use state::ProfileSearch;

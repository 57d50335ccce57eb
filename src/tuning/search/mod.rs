//! The search, as a state that can be saved between any two steps.

mod alternatives;
mod evolution;
mod explain;
mod front;
mod generation;
mod ladder;
mod placement;
mod record;
mod restore;
mod sequential;
mod shortlist;
mod stage;
mod state;
mod surrogate;
mod tier_bounds;
mod validate;

pub use alternatives::Alternative;
pub use front::{Front, FrontPoint, PointStatus};
pub use ladder::Ladder;
pub use placement::{PatrolLeader, PostSearch, PostTrial, Suggestion};
pub use record::{GeneResult, GenomeRow, HistoryRow, Phase, Progress, RunResult, SearchSummary, Stop};
pub use state::ProfileSearch;
pub use surrogate::LearnedModels;

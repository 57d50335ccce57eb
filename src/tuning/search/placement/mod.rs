//! The search for where the guards stand and walk.

mod belief;
mod breeding;
mod candidate;
mod models;
mod race;
mod record;
mod state;
mod suggest;

pub use record::{PatrolLeader, PatrolResult};
pub use state::PatrolEvolution;
pub use suggest::{PostSearch, PostTrial, Suggestion};

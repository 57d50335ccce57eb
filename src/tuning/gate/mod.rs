//! Judging a profile for continuous integration: against its bands, and against a record of how it once played.

mod compare;
mod episode_log;
mod judgement;
mod record;
mod rules;
mod state;

pub use compare::{Flips, ShiftVerdict, TargetShift};
pub(crate) use episode_log::{Column, EpisodeLog};
pub use judgement::{JudgedTarget, Judgement};
pub use record::GateRecord;
pub(crate) use record::RecordedTarget;
pub use rules::GateRules;
pub use state::Gate;

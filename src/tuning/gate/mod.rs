//! Judging a profile for continuous integration: against its bands, and against a record of how it once played.
//!
//! Each of these uses only those after it: `state`, `judgement`, `compare`, `record`, `ledger`, `rules`.

mod compare;
mod judgement;
mod ledger;
mod record;
mod rules;
mod state;

pub use compare::{Flips, ShiftVerdict, TargetShift};
pub use judgement::{JudgedTarget, Judgement};
pub(crate) use ledger::{Column, EpisodeLog};
pub use record::GateRecord;
pub(crate) use record::RecordedTarget;
pub use rules::GateRules;
pub use state::Gate;

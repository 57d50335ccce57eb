//! Traces: episodes and people's attempts as JSON Lines, one line for each tick.

mod attempt;
mod frames;
mod lines;
mod read;
mod replay;
mod write;

pub(crate) use attempt::{Abandonment, AttemptTrace, Conditions, Input};
pub(crate) use frames::{Finish, FrameSource, summary};
pub(crate) use read::Trace;
pub(crate) use replay::Replay;
pub(crate) use write::is_simulated;

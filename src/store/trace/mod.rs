//! Traces: episodes and people's attempts as JSON Lines, one line for each tick.

mod frames;
mod lines;
mod read;
mod replay;
mod steps;
mod write;

pub(crate) use frames::{EpisodeInfo, Finish, FrameSource, summary};
pub(crate) use read::Trace;
pub(crate) use replay::Replay;
pub(crate) use write::{Abandonment, Conditions, Input, TraceWriter, is_simulated};

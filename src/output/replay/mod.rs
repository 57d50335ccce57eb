//! One episode, written down or drawn.

mod paths;
mod recording;
mod trace;

pub use recording::Replay;

//! Episodes, written down, drawn or played in a page.
//!
//! Each of these uses only those after it: `page`, `paths`, `trace`, `reel`, `take`, `recording`, `track`. The player's
//! own files are in `web/`.

mod page;
mod paths;
mod recording;
mod reel;
mod take;
mod trace;
mod track;

pub use recording::Replay;
pub(super) use reel::{Clip, PLAYER, Reel};

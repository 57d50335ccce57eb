//! Episodes, written down, drawn or played in a page.
//!
//! Each of these uses only those after it: `live`, `attempt`, `stored`, `page`, `paths`, `trace`, `reel`, `take`,
//! `recording`, `show`, `track`. The player's own files are in `web/`, and those of the page of `play` in `web/live/`.

#[cfg(feature = "play")]
mod attempt;
#[cfg(feature = "play")]
mod live;
mod page;
mod paths;
mod recording;
mod reel;
mod show;
mod stored;
mod take;
mod trace;
mod track;

#[cfg(feature = "play")]
pub(crate) use attempt::{Abandonment, AttemptTrace, Conditions, Input};
#[cfg(feature = "play")]
pub(crate) use live::{LivePage, live_level};
pub use recording::Replay;
pub(super) use reel::{PLAYER, ReplayEntry, ReplaySet};
#[cfg(feature = "play")]
pub(crate) use show::story;
pub use stored::Trace;

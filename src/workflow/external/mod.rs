//! Playing episodes in the user's own game, over the protocol that `docs/game.md` describes.
//!
//! Each of these uses only those after it: `game`, `audit`, `dispatcher`, `journal`, `pool`, `seat`, `worker`, `process`,
//! `protocol`, `report`, `options`.

mod audit;
mod dispatcher;
mod game;
mod journal;
mod options;
mod pool;
#[cfg_attr(unix, path = "process/unix.rs")]
#[cfg_attr(windows, path = "process/windows.rs")]
mod process;
mod protocol;
mod report;
mod seat;
mod worker;

pub use game::Game;
pub use options::{GameEvent, GameOptions, Randomness};

//! Playing episodes in the user's own game, over the protocol that `docs/reference/game.md` describes.

mod audit;
mod dispatcher;
mod evaluator;
mod journal;
mod options;
mod outcome;
mod pool;
#[cfg_attr(unix, path = "process/unix.rs")]
#[cfg_attr(windows, path = "process/windows.rs")]
mod process;
mod protocol;
mod slot;
mod worker;

pub use evaluator::Game;
pub use options::{GameEvent, GameOptions, Randomness};

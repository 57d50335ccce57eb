//! Tunes stealth-game guards by evolution until a level plays the way its designer asked.
//!
//! The modules are layers, and each uses only those listed after it:
//!
//! - `cli` is the command line, which a program with intruders or metrics of its own can run too.
//! - `workflow` runs whole jobs, where the core meets the disk.
//! - `output` writes run folders, reports and replays.
//! - `input` reads profiles, levels and experiments.
//! - `tuning` scores profiles against targets and searches for better ones.
//! - `world` plays one episode.
//! - [`brain`] decides what a guard does. It alone builds with `--no-default-features`, for use in a game.

pub mod brain;
#[cfg(feature = "cli")]
pub mod cli;
#[cfg(feature = "toolkit")]
pub mod input;
#[cfg(feature = "toolkit")]
pub mod render;
#[cfg(feature = "toolkit")]
pub mod store;
#[cfg(feature = "toolkit")]
mod text;
#[cfg(feature = "toolkit")]
pub mod tuning;
#[cfg(feature = "toolkit")]
pub mod workflow;
#[cfg(feature = "toolkit")]
pub mod world;

#[cfg(all(test, feature = "toolkit"))]
#[path = "../tests/unit/mod.rs"]
mod tests;

/// The version of this crate.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");

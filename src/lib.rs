//! Tunes stealth-game guards by evolution until a level plays the way its designer asked.
//!
//! The modules are layers, and each uses only those listed after it:
//!
//! - `cli` is the command line, which a program with intruders or metrics of its own can run too.
//! - `workflow` runs whole jobs, where the core meets the disk.
//! - `render` draws reports and replays, and `store` writes run folders and traces. Both are private.
//! - `input` reads profiles, levels and experiments.
//! - `tuning` scores profiles against targets and searches for better ones.
//! - `world` plays one episode.
//! - [`brain`] decides what a guard does. It alone builds with `--no-default-features`, for use in a game.

// Much of the crate is reached only through the command line.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

pub mod brain;
#[cfg(feature = "cli")]
pub mod cli;
#[cfg(feature = "toolkit")]
pub mod input;
#[cfg(feature = "toolkit")]
mod render;
#[cfg(feature = "toolkit")]
mod store;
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

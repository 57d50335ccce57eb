//! The commands and the public API, used as a user uses them.
#![cfg(feature = "cli")]

mod alternatives;
mod apply;
mod campaign;
mod check;
mod eval;
mod export;
mod extend;
mod fit;
mod front;
#[cfg(unix)]
mod game;
#[cfg(unix)]
mod game_checks;
mod help;
mod ladder;
mod loading;
mod overwriting;
mod patrols;
mod play;
mod project;
mod replay;
mod report;
mod resume;
#[cfg(unix)]
mod signals;
mod solve;
mod stored;
mod study;
#[path = "../support/mod.rs"]
mod support;
mod tune;

// `support` finds these under `crate`, as it does among the unit tests.
use guardtune::{brain, input, world};

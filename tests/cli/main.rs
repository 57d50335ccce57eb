//! The commands and the public API, used as a user uses them.
#![cfg(feature = "cli")]

mod apply;
mod check;
mod eval;
mod export;
mod extend;
mod front;
#[cfg(unix)]
mod game;
#[cfg(unix)]
mod game_checks;
mod ladder;
mod overwriting;
mod play;
mod project;
mod registry;
mod replay;
mod report;
mod resume;
#[cfg(unix)]
mod signals;
mod solve;
mod stored;
mod study;
mod tune;

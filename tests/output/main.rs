//! `tune`, `eval`, `check`, `play`, `replay` and `report`, run as a user runs them.
#![cfg(feature = "cli")]

mod apply;
mod check;
mod eval;
mod extend;
mod front;
#[cfg(unix)]
mod game;
#[cfg(unix)]
mod game_checks;
mod ladder;
mod overwriting;
mod pictures;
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

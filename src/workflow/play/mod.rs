//! Playing against the guards in a browser.
//!
//! One thread owns the [`session`] and ticks it. The sockets, the estimates, the watch on files and the writing each have
//! a thread of their own, and reach the session only as events, so none of them can hold up a tick.
//!
//! Each of these uses only those after it: `server`, `net`, `session`, `watcher`, `estimator`, `scribe`, `event`,
//! `counts`, `shelf`.

mod counts;
mod estimator;
mod event;
mod net;
mod scribe;
mod server;
mod session;
mod shelf;
mod watcher;

pub use event::PlayEvent;
pub use server::{PlayOptions, PlayServer};

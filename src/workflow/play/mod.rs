//! Playing against the guards in a browser.
//!
//! One thread owns the [`session`] and ticks it. The sockets, the estimates, the watch on files and the writing each have
//! a thread of their own, and reach the session only as events, so none of them can hold up a tick.

mod counts;
mod estimator;
mod event;
mod net;
mod page;
mod project;
mod server;
mod session;
mod watcher;
mod writer;

pub use event::PlayEvent;
pub use server::{PlayOptions, PlayServer};

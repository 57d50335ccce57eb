//! What is written: run folders, reports and replays.

mod file;

pub use file::{PendingFile, WriteError, write_file};

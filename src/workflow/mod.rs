//! Whole jobs, where the core meets the disk.

mod init;

pub use init::{InitError, NewProject, init};

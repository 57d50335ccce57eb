//! Whole jobs, where the core meets the disk.

mod error;
mod eval;
mod init;

pub use error::WorkflowError;
pub use eval::eval;
pub use init::{InitError, NewProject, init};

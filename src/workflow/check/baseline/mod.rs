//! The file that `--save-baseline` writes and `--baseline` reads.

mod file;
mod packing;
mod stored;

pub use file::{Baseline, BaselineEntry};

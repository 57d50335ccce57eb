//! A study's folder: its runs, and the tables, figures and report that are made of them.

mod charts;
mod earlier;
mod files;
mod findings;
mod folder;
mod gather;
mod manifest;
mod page;
mod summary;
mod tables;

pub use earlier::{EarlierResults, unfinished_elsewhere};
pub use files::{ConvergencePoint, RunFiles, digest, is_inside};
pub use findings::VariantRuns;
pub use folder::{RunStatus, StudyFolder, VariantFolder};
pub use gather::write_study;

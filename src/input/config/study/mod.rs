//! Study files: experiments, seeds, and the variants to compare.

mod file;
mod spec;
mod variant;

pub use file::{StudyFile, load_study, schema};
pub use variant::Variant;

//! Study files: experiments, seeds, and the variants to compare.

mod file;
mod measure;
mod spec;
mod variant;

pub use file::{STUDY, StudyFile, load_study};
pub use measure::RunMeasure;
pub use spec::{CHANGES, MAX_VARIANTS};
pub use variant::Variant;

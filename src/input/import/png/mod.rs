//! A PNG picture of a level from above, whose colours a legend explains.

mod colour;
mod decode;
mod guess;
mod importer;
mod legend;
mod paint;
mod suggest;

pub use importer::Png;

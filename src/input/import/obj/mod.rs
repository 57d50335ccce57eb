//! Wavefront OBJ: a navigation mesh or level geometry.

mod importer;
mod parse;

pub use importer::Obj;

//! Wavefront OBJ: a navigation mesh or level geometry, as the floor that a body can walk on.

mod axes;
mod floors;
mod guess;
mod height_field;
mod importer;
mod parse;
mod pieces;
mod plan;
mod sample_grid;
mod settings;
mod storeys;

pub use importer::Obj;

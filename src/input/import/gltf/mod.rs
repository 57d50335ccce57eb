//! glTF 2.0 and GLB: level geometry or a navigation mesh, with named nodes as markers.

mod document;
mod importer;
mod model;

pub use document::{Document, Node};
pub use importer::Gltf;
pub use model::{MAX_CORNERS, Model, PlacedNode};

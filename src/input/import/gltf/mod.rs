//! glTF 2.0 and GLB: level geometry or a navigation mesh, with named nodes as markers.

mod document;
mod importer;
mod model;

pub use importer::{Gltf, faces_named};

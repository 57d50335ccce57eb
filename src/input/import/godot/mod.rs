//! Text scenes of Godot 4, read without Godot and without running any of the game's scripts.

mod addon;
mod file;
mod guess;
mod importer;
mod inherit;
mod markers;
mod model;
mod node;
mod physics;
mod plane;
mod project;
mod properties;
mod roles;
mod script;
mod solids;
mod space;
mod things;
mod tile_layer;
mod tile_set;
mod transform;
mod tree;
mod variant;

pub use importer::Godot;
#[cfg(test)]
pub use importer::collision_faces;

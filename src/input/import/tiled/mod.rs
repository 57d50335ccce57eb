//! Maps from the Tiled editor, with their tilesets and templates, in XML or JSON.

mod data;
mod layers;
mod library;
mod object;
mod project;
mod projection;
mod properties;
mod tileset;
mod types;

pub use layers::read;

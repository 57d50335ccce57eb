//! The keys of a level file that pick things out of a scene, such as a Tiled or LDtk map.

mod guards;
mod map;
mod selector;

pub use guards::selected_guards;
pub use map::{EDITOR_KEYS, EditorMap};

//! The keys of a level file that pick things out of a Tiled or LDtk map.

mod guards;
mod guess;
mod map;
mod selector;
mod warnings;

pub use guards::selected_guards;
pub use guess::guess;
pub use map::{EDITOR_KEYS, EditorMap, scene};

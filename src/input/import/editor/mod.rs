//! The keys of a level file that pick things out of a scene, such as a Tiled or LDtk map.

mod guards;
mod map;
mod selector;

pub use guards::{SELECTED_GUARD, selected_guards, waits_schema};
pub use map::{EDITOR, EditorMap};
pub use selector::SELECTOR;

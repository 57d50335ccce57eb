//! The keys of a level file that pick things out of a scene, such as a Tiled or LDtk map.

mod fixtures;
mod guards;
mod map;
mod own_values;
mod selector;
mod setting;

pub use fixtures::{SELECTED_AREA, SELECTED_DOOR, SELECTED_LAMP, SELECTED_ZONE};
pub use guards::{SELECTED_GUARD, per_stop_schema, selected_guards};
pub use map::{EDITOR, EditorMap};
pub use own_values::{OwnValues, own_values_schema};
pub use selector::SELECTOR;

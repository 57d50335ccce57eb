//! Projects from the LDtk editor, one level at a time.

mod level;
mod project;

pub use project::{LevelChoice, LevelName, read};

//! The brain as data: states, and an ordered table of transitions between them.

mod condition;
mod interpreter;
mod standard;
mod state;

pub use interpreter::{Brain, Intent, Memory};
pub use state::{Action, Role};

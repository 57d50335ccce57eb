//! Guessing selectors from what a map states, and from the words that games commonly use for things.

mod actors;
mod checks;
mod intgrid;
mod keys;
mod label_index;
mod objects;
mod own_values;
mod settings;
mod terrain;
mod void;
mod warnings;
pub mod words;

pub use actors::GuardGuess;
pub use keys::{MapGuess, no_walls};

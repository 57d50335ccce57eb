//! Guessing selectors from the words that games commonly use for things.

mod cast;
mod clues;
mod terrain;

pub use cast::{GuardGuess, errand, guards};
pub use terrain::{doubted_layers, terrain};

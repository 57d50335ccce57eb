//! Guessing selectors from the words that games commonly use for things.

mod cast;
mod clues;
mod doubts;
mod settings;
mod terrain;

pub use cast::{GuardGuess, errand, guards};
pub use doubts::{doubted_layers, hidden_layers, is_inside_out, likelier_layers, turned_round};
pub use terrain::terrain;

//! Guessing selectors from what a map states, and from the words that games commonly use for things.

mod cast;
mod clues;
mod doubts;
mod intgrid;
mod misfits;
mod objects;
mod settings;
mod terrain;
mod void;
mod words;

pub use cast::{GuardGuess, errand, guards};
pub use doubts::{DoubtfulGuess, guard_doubt, selector_for, terrain_doubts};
pub use misfits::{doubted_layers, hidden_layers, is_inside_out, likelier_layers, turned_round};
pub use terrain::terrain;

//! Guessing selectors from what a map states, and from the words that games commonly use for things.

mod actors;
mod clues;
mod intgrid;
mod misfits;
mod objects;
mod settings;
mod terrain;
mod void;
mod warnings;
mod words;

pub use actors::{GuardGuess, errand, guards};
pub use misfits::{doubted_layers, hidden_layers, is_inside_out, likelier_layers, turned_round};
pub use terrain::terrain;
pub use warnings::{DoubtfulGuess, guard_doubt, selector_for, terrain_doubts};

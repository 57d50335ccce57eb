//! Guessing selectors from what a map states, and from the words that games commonly use for things.

mod actors;
mod checks;
mod intgrid;
mod keys;
mod label_index;
mod nodes;
mod objects;
mod own_values;
mod patrols;
mod roles;
mod settings;
mod stops;
mod terrain;
mod void;
mod warnings;
pub mod words;

pub use keys::{MapGuess, no_walls};
pub use roles::{NodeKind, Roles, TreeNode, family};

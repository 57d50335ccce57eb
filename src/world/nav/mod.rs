//! Finding the way.

mod grid_search;

pub use grid_search::GridSearch;

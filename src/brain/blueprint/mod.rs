//! One guard as plain data, which is what every export holds and every port of the brain runs.

mod data;
mod read;
mod write;

#[cfg(feature = "toolkit")]
pub(crate) use data::test_words;
pub use data::{Blueprint, BrainTable, FuzzyTable, NamedNumber, RuleRow, StateRow, TransitionRow};

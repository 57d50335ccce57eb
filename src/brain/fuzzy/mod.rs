//! Mamdani inference: how alarming a sighting is.

mod centroid;
mod engine;
mod postfix;
mod rule;
mod shape;
mod system;

pub(super) use engine::FuzzyEngine;
pub use rule::{Rule, Variable};
pub use system::{Fuzzy, Term};

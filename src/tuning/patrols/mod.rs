//! Patrols as genomes: the rules that keep a route readable, the operators that vary it, and the size of a change.

mod edits;
mod features;
mod operators;
mod rules;
mod space;
mod words;

pub use features::Features;
pub use operators::{GuardCrossover, PatrolMutation, PatrolReversion};
pub use rules::RouteRules;
pub use space::PatrolSpace;
pub use words::{PatrolChange, facing_word};

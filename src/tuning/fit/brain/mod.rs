//! A decision tree that does what a guard was logged doing.

mod condition;
mod learned;
mod log;
mod rules;

mod tree;

pub use learned::BrainAgreement;
pub use log::{BrainLog, GuardTrack, LoggedStep};

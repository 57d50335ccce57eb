//! The numbers that may change, and the profiles that they can make.

mod gene;
mod order;
mod space;

pub use gene::{Bounds, Gene};
pub(super) use space::{GeneSpace, Genome};

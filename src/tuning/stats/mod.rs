//! Estimates, intervals and models, with no knowledge of guards.

mod bootstrap;
mod confidence;
mod estimate;
mod hash;
mod jackknife;
mod linear;
mod paired;
mod sample;
mod signed_rank;

pub(crate) use bootstrap::{bootstrap_mean, bootstrap_median, quartiles};
pub(crate) use confidence::Confidence;
pub use estimate::Estimate;
pub(super) use estimate::quantile;
pub(super) use hash::{hash_text, mix};
pub(super) use jackknife::{Jackknife, Shift};
pub(super) use linear::{Difference, LinearModel};
pub(super) use paired::{Paired, Total};
pub(super) use sample::Sample;
pub(crate) use signed_rank::{SignedRank, holm};

//! Estimates, intervals and models, with no knowledge of guards.

pub(super) mod attempts;
mod bootstrap;
mod confidence;
mod estimate;
mod gaussian_process;
mod hash;
mod jackknife;
mod matrix;
mod paired;
mod regression;
mod samples;
mod scale;
mod signed_rank;

pub(crate) use bootstrap::{bootstrap_mean, bootstrap_median, quartiles};
pub(crate) use confidence::Confidence;
pub use estimate::Estimate;
pub(super) use estimate::{ascending, quantile};
pub(super) use gaussian_process::{GaussianProcess, Hyperparameters, Observation};
pub(super) use hash::{hash_text, mix};
pub(super) use jackknife::{Jackknife, Shift};
pub(super) use matrix::{cholesky, dot, solve};
pub(super) use paired::{Paired, Total};
pub(super) use regression::{Whitening, covariance, means, regression};
pub(super) use samples::SampleSummary;
pub(super) use scale::Scale;
pub(crate) use signed_rank::{SignedRank, holm};

//! Optimisers on the unit cube, driven by ask and tell. They know nothing of guards.

mod cmaes;
mod ga;
mod operators;
mod optimizer;
mod random;
mod strategy;

pub use cmaes::CmaesSettings;
pub use ga::{Crossover, GaSettings, Selection};
pub use optimizer::Optimizer;
pub(super) use optimizer::OptimizerState;
pub(super) use strategy::{FINALISTS, Point};

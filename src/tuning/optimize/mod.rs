//! Optimisers on the unit cube, driven by ask and tell. They know nothing of guards.

mod cmaes;
mod ga;
mod nsga2;
mod operators;
mod optimizer;
mod pareto;
mod random;
mod strategy;

pub use cmaes::CmaesSettings;
pub(super) use ga::Ga;
pub use ga::{Crossover, GaSettings, Selection};
pub(super) use nsga2::Nsga2;
pub use nsga2::Nsga2Settings;
pub(super) use optimizer::Breeder;
pub use optimizer::Optimizer;
pub(super) use pareto::{Fitness, by_crowding, fronts};
pub(super) use strategy::Strategy;

//! The search for a Pareto front: the best trades between two or three goals, within the bands.

mod budget;
mod evolution;
mod record;
mod validate;

pub(super) use evolution::{FrontEvolution, check_goals};
pub use record::{Front, FrontPoint, PointStatus};
pub(super) use validate::FrontValidation;

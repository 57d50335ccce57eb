//! The search's loop: the optimiser breeds, the models screen, and the evaluator scores.

mod budget;
mod confirmation;
mod offspring;
mod screen;
mod state;

pub use budget::{Budget, EXACT_GENERATIONS, LEAST_SPARE, LONGEST_STEP};
pub use confirmation::Confirmation;
pub use screen::Apart;
pub use state::{Aim, Evolution};

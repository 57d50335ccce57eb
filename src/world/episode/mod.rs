//! Playing one episode.

mod outcome;
mod sim;

pub use outcome::{Ending, Outcome};
pub use sim::{CaughtWhen, SIM_VERSION, Sim};

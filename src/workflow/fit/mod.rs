//! Fitting the intruders to recorded players, and a brain to a logged guard.

mod brain;
mod conditions;
mod files;
mod players;
mod recordings;

pub use brain::{BrainFitting, FittedBrain};
pub use players::{FittedPlayers, PlayersJob};

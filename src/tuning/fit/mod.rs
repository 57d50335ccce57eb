//! Fitting the models to recordings: the sneaking intruder to players, and a brain to a guard.

mod brain;
mod players;

pub use brain::{BrainAgreement, BrainLog, GuardTrack, LoggedStep};
pub use players::{
    Attempt, Condition, Discrepancy, KeyFit, KeyStatus, PlayerFit, PlayerFitting, Recordings, UnseenAgreement,
};

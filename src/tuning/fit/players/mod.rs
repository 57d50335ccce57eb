//! The sneaking player that best explains some attempts, by comparing them with simulated ones.

mod agreement;
mod attempt;
mod fitting;
mod keys;
mod likelihood;
mod sampler;
mod spread;

pub use agreement::{Discrepancy, UnseenAgreement};
pub use attempt::{Attempt, Condition, Recordings};
pub use fitting::{PlayerFit, PlayerFitting};
pub use keys::{KeyFit, KeyStatus};

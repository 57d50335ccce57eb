//! Models of the targets, which predict the loss of a genome that has not been played.

mod archive;
mod expected_loss;
mod models;
mod response;

pub use models::{Models, Surrogate};
pub use response::{Response, Wanted};

//! Models of the targets, which predict the loss of a genome that has not been played.

mod archive;
mod expected_loss;
mod learned;
mod models;
mod response;

pub use expected_loss::Forecast;
pub use learned::LearnedModels;
pub use models::{Models, Surrogate};
pub use response::{Response, Wanted};

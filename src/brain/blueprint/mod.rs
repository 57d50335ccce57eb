//! One guard as plain data, which is what every export holds and every port of the brain runs.

mod data;
mod read;
mod write;

pub use data::Blueprint;
pub(crate) use data::test_words;

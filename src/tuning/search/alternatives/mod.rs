//! Other profiles that meet the same bands in a different way.

mod record;
mod state;
mod words;

pub use record::Alternative;
pub(super) use state::AlternativeSearch;

//! YAML in and out, knowing nothing of guards.

mod bulk;
mod field;
mod keys;
mod number;
mod overlay;
mod parse;
mod tree;
pub mod values;
mod write;

pub use field::{Document, Field};
pub(crate) use keys::keys;
pub use keys::{KeySpec, KeyTable, with_defaults};
pub use number::{COMMA_HELP, parse_count, parse_number, parse_share};
pub use write::{inline, quoted, to_value, to_yaml};

//! Files as text: decoded, limited in size and recorded, and the messages that point into them.

mod diagnostic;
mod files;
mod limits;
mod paths;
mod reader;

pub use diagnostic::{Diagnostic, Origin, Position};
pub(crate) use files::FileSystem;
pub(super) use limits::{MAX_NESTING, MAX_UNPACKED_MIB};
pub(crate) use paths::{path_from, real_path};
pub use reader::{Loaded, check_not_input};
pub(super) use reader::{Reader, Source};
pub(crate) use reader::{has_extension, is_same_file};

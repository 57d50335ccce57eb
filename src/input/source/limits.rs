//! The limits that several formats share.

/// Of a text file: about twice the largest grid, drawn out.
pub const MAX_FILE_MIB: u64 = 32;
/// Of a mesh or a picture, and of whatever compressed data unpacks to.
pub const MAX_UNPACKED_MIB: u64 = 128;
/// Of brackets, elements or groups that are open at once.
pub const MAX_NESTING: usize = 100;

//! What is written: run folders, reports and replays.

mod file;
mod map;
mod picture;
mod replay;
mod words;

pub use file::{PendingFile, WriteError, write_file};
pub use map::level_picture;
pub use picture::{Picture, PictureFormat};
pub use replay::Replay;

//! Tables of attempts, positions and guards' decisions, as spreadsheets and telemetry tools save them.

mod attempts;
mod brain_log;
mod cell;
mod ending;
mod headings;
mod place;
mod positions;
mod table;

pub use attempts::{AttemptRow, read_attempts};
pub use brain_log::read_brain_log;
pub use ending::RecordedEnding;
pub use headings::Renaming;
pub use place::Place;

//! A line for each commit, and the page that plots them.
//!
//! Each of these uses only those after it: `page`, `chart`, `trend`, `file`, `line`.

mod chart;
mod file;
mod line;
mod page;
mod trend;

pub use file::HistoryFile;
pub use page::history_page;

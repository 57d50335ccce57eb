//! A line for each commit, and the page that plots them.

mod chart;
mod file;
mod labels;
mod line;
mod page;
mod shifts;
mod trend;

pub use file::HistoryFile;
pub use page::report_history;

//! What is written and read back: files that appear whole or not at all, CSV tables, the run folder and traces.

pub(crate) mod csv;
pub(crate) mod episode_table;
pub(crate) mod file;
pub(crate) mod run;
pub(crate) mod trace;

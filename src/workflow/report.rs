//! Making a run's report again.

use std::path::{Path, PathBuf};

use super::error::WorkflowError;
use crate::output::{RunFolder, write_report};
use crate::world::BakedLevel;

/// Writes the page and plots of the finished run in `folder`, from that folder alone, and returns the page's path.
pub fn report(folder: &Path) -> Result<PathBuf, WorkflowError> {
    let folder = RunFolder::open_finished(folder)?;
    let run = folder.read()?;
    let levels: Vec<BakedLevel> = run.experiment.all_levels().cloned().map(BakedLevel::new).collect();
    write_report(&folder, std::slice::from_ref(&run), &levels)?;
    Ok(folder.report_path())
}

//! Making a run's report again, and the page for a history of checks.

use std::path::{Path, PathBuf};

use super::check::history_page;
use super::error::WorkflowError;
use super::overwrite::OutputKind;
use crate::input::{self, Diagnostic};
use crate::render::report::write_report;
use crate::store::file::write_file;
use crate::store::run::RunFolder;
use crate::tuning::Registry;
use crate::world::BakedLevel;

/// A report that has been written.
#[derive(Debug)]
#[non_exhaustive]
pub struct WrittenReport {
    /// Its page.
    pub path: PathBuf,
    /// What its reader should know.
    pub warnings: Vec<Diagnostic>,
}

/// Writes the pages and plots of the finished run in `folder`, from that folder alone.
pub fn report(folder: &Path, registry: &Registry) -> Result<WrittenReport, WorkflowError> {
    let folder = RunFolder::open_finished(folder)?;
    let runs = folder.read(registry)?;
    runs.iter().try_for_each(|run| folder.restore_profiles(run))?;
    let levels: Vec<BakedLevel> = runs[0].experiment.all_levels().cloned().map(BakedLevel::new).collect();
    write_report(&folder, &runs, &levels)?;

    let help = "the page's replays, maps and times may not agree with its verdicts; tune again to bring them into line";
    let mismatch = runs[0].outdated(folder.path()).map(|warning| warning.help(help));
    Ok(WrittenReport { path: folder.report_path(), warnings: mismatch.into_iter().collect() })
}

/// Writes a page that plots a history of checks. Without `out`, it goes beside the history, as `.html`.
pub fn report_history(history: &Path, out: Option<&Path>) -> Result<WrittenReport, WorkflowError> {
    let path = out.map_or_else(|| history.with_extension("html"), Path::to_owned);
    input::check_not_input("--out", &path, [&history.to_owned()])?;
    let (page, warnings) = history_page(history)?;
    OutputKind::HistoryPage.check("--out", &path)?;
    write_file(&path, page)?;
    Ok(WrittenReport { path, warnings })
}

//! Writing a run's report, for which a small sample of episodes is played.

mod maps;
mod sample;
mod skills;

use std::path::{Path, PathBuf};

pub use maps::HeatMaps;

use super::error::WorkflowError;
use crate::input::Diagnostic;
use crate::render::picture::{Figure, PictureFormat};
use crate::render::report::{draw_plots, ladder_page, profile_page, stem};
use crate::store::file::WriteError;
use crate::store::run::{FinishedRun, PLOTS, REPORT, RunFolder};
use crate::tuning::Registry;
use crate::world::BakedLevel;

/// A report that has been written.
#[derive(Debug)]
pub struct WrittenReport {
    pub path: PathBuf,
    pub warnings: Vec<Diagnostic>,
}

/// Writes the pages and plots of the finished run in `folder`, from that folder alone.
pub fn report(folder: &Path, registry: &Registry) -> Result<WrittenReport, WorkflowError> {
    let folder = RunFolder::open_finished(folder)?;
    let runs = folder.read_and_restore(registry)?;
    let levels = BakedLevel::all(runs[0].experiment.all_levels());
    write_report(&folder, &runs, &levels)?;

    let help = "the page's replays, maps and times may not agree with its verdicts; tune again to bring them into line";
    let mismatch = runs[0].outdated(folder.path()).map(|warning| warning.help(help));
    Ok(WrittenReport { path: folder.report_path(), warnings: mismatch.into_iter().collect() })
}

/// Writes the pages and plots of one run, or of a ladder's tiers in order. `levels` are those of the experiment, the
/// holdouts last. The number of threads changes no byte.
pub(super) fn write_report(folder: &RunFolder, runs: &[FinishedRun], levels: &[BakedLevel]) -> Result<(), WriteError> {
    let place = |run: &FinishedRun| -> Vec<BakedLevel> {
        let tuned = run.tuned();
        levels.iter().zip(tuned.all_levels()).map(|(baked, level)| baked.with_guards_of(level.clone())).collect()
    };
    let placed: Vec<_> = runs.iter().map(place).collect();
    let write_pages = |(index, run): (usize, &FinishedRun)| {
        let sample = sample::play_sample(run, [levels, &placed[index]]);
        folder.write(format!("{}.html", stem("report", run)), profile_page(&sample, runs))?;
        let is_middle_tier = run.tier.is_some() && index == runs.len() / 2;
        if is_middle_tier { folder.write(REPORT, ladder_page(&sample, runs, &placed)) } else { Ok(()) }
    };
    let write_plot = |name: String, figure: Figure| {
        let picture = figure.to_picture();
        PictureFormat::ALL.iter().try_for_each(|&(extension, format)| {
            folder.write(format!("{PLOTS}/{name}.{extension}"), picture.encode(format))
        })
    };
    let (pages, plots) = rayon::join(
        || runs.iter().enumerate().try_for_each(write_pages),
        || draw_plots(runs, levels, &placed, write_plot),
    );
    pages.and(plots)
}

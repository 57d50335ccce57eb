//! `report.html` and `plots/`.

mod charts;
mod highlights;
mod page;
mod sample;
mod sections;
mod skills;

use std::path::Path;

use self::sample::ReportSample;
use super::map::level_figure;
use super::picture::{Figure, PictureFormat};
use crate::store::file::WriteError;
use crate::store::run::{FinishedRun, PLOTS, REPORT, RunFolder};
use crate::world::BakedLevel;

/// Writes the pages and plots of one run, or of a ladder's tiers in order. `levels` are those of the experiment, the
/// holdouts last.
///
/// It plays a small sample of episodes, on the threads of the current rayon pool. Their number changes no byte.
pub fn write_report(folder: &RunFolder, runs: &[FinishedRun], levels: &[BakedLevel]) -> Result<(), WriteError> {
    let (pages, plots) = rayon::join(|| write_pages(folder, runs, levels), || write_plots(folder, runs, levels));
    pages.and(plots)
}

fn write_pages(folder: &RunFolder, runs: &[FinishedRun], levels: &[BakedLevel]) -> Result<(), WriteError> {
    for (index, run) in runs.iter().enumerate() {
        let sample = ReportSample::play(run, levels);
        folder.write(format!("{}.html", stem("report", run)), page::profile_page(&sample, runs))?;
        if run.tier.is_some() && index == runs.len() / 2 {
            folder.write(REPORT, page::ladder_page(&sample, runs))?;
        }
    }
    Ok(())
}

/// Each plot is drawn only when its turn comes, so that memory does not grow with their number.
fn write_plots(folder: &RunFolder, runs: &[FinishedRun], levels: &[BakedLevel]) -> Result<(), WriteError> {
    let write = |name: String, figure: Figure| {
        let sheet = figure.sheet();
        let write = |extension, format| {
            folder.write(Path::new(PLOTS).join(format!("{name}.{extension}")), sheet.encode(format))
        };
        write("svg", PictureFormat::Svg).and_then(|()| write("png", PictureFormat::Png))
    };
    for run in runs {
        if let Some(front) = &run.result.front {
            write(stem("front", run), charts::front_figure(front, &run.result.before))?;
        }
        write(stem("genes", run), charts::genes_figure(run))?;
        write(stem("fitness", run), charts::loss_figure(&run.history, [860.0, 380.0]))?;
        write(stem("targets", run), charts::targets_figure(&run.result))?;
    }
    // Levels go by number, because a name may not suit a file system.
    levels.iter().zip(1..).try_for_each(|(level, number)| write(format!("level-{number}"), level_figure(level, 860.0)))
}

/// A file's name without its extension, with the run's tier in it if it has one.
fn stem(name: &str, run: &FinishedRun) -> String {
    run.tier.as_ref().map_or(name.to_owned(), |tier| format!("{name}.{tier}"))
}

//! `report.html` and `plots/`.

mod charts;
mod page;
mod sections;

use std::path::Path;

use rayon::prelude::*;

use super::file::WriteError;
use super::map::level_figure;
use super::picture::{Figure, PictureFormat};
use super::run::{FinishedRun, PLOTS, REPORT, RunFolder};
use crate::world::BakedLevel;

/// Writes a run's page and its plots. `levels` are those of its experiment, the holdouts last.
pub fn write_report(folder: &RunFolder, run: &FinishedRun, levels: &[BakedLevel]) -> Result<(), WriteError> {
    plots(run, levels).par_iter().try_for_each(|(name, figure)| {
        let sheet = figure.sheet();
        let write = |extension, format| {
            folder.write(Path::new(PLOTS).join(format!("{name}.{extension}")), sheet.encode(format))
        };
        write("svg", PictureFormat::Svg).and_then(|()| write("png", PictureFormat::Png))
    })?;
    folder.write(REPORT, page::render(run, levels))
}

/// Each plot with the stem of its files. Levels go by number, because a name may not suit a file system.
fn plots(run: &FinishedRun, levels: &[BakedLevel]) -> Vec<(String, Figure)> {
    let charts = [
        ("genes", charts::genes_figure(run)),
        ("fitness", charts::loss_figure(&run.history, [860.0, 380.0])),
        ("targets", charts::targets_figure(&run.result)),
    ];
    let maps = levels.iter().zip(1..).map(|(level, number)| (format!("level-{number}"), level_figure(level, 860.0)));
    charts.into_iter().map(|(name, figure)| (name.to_owned(), figure)).chain(maps).collect()
}

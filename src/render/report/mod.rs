//! The pages and plots of a run's report, and the pages that share their parts.

mod charts;
mod fit_page;
mod fit_words;
mod heat_maps;
mod highlights;
mod page;
mod sample;
mod sections;

pub use fit_page::{fit_page, is_fit_page};
pub use fit_words::FitWords;
pub use heat_maps::{heat_page, heat_picture, is_heat_page};
pub use page::{ladder_page, profile_page};
pub use sample::{LevelSample, ProfileSample, ReportSample, STALL_RADIUS, SampledEpisode, SkillCurves, SkillPoint};

use super::map::{changes_figure, level_figure};
use super::picture::Figure;
use crate::store::run::FinishedRun;
use crate::world::BakedLevel;

/// Hands `write` the name and the figure of each plot in turn, so that memory does not grow with their number.
/// `placed` has the levels with each run's own patrols.
pub fn draw_plots<E>(
    runs: &[FinishedRun],
    levels: &[BakedLevel],
    placed: &[Vec<BakedLevel>],
    write: impl Fn(String, Figure) -> Result<(), E>,
) -> Result<(), E> {
    for (run, placed) in runs.iter().zip(placed) {
        for (number, [drawn, placed]) in (1..).zip(sections::changed_levels(run, levels, placed)) {
            write(stem(&format!("patrols-{number}"), run), changes_figure(&drawn, &placed, 860.0))?;
        }
        if let Some(front) = &run.result.front {
            write(stem("front", run), charts::front_figure(front, &run.result.before))?;
        }
        if !run.experiment.genes.is_empty() {
            write(stem("genes", run), charts::genes_figure(run))?;
        }
        write(stem("fitness", run), charts::loss_figure(&run.history, [860.0, 380.0]))?;
        write(stem("targets", run), charts::targets_figure(&run.result))?;
    }
    // Levels go by number, because a name may not suit a file system.
    levels.iter().zip(1..).try_for_each(|(level, number)| write(format!("level-{number}"), level_figure(level, 860.0)))
}

/// A file's name without its extension, with the run's tier in it if it has one.
pub fn stem(name: &str, run: &FinishedRun) -> String {
    run.tier.as_ref().map_or(name.to_owned(), |tier| format!("{name}.{tier}"))
}

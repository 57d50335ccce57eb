//! Measuring one profile.

use std::ops::ControlFlow;
use std::path::Path;

use super::REPORTS;
use super::error::WorkflowError;
use super::game::Game;
use crate::store::episode_table::EpisodeTable;
use crate::store::file::PendingFile;
use crate::tuning::{Evaluation, EvaluationState, Evaluator, Experiment, Simulator};

/// Measures the experiment's profile on `episodes` for each level and intruder, and lists them in `episodes_out`.
///
/// They are played by `game`, or else by the simulator. `watch` is told the episodes played and their total before and
/// after each batch, and can stop the work.
///
/// If the work stops short, a game's finished episodes stay in a file under `reports`, and the same call goes on from
/// them.
pub fn eval(
    experiment: &Experiment,
    game: Option<Game>,
    episodes: u64,
    episodes_out: Option<&Path>,
    watch: impl FnMut(u64, u64) -> ControlFlow<()>,
) -> Result<Evaluation, WorkflowError> {
    match game {
        Some(game) => game.with_journal_in(Path::new(REPORTS), || {
            measure(experiment, &game, episodes, episodes_out, watch).map_err(|error| game.explain(error))
        }),
        None => measure(experiment, &Simulator::new(experiment), episodes, episodes_out, watch),
    }
}

pub(super) fn measure(
    experiment: &Experiment,
    evaluator: &dyn Evaluator,
    episodes: u64,
    episodes_out: Option<&Path>,
    mut watch: impl FnMut(u64, u64) -> ControlFlow<()>,
) -> Result<Evaluation, WorkflowError> {
    let mut listing =
        episodes_out.map(PendingFile::create).transpose()?.map(|file| (file, EpisodeTable::new(experiment)));
    let mut measurement = EvaluationState::new(experiment, episodes);
    loop {
        if watch(measurement.played(), measurement.total()).is_break() {
            return Err(WorkflowError::Interrupted);
        }
        if measurement.is_done() {
            break;
        }
        let batch = measurement.step(experiment, &experiment.profile, evaluator)?;
        if let Some((_, table)) = &mut listing {
            batch.iter().for_each(|played| table.add(played));
        }
    }
    if let Some((file, table)) = listing {
        file.finish(table.into_bytes())?;
    }
    Ok(measurement.finish(experiment, &experiment.profile, evaluator)?)
}

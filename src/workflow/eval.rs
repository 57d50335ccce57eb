//! Measuring one profile.

use std::ops::ControlFlow;
use std::path::Path;

use super::error::WorkflowError;
use crate::output::{EpisodeTable, PendingFile};
use crate::tuning::{Evaluation, Experiment, Measurement, Simulator};

/// Measures the experiment's profile on `episodes` for each level and intruder, and lists them in `episodes_out`.
///
/// `watch` is told the episodes played and their total after each batch, and can stop the work.
pub fn eval(
    experiment: &Experiment,
    episodes: u64,
    episodes_out: Option<&Path>,
    mut watch: impl FnMut(u64, u64) -> ControlFlow<()>,
) -> Result<Evaluation, WorkflowError> {
    let mut listing =
        episodes_out.map(PendingFile::create).transpose()?.map(|file| (file, EpisodeTable::new(experiment)));
    let simulator = Simulator::new(experiment);
    let mut measurement = Measurement::new(experiment, episodes);
    while !measurement.is_done() {
        let batch = measurement.step(experiment, &experiment.profile, &simulator)?;
        if let Some((_, table)) = &mut listing {
            batch.iter().for_each(|played| table.add(played));
        }
        if watch(measurement.played(), measurement.total()).is_break() {
            return Err(WorkflowError::Interrupted);
        }
    }
    if let Some((file, table)) = listing {
        file.finish(table.into_bytes())?;
    }
    Ok(measurement.finish(experiment, &experiment.profile, &simulator)?)
}

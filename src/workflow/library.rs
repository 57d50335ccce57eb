//! `eval` and `tune` for programs, such as the Python package.
//!
//! Each function's `watch` is told the episodes played and about their total between batches, and can stop the work.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::error::WorkflowError;
use super::eval::measure;
use super::overwrite::OutputKind;
use super::tune::Run;
use crate::brain::Profile;
use crate::input::{Diagnostic, check_not_input, profile_yaml};
use crate::store::file::write_file;
use crate::tuning::{Evaluation, Evaluator, Experiment, Ladder, Progress};
use crate::world::Level;

/// A profile that a search found. A ladder has one for each tier.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Tuned {
    /// The tuned profile.
    pub profile: Profile,
    /// The levels that it was tuned on, with any evolved patrols. They can take the place of the experiment's.
    pub levels: Vec<Level>,
    /// How it played in validation, as a run's `result.json` holds it.
    pub result: Value,
}

/// Measures the experiment's profile on `episodes` for each level and intruder.
pub fn evaluate(
    experiment: &Experiment,
    evaluator: &dyn Evaluator,
    episodes: u64,
    watch: impl FnMut(u64, u64) -> ControlFlow<()>,
) -> Result<Evaluation, WorkflowError> {
    measure(experiment, evaluator, episodes, None, watch)
}

/// Tunes the experiment in memory, and writes nothing.
pub fn tune(
    experiment: &Experiment,
    evaluator: &dyn Evaluator,
    mut watch: impl FnMut(u64, u64) -> ControlFlow<()>,
) -> Result<Vec<Tuned>, WorkflowError> {
    let mut ladder = Ladder::new(experiment).map_err(|error| Diagnostic::new(error.message).help(error.help))?;
    while ladder.current().is_some() {
        let Progress { episodes, total, .. } = ladder.progress();
        if watch(episodes, total).is_break() {
            return Err(WorkflowError::Interrupted);
        }
        ladder.step(experiment, evaluator)?;
    }
    let tuned = ladder.searches().iter().enumerate().filter_map(|(tier, search)| {
        let (profile, result) = search.best_profile(&experiment.for_profile(tier)).zip(search.result())?;
        let levels = result.patrols.clone().unwrap_or_default().guards.placed(&experiment.levels);
        Some(Tuned { profile, levels, result: json!(result) })
    });
    Ok(tuned.collect())
}

/// Tunes the experiment that was read from `source` in the simulator, and writes the run to `folder` as the command
/// does. With `resume` it goes on with the run that is there, and `warn` is told if that has to start again.
pub fn tune_into(
    experiment: &Experiment,
    source: &Path,
    folder: &Path,
    resume: bool,
    warn: impl FnOnce(&Diagnostic),
    mut watch: impl FnMut(u64, u64) -> ControlFlow<()>,
) -> Result<Vec<Tuned>, WorkflowError> {
    let open = if resume { Run::resume } else { Run::start };
    let run = open(experiment, None, source, Some(folder))?;
    run.warning.as_ref().map(warn);
    let saved = run.save_results(|ladder| {
        let Progress { episodes, total, .. } = ladder.progress();
        watch(episodes, total)
    })?;
    saved.write_report()?;
    Ok(saved
        .runs
        .into_iter()
        .map(|run| Tuned { levels: run.tuned().levels, profile: run.best, result: json!(run.result) })
        .collect())
}

/// Writes a complete profile. It refuses to replace any of `inputs`, or a file that is not such a profile.
pub fn save_profile(profile: &Profile, path: &Path, inputs: &[PathBuf]) -> Result<(), WorkflowError> {
    check_not_input("save_profile", path, inputs)?;
    OutputKind::Profile.check("save_profile", path)?;
    Ok(write_file(path, profile_yaml(profile))?)
}

//! Whether a run's result may replace the profiles that were applied before it.

use std::path::{Path, PathBuf};

use super::verdicts::recorded_misses;
use crate::brain::Profile;
use crate::input::{self, Overrides};
use crate::store::run::FinishedRun;
use crate::tuning::{Evaluation, EvaluationState, Experiment, Simulator, Tuning, Verdict, is_measurably_worse};
use crate::workflow::error::WorkflowError;

/// How a result compares with the profile that it would replace.
struct Replacement {
    /// Whether the old profile is inside every band.
    was_passing: bool,
    /// Whether the result is outside a band, or unclear where the old profile met them all.
    loses_a_verdict: bool,
    has_higher_loss: bool,
}

/// The first of the `paths` that holds a passing profile, if `runs` would put a worse one there. `source` is the
/// experiment's file. A result that `is_chosen` for reasons of its own may have a higher loss.
pub fn better_incumbent<'a>(
    source: &Path,
    paths: &'a [PathBuf],
    runs: &[FinishedRun],
    is_chosen: bool,
) -> Result<Option<&'a PathBuf>, WorkflowError> {
    let all = paths.iter().zip(runs).map(|(path, run)| compare(source, path, run)).collect::<Result<Vec<_>, _>>()?;
    // A ladder that mends one tier may cost another some of its margin.
    let is_loss_decisive = !is_chosen && all.iter().all(|tier| tier.as_ref().is_some_and(|tier| tier.was_passing));
    let is_worse =
        |tier: &Replacement| tier.was_passing && (tier.loses_a_verdict || tier.has_higher_loss && is_loss_decisive);
    Ok(paths.iter().zip(&all).find(|(_, tier)| tier.as_ref().is_some_and(is_worse)).map(|(path, _)| path))
}

/// `None` if the file holds no profile that suits the experiment.
fn compare(source: &Path, path: &Path, run: &FinishedRun) -> Result<Option<Replacement>, WorkflowError> {
    let FinishedRun { experiment, best, result, .. } = run;
    let overrides =
        Overrides { profile: Some(path.to_owned()), registry: experiment.registry.clone(), ..Overrides::default() };
    let Ok(loaded) = input::load_experiment(source, &overrides) else { return Ok(None) };
    let (old, is_in_game) = (loaded.value.experiment.profile, result.after.game.is_some());
    if input::is_alike(&old, best) {
        let was_passing = result.after.is_inside();
        return Ok(Some(Replacement { was_passing, loses_a_verdict: false, has_higher_loss: false }));
    }
    let is_start = input::is_alike(&old, &experiment.profile);
    if is_in_game && !is_start {
        // The game has stopped, and the simulator's figures say nothing of it.
        let was_passing = recorded_misses(path, &old, experiment).is_some_and(|missed| missed.is_empty());
        let loses_a_verdict = result.after.targets.iter().any(|target| target.verdict == Verdict::Missed);
        return Ok(Some(Replacement { was_passing, loses_a_verdict, has_higher_loss: false }));
    }
    // A small validation would let a bad result through.
    let is_enough = is_in_game || experiment.tuning.validation >= Tuning::FULL_VALIDATION;
    let before = if is_start && is_enough { result.before.clone() } else { validate(&old, experiment)? };
    let after = &if is_enough { result.after.clone() } else { validate(best, experiment)? };
    let is_met = |evaluation: &Evaluation| evaluation.targets.iter().all(|target| target.verdict == Verdict::Met);
    Ok(Some(Replacement {
        was_passing: before.is_inside(),
        loses_a_verdict: !after.is_inside() || is_met(&before) && !is_met(after),
        has_higher_loss: is_measurably_worse(&experiment.targets, &before, after),
    }))
}

/// A profile on the run's validation episodes, and on more if those are fewer than usual.
fn validate(profile: &Profile, experiment: &Experiment) -> Result<Evaluation, WorkflowError> {
    let mut full = experiment.clone();
    full.tuning.validation = full.tuning.validation.max(Tuning::FULL_VALIDATION);
    Ok(EvaluationState::validation(&full).complete(&full, profile, &Simulator::new(&full))?)
}

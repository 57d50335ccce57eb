//! Whether a run's result may replace the profiles that were applied before it.

use std::path::{Path, PathBuf};

use super::verdicts::recorded_misses;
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

/// What was applied before.
pub struct Incumbents<'a> {
    /// The experiment's file, and the tier that is tuned alone.
    pub source: &'a Path,
    pub tier: Option<&'a str>,
    /// For each of a run's tiers, the file of its profile, or if there is none that of its first level's patrols.
    pub paths: Vec<&'a PathBuf>,
}

impl<'a> Incumbents<'a> {
    /// The first file that holds a passing result, if `runs` would put a worse one there. A result that `is_chosen` for
    /// reasons of its own may have a higher loss.
    pub fn better_than(&self, runs: &[FinishedRun], is_chosen: bool) -> Result<Option<&'a PathBuf>, WorkflowError> {
        let all = self.paths.iter().zip(runs).map(|(path, run)| self.compare(path, run));
        let all = all.collect::<Result<Vec<_>, _>>()?;
        // A ladder that mends one tier may cost another some of its margin.
        let is_loss_decisive = !is_chosen && all.iter().all(|tier| tier.as_ref().is_some_and(|tier| tier.was_passing));
        let is_worse =
            |tier: &Replacement| tier.was_passing && (tier.loses_a_verdict || tier.has_higher_loss && is_loss_decisive);
        Ok(self.paths.iter().zip(&all).find(|(_, tier)| tier.as_ref().is_some_and(is_worse)).map(|(&path, _)| path))
    }

    /// `None` if the file holds nothing that suits the experiment.
    fn compare(&self, path: &Path, run: &FinishedRun) -> Result<Option<Replacement>, WorkflowError> {
        let FinishedRun { experiment, result, .. } = run;
        let (tier, registry) = (run.tier.as_deref().or(self.tier).map(str::to_owned), experiment.registry.clone());
        let overrides = Overrides { prefer_tuned: true, tier, registry, ..Overrides::default() };
        let loaded = path.exists().then(|| input::load_experiment(self.source, &overrides).ok());
        let Some(Experiment { profile, levels, .. }) = loaded.flatten().map(|loaded| loaded.value.experiment) else {
            return Ok(None);
        };
        let (old, new) = (Experiment { profile, levels, ..experiment.clone() }, run.tuned());
        let plays_as = |other: &Experiment| input::is_alike(&old.profile, &other.profile) && old.levels == other.levels;
        if plays_as(&new) {
            let was_passing = result.after.is_inside();
            return Ok(Some(Replacement { was_passing, loses_a_verdict: false, has_higher_loss: false }));
        }
        let (is_start, is_in_game) = (plays_as(experiment), result.after.game.is_some());
        if is_in_game && !is_start {
            // The game has stopped, and the simulator's figures say nothing of it.
            let was_passing = recorded_misses(path, &old.profile, &old).is_some_and(|missed| missed.is_empty());
            let loses_a_verdict = result.after.misses_a_target();
            return Ok(Some(Replacement { was_passing, loses_a_verdict, has_higher_loss: false }));
        }
        // A small validation would let a bad result through.
        let is_enough = is_in_game || experiment.tuning.validation >= Tuning::FULL_VALIDATION;
        // A start's validation may have stopped before it could show that every band is met.
        let is_judged = is_in_game
            || result.before.episodes >= EvaluationState::validation(experiment).total()
            || result.before.misses_a_target();
        let before = if is_start && is_enough && is_judged { result.before.clone() } else { validate(old)? };
        let after = &if is_enough { result.after.clone() } else { validate(new)? };
        let is_met = |evaluation: &Evaluation| evaluation.targets.iter().all(|target| target.verdict == Verdict::Met);
        Ok(Some(Replacement {
            was_passing: before.is_inside(),
            loses_a_verdict: !after.is_inside() || is_met(&before) && !is_met(after),
            // The search for patrols gives up margin for a smaller change, so their loss settles nothing.
            has_higher_loss: result.patrols.is_none() && is_measurably_worse(&experiment.targets, &before, after),
        }))
    }
}

/// An experiment's profile on the run's validation episodes, and on more if those are fewer than usual.
fn validate(mut experiment: Experiment) -> Result<Evaluation, WorkflowError> {
    experiment.tuning.validation = experiment.tuning.validation.max(Tuning::FULL_VALIDATION);
    let (episodes, simulator) = (EvaluationState::validation(&experiment), Simulator::new(&experiment));
    Ok(episodes.complete(&experiment, &experiment.profile, &simulator)?)
}

//! The record of an applied profile's verdicts, and telling later whether it still stands.

use std::path::Path;

use serde_json::json;

use crate::brain::Profile;
use crate::input::{self, AppliedVerdicts, Diagnostic};
use crate::render::estimates::{EstimateText, band};
use crate::store::run::FinishedRun;
use crate::text::sha256;
use crate::tuning::{EvaluationState, Experiment, Simulator, TargetResult, Verdict};
use crate::workflow::error::WorkflowError;
use crate::world::SIM_VERSION;

/// Of each half of a validation's digest.
const DIGITS: usize = 12;

/// What the file of a run's profile records of its validation.
pub fn verdicts(run @ FinishedRun { best, result, .. }: &FinishedRun) -> AppliedVerdicts {
    let digest = profile_digest(best) + &conditions_digest(&run.tuned(), result.after.sim_version);
    AppliedVerdicts { digest, missed: missed_targets(&result.after.targets) }
}

/// A sentence for each band that was missed.
pub fn missed_targets(targets: &[TargetResult]) -> Vec<String> {
    let missed = targets.iter().filter(|target| target.goal.is_none() && target.verdict == Verdict::Missed);
    let sentence = |target: &TargetResult| {
        format!("{} is {}, not {}", target.name, EstimateText::new(target.metric, &target.estimate).value, band(target))
    };
    missed.map(sentence).collect()
}

/// What the profile in `path` missed when it was applied, or a warning if it is no longer that `profile`.
pub fn missed_when_applied(path: &Path, profile: &Profile) -> Result<Vec<String>, Diagnostic> {
    match AppliedVerdicts::read(path) {
        Some(record) if !record.digest.starts_with(&profile_digest(profile)) => {
            let warning = Diagnostic::new("this profile, or one that it extends, has changed since it was validated");
            Err(warning.in_file(path).help("export its experiment instead, which measures it again"))
        }
        record => Ok(record.unwrap_or_default().missed),
    }
}

/// What an experiment's profile, read from `path`, misses. It is measured again unless that file's record still holds.
pub fn missed_now(path: &Path, experiment: &Experiment) -> Result<Vec<String>, WorkflowError> {
    if let Some(missed) = recorded_misses(path, &experiment.profile, experiment) {
        return Ok(missed);
    }
    if experiment.targets.is_empty() {
        return Ok(Vec::new());
    }
    let measurement = EvaluationState::new(experiment, experiment.tuning.validation);
    Ok(missed_targets(&measurement.complete(experiment, &experiment.profile, &Simulator::new(experiment))?.targets))
}

/// What the file in `path` says that its `profile` missed, if that record still holds for the experiment.
pub fn recorded_misses(path: &Path, profile: &Profile, experiment: &Experiment) -> Option<Vec<String>> {
    let digest = profile_digest(profile) + &conditions_digest(experiment, SIM_VERSION);
    AppliedVerdicts::read(path).filter(|record| record.digest == digest).map(|record| record.missed)
}

fn profile_digest(profile: &Profile) -> String {
    let mut value = input::to_value(profile);
    value.sort_all_objects();
    sha256(value.to_string())[..DIGITS].to_owned()
}

fn conditions_digest(experiment: &Experiment, sim_version: u32) -> String {
    let Experiment { levels, player, intruders, sim, targets, .. } = experiment;
    sha256(json!([sim_version, levels, player, intruders, sim, targets]).to_string())[..DIGITS].to_owned()
}

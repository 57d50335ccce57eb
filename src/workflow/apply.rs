//! Putting a run's result into the experiment's `tuned` file, and telling later whether its verdicts still stand.

use std::path::{Path, PathBuf};

use serde_json::json;

use super::error::WorkflowError;
use crate::brain::Profile;
use crate::input::{self, Applied, AppliedVerdicts, Diagnostic, ExperimentFile, is_same_file};
use crate::render::estimates::{EstimateText, band};
use crate::store::file::{PendingFile, write_file};
use crate::store::run::{FinishedRun, RunFolder};
use crate::text::sha256;
use crate::tuning::{EvaluationState, Experiment, Simulator, TargetResult, Verdict};
use crate::world::SIM_VERSION;

/// Of each half of a validation's digest.
const DIGITS: usize = 12;

/// Where `tune --apply` writes.
#[derive(Debug)]
pub struct TunedFiles {
    /// One, or one for each tier.
    paths: Vec<PathBuf>,
    /// What they may extend, the best first. `None` stands for the defaults.
    bases: Vec<Option<PathBuf>>,
    /// The keys that `--set` changed.
    set: Vec<String>,
}

impl TunedFiles {
    /// Tries each file with the starting profile, so that a run does not end in a refusal.
    pub fn open(file: &ExperimentFile, source: &Path) -> Result<Self, WorkflowError> {
        let ExperimentFile { experiment, start, tuned, profile_files, set_keys, .. } = file;
        let tuned = tuned.as_ref().ok_or_else(|| {
            let help = match RunFolder::holding(source) {
                Some(_) => "a run's own inputs have none: tune your experiment again, or copy the run's best.yaml",
                None => "add a line such as `tuned: tuned.yaml` to the experiment",
            };
            Diagnostic::new("`--apply` has nowhere to write the tuned profile").in_file(source).help(help)
        })?;
        let paths: Vec<PathBuf> = experiment.profile_tiers().map(|tier| input::tier_path(tuned, tier)).collect();
        let is_written = |file: &PathBuf| paths.iter().any(|path| is_same_file(path, file));
        let start_files = start.iter().flat_map(|start| input::load_profile(start).map(|it| it.files)).flatten();
        if let Some(taken) = start_files.into_iter().find(is_written) {
            let refusal =
                Diagnostic::new(format!("`--apply` would overwrite the starting profile {}", taken.display()));
            let help = "give `tuned` a file of its own, such as `tuned.yaml`, which will extend the starting profile";
            return Err(refusal.in_file(source).help(help).into());
        }

        // The experiment's own start goes before an earlier result, so that later edits to it still count.
        let given = profile_files.last().filter(|_| !profile_files.iter().any(is_written)).cloned();
        let is_result = |given| RunFolder::holding(given).is_some() || AppliedVerdicts::read(given).is_some();
        let is_result = given.as_deref().is_some_and(is_result);
        let mut bases: Vec<_> = given.map(Some).into_iter().collect();
        bases.insert(usize::from(!is_result).min(bases.len()), start.clone());
        let files = Self { paths, bases, set: set_keys.clone() };
        for path in &files.paths {
            RunFolder::refuse_own("--apply", path)?;
            PendingFile::create(path)?;
            files.text(path, experiment, &experiment.profile, &AppliedVerdicts::default())?;
        }
        Ok(files)
    }

    /// Writes every profile of a run, or none if one is refused. It gives the files in the same order.
    pub fn write(&self, runs: &[FinishedRun]) -> Result<&[PathBuf], WorkflowError> {
        let text = |(run, path): (&FinishedRun, &PathBuf)| {
            let after = &run.result.after;
            let digest = profile_digest(&run.best) + &conditions_digest(&run.experiment, after.sim_version);
            self.text(
                path,
                &run.experiment,
                &run.best,
                &AppliedVerdicts { digest, missed: missed_targets(&after.targets) },
            )
        };
        let texts = runs.iter().zip(&self.paths).map(text).collect::<Result<Vec<_>, _>>()?;
        self.paths.iter().zip(texts).try_for_each(|(path, text)| write_file(path, text))?;
        Ok(&self.paths)
    }

    fn text(
        &self,
        path: &Path,
        experiment: &Experiment,
        profile: &Profile,
        validation: &AppliedVerdicts,
    ) -> Result<String, Diagnostic> {
        let bases: Vec<_> = self.bases.iter().map(Option::as_deref).collect();
        Applied { path, bases: &bases, profile, genes: &experiment.gene_keys(), set: &self.set }.text(validation)
    }
}

/// A sentence for each band that was missed.
pub(super) fn missed_targets(targets: &[TargetResult]) -> Vec<String> {
    let missed = targets.iter().filter(|target| target.goal.is_none() && target.verdict == Verdict::Missed);
    let sentence = |target: &TargetResult| {
        format!("{} is {}, not {}", target.name, EstimateText::new(target.metric, &target.estimate).value, band(target))
    };
    missed.map(sentence).collect()
}

/// What the profile in `path` missed when it was applied, or a warning if it is no longer that `profile`.
pub(super) fn missed_when_applied(path: &Path, profile: &Profile) -> Result<Vec<String>, Diagnostic> {
    match AppliedVerdicts::read(path) {
        Some(record) if !record.digest.starts_with(&profile_digest(profile)) => {
            let warning = Diagnostic::new("this profile, or one that it extends, has changed since it was validated");
            Err(warning.in_file(path).help("export its experiment instead, which measures it again"))
        }
        record => Ok(record.unwrap_or_default().missed),
    }
}

/// What an experiment's profile, read from `path`, misses. It is measured again unless that file's record still holds.
pub(super) fn missed_now(path: &Path, experiment: &Experiment) -> Result<Vec<String>, WorkflowError> {
    let digest = profile_digest(&experiment.profile) + &conditions_digest(experiment, SIM_VERSION);
    if let Some(record) = AppliedVerdicts::read(path).filter(|record| record.digest == digest) {
        return Ok(record.missed);
    }
    if experiment.targets.is_empty() {
        return Ok(Vec::new());
    }
    let simulator = Simulator::new(experiment);
    let mut measurement = EvaluationState::new(experiment, experiment.tuning.validation);
    while !measurement.is_done() {
        measurement.step(experiment, &experiment.profile, &simulator)?;
    }
    Ok(missed_targets(&measurement.finish(experiment, &experiment.profile, &simulator)?.targets))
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

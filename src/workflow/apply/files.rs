//! The files that `tune --apply` writes.

use std::path::{Path, PathBuf};

use super::incumbent::Incumbents;
use super::patrols::PatrolFiles;
use super::verdicts::verdicts;
use crate::brain::Profile;
use crate::input::{self, Applied, AppliedVerdicts, Diagnostic, ExperimentFile, is_same_file};
use crate::store::file::{PendingFile, write_file};
use crate::store::run::{FinishedRun, RunFolder};
use crate::tuning::Experiment;
use crate::workflow::error::WorkflowError;

/// Where `tune --apply` writes.
#[derive(Debug)]
pub struct TunedFiles {
    /// The experiment's file.
    source: PathBuf,
    /// One, or one for each tier. There are none where only the patrols are tuned.
    paths: Vec<PathBuf>,
    patrols: PatrolFiles,
    /// The tier that was tuned alone.
    tier: Option<String>,
    /// What they may extend, the best first. `None` stands for the defaults.
    bases: Vec<Option<PathBuf>>,
    /// The keys that `--set` changed.
    set: Vec<String>,
}

impl TunedFiles {
    /// Tries each file with the starting profile, so that a run does not end in a refusal.
    pub fn open(file: &ExperimentFile, source: &Path) -> Result<Self, WorkflowError> {
        let ExperimentFile { experiment, start, tuned, profile_files, set_keys, .. } = file;
        let (patrols, tier) = (PatrolFiles::open(file, source)?, file.tier.clone());
        if tuned.is_none()
            && (!experiment.genes.is_empty() || !set_keys.is_empty() || profile_files.last() != start.as_ref())
        {
            let help = match RunFolder::holding(source) {
                Some(_) => "a run's own inputs have none: tune your experiment again, or copy the run's best.yaml",
                None => "add a line such as `tuned: tuned.yaml` to the experiment",
            };
            return Err(Diagnostic::new("`--apply` has nowhere to write the tuned profile")
                .in_file(source)
                .help(help)
                .into());
        }
        let paths: Vec<PathBuf> =
            experiment.profile_tiers().filter_map(|tier| Some(input::tier_path(tuned.as_ref()?, tier))).collect();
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
        let files = Self { source: source.to_owned(), paths, patrols, tier, bases, set: set_keys.clone() };
        for path in &files.paths {
            RunFolder::refuse_own("--apply", path)?;
            PendingFile::create(path)?;
            files.text(path, experiment, &experiment.profile, &AppliedVerdicts::default())?;
        }
        Ok(files)
    }

    /// A file whose profile is inside every band, if `runs` would put a worse one there. An alternative, or a result with
    /// values from `--set`, may have a higher loss.
    pub fn better_than(&self, runs: &[FinishedRun], is_alternative: bool) -> Result<Option<&PathBuf>, WorkflowError> {
        let paths =
            (0..runs.len()).filter_map(|tier| self.paths.get(tier).or(self.patrols.paths[tier].first())).collect();
        let incumbents = Incumbents { source: &self.source, tier: self.tier.as_deref(), paths };
        incumbents.better_than(runs, is_alternative || !self.set.is_empty())
    }

    /// Writes every file of a run, or none if one is refused. It gives the files of each tier.
    pub fn write(&self, runs: &[FinishedRun]) -> Result<Vec<Vec<&PathBuf>>, WorkflowError> {
        let of_tier = |(tier, run): (usize, &FinishedRun)| {
            let profile =
                |path| Ok((path, self.text(PathBuf::as_path(path), &run.experiment, &run.best, &verdicts(run))?));
            let patrols = self.patrols.texts(tier, run)?.into_iter().map(Ok);
            self.paths.get(tier).map(profile).into_iter().chain(patrols).collect::<Result<Vec<_>, Diagnostic>>()
        };
        let texts = runs.iter().enumerate().map(of_tier).collect::<Result<Vec<_>, _>>()?;
        texts.iter().flatten().try_for_each(|(path, text)| write_file(path, text))?;
        Ok(texts.into_iter().map(|tier| tier.into_iter().map(|(path, _)| path).collect()).collect())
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

//! The files of patrols that `tune --apply` writes beside the designer's levels.

use std::path::{Path, PathBuf};

use crate::input::{self, Diagnostic, ExperimentFile};
use crate::store::file::PendingFile;
use crate::store::run::{FinishedRun, RunFolder};
use crate::workflow::error::WorkflowError;
use crate::world::{Level, Patrols};

#[derive(Debug)]
pub struct PatrolFiles {
    /// The experiment's file.
    source: PathBuf,
    /// As the designer drew them.
    drawn: Vec<Level>,
    /// For each tier, one for each whole level. There are none unless patrols evolve, were played, or were applied before.
    pub paths: Vec<Vec<PathBuf>>,
}

impl PatrolFiles {
    /// Refuses any file that cannot be replaced.
    pub fn open(file: &ExperimentFile, source: &Path) -> Result<Self, WorkflowError> {
        let has_patrols = file.experiment.evolving_patrols().is_some() || !file.patrol_files.is_empty();
        // Earlier patrols must not be left to play with a profile that was validated without them.
        let is_applied = |path: &PathBuf| path.is_file() && input::other_owner_of_patrols(path, source).is_none();
        let of_tier = |tier: Option<&str>| {
            let path = |level: &PathBuf| input::applied_patrols(level, source, tier.or(file.tier.as_deref()));
            let paths: Vec<PathBuf> = file.level_files.iter().map(path).collect();
            if has_patrols || paths.iter().any(is_applied) { paths } else { Vec::new() }
        };
        let paths = file.experiment.profile_tiers().map(of_tier).collect();
        let files = Self { source: source.to_owned(), drawn: file.drawn_levels.clone(), paths };
        for path in files.paths.iter().flatten() {
            RunFolder::refuse_own("--apply", path)?;
            files.check(path)?;
            PendingFile::create(path)?;
        }
        Ok(files)
    }

    /// The text for each file of the tier at an index.
    pub fn texts(&self, tier: usize, run: &FinishedRun) -> Result<Vec<(&PathBuf, String)>, Diagnostic> {
        let patrols = Patrols::between(&self.drawn, &run.tuned().levels);
        let text = |(path, level)| {
            self.check(PathBuf::as_path(path))?;
            let owner = input::path_from(&path.with_file_name(""), &self.source).ok();
            Ok((path, input::patrols_yaml([level].into_iter(), &patrols, owner)))
        };
        self.paths[tier].iter().zip(Level::wholes(&self.drawn)).map(text).collect()
    }

    fn check(&self, path: &Path) -> Result<(), Diagnostic> {
        let (what, help) = match input::other_owner_of_patrols(path, &self.source) {
            Some(owner) => {
                (format!("the patrols of {}", owner.display()), "give one of the two experiments another file name")
            }
            None if !path.exists() || input::is_unedited_patrols(path) => return Ok(()),
            None => (
                "patrols that were edited by hand".into(),
                "carry what you want to keep over to the level, then delete this file",
            ),
        };
        Err(Diagnostic::new(format!("`--apply` would replace {what}")).in_file(path).help(help))
    }
}

//! The files of patrols that `tune --apply` writes beside the designer's levels.

use std::path::{Path, PathBuf};

use crate::input::{self, Diagnostic, ExperimentFile};
use crate::store::file::PendingFile;
use crate::store::run::{FinishedRun, RunFolder};
use crate::workflow::error::WorkflowError;
use crate::world::Level;

/// For each tier, a path for each level; none unless the patrols evolve. It refuses any that cannot be replaced.
pub fn patrol_paths(file: &ExperimentFile, source: &Path) -> Result<Vec<Vec<PathBuf>>, WorkflowError> {
    let levels = if file.experiment.evolving_patrols().is_some() { &file.level_files[..] } else { &[] };
    let of_tier = |tier: Option<&str>| {
        levels.iter().map(|level| input::applied_patrols(level, source, tier.or(file.tier.as_deref()))).collect()
    };
    let paths: Vec<Vec<PathBuf>> = file.experiment.profile_tiers().map(of_tier).collect();
    for path in paths.iter().flatten() {
        RunFolder::refuse_own("--apply", path)?;
        check_unedited(path)?;
        PendingFile::create(path)?;
    }
    Ok(paths)
}

/// The text for each of a run's `paths`.
pub fn patrol_texts<'a>(run: &FinishedRun, paths: &'a [PathBuf]) -> Result<Vec<(&'a PathBuf, String)>, Diagnostic> {
    paths.iter().try_for_each(|path| check_unedited(path))?;
    let text = |level| input::patrols_yaml([level].into_iter(), &run.patrols());
    Ok(paths.iter().zip(Level::wholes(&run.experiment.levels).map(text)).collect())
}

fn check_unedited(path: &Path) -> Result<(), Diagnostic> {
    if !path.exists() || input::is_unedited_patrols(path) {
        return Ok(());
    }
    let help = "carry what you want to keep over to the level, then delete this file";
    Err(Diagnostic::new("`--apply` would replace patrols that were edited by hand").in_file(path).help(help))
}

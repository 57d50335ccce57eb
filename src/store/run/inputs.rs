//! The copy of its inputs that lets a run stand alone.

use std::fs;
use std::path::Path;

use serde_json::Value;

use super::changes::changes;
use super::error::{RunError, refuse};
use super::folder::{INPUTS, RunFolder};
use crate::input::{self, Overrides};
use crate::text::{abridged, sha256};
use crate::tuning::{Experiment, Registry};

/// Holds the digest of the other files' text.
const DIGEST: &str = "digest.txt";

impl RunFolder {
    /// Writes the experiment as it was understood, with its profile and levels.
    pub fn write_inputs(&self, experiment: &Experiment) -> Result<(), RunError> {
        let files = input::experiment_files(experiment);
        files.iter().try_for_each(|(name, text)| self.write(Path::new(INPUTS).join(name), text))?;
        Ok(self.write(Path::new(INPUTS).join(DIGEST), digest(files.into_iter().map(|(_, text)| text)) + "\n")?)
    }

    /// Refuses inputs that were edited after the run wrote them. `stored` is what they read as now.
    ///
    /// It gives whether they are known to be unedited, which a run without a digest cannot tell.
    pub(super) fn check_unedited(&self, stored: &Experiment) -> Result<bool, RunError> {
        let folder = self.path().join(INPUTS);
        let Ok(recorded) = fs::read_to_string(folder.join(DIGEST)) else { return Ok(false) };
        let (names, texts): (Vec<_>, Vec<_>) = input::experiment_files(stored).into_iter().unzip();
        let on_disk = names.iter().map(|name| fs::read_to_string(folder.join(name)).unwrap_or_default());
        // The first allows for comments and layout, and the second for a later version that writes more keys.
        if [digest(texts.into_iter()), digest(on_disk)].contains(&recorded.trim().to_owned()) {
            return Ok(true);
        }
        let help = "undo the edit; to tune with it, copy this folder elsewhere and edit the copy";
        Err(refuse(&folder, "the run's inputs were edited, so its figures are no longer theirs", help))
    }

    /// Refuses an experiment that is not the one that this run began with, naming what differs.
    pub fn check_inputs(&self, experiment: &Experiment) -> Result<(), RunError> {
        let found = changes(&experiment_json(&self.read_inputs(&experiment.registry)?), &experiment_json(experiment));
        if found.is_empty() {
            return Ok(());
        }

        let message = format!("the inputs have changed since this run began: {}", abridged(found).join("; "));
        let help = format!(
            "undo the changes and repeat the run's options, or leave out `--resume` to start a new run; \
             to go on with the run's own inputs, name {} as the experiment",
            self.path().join(INPUTS).join("experiment.yaml").display()
        );
        Err(refuse(self.path(), message, help))
    }

    pub(super) fn read_inputs(&self, registry: &Registry) -> Result<Experiment, RunError> {
        let path = self.path().join(INPUTS).join("experiment.yaml");
        let overrides = Overrides { registry: registry.clone(), ..Overrides::default() };
        let loaded = input::load_experiment(&path, &overrides).map_err(|error| {
            // guardtune wrote this file, so an unknown name in it is not a typing mistake.
            let help = "the program that made this run registers it; use that program";
            if error.is_unregistered { error.help(help) } else { error }
        })?;
        Ok(loaded.value.experiment)
    }
}

fn digest(texts: impl Iterator<Item = String>) -> String {
    sha256(texts.collect::<String>().replace('\r', ""))
}

/// Everything in an experiment that bears on its results.
pub(super) fn experiment_json(experiment: &Experiment) -> Value {
    serde_json::to_value(experiment).expect("an experiment has only text for keys")
}

//! What a finished run leaves behind.

use std::fs;
use std::path::Path;

use super::error::{RunError, refuse};
use super::folder::{BEST, CHECKPOINT, GENOMES, HISTORY, INPUTS, RESULT, RunFolder};
use super::tables::{Parsed, genomes_csv, history_csv, parse_genomes, parse_history};
use crate::brain::Profile;
use crate::input;
use crate::tuning::{Evaluation, Experiment, GenomeRow, HistoryRow, RunResult};

/// A run from its inputs to its result.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct FinishedRun {
    /// The name of the tier, if this is one profile of a ladder.
    pub tier: Option<String>,
    /// What was asked. For a tier, its targets are the shared ones and then its own.
    pub experiment: Experiment,
    /// The tuned profile.
    pub best: Profile,
    /// How the starting and the tuned profile played in validation.
    pub result: RunResult,
    /// Each generation.
    pub history: Vec<HistoryRow>,
    /// Each genome that was scored.
    pub genomes: Vec<GenomeRow>,
}

impl RunFolder {
    /// Claims the folder of a finished run.
    pub fn open_finished(path: &Path) -> Result<Self, RunError> {
        if path.join(RESULT).exists() && path.join(INPUTS).exists() {
            return Self::reopen(path);
        }
        Err(if path.join(CHECKPOINT).exists() && !path.join(RESULT).exists() {
            let inputs = path.join(INPUTS).join("experiment.yaml");
            let help =
                format!("finish it with `guardtune tune {} --out {} --resume`", inputs.display(), path.display());
            refuse(path, "this run is not finished", help)
        } else {
            refuse(
                path,
                format!("there is no run here: a run has {RESULT} and {INPUTS}/"),
                "name the folder that `guardtune tune` made",
            )
        })
    }

    /// Writes the tuned profile and the tables.
    pub fn write_findings(&self, run: &FinishedRun) -> Result<(), RunError> {
        self.write(BEST, input::profile_yaml(&run.best))?;
        self.write(HISTORY, history_csv(&run.experiment, &run.history))?;
        Ok(self.write(GENOMES, genomes_csv(&run.experiment, &run.genomes))?)
    }

    /// Writes `result.json`, which marks the run as finished.
    pub fn finish(&self, result: &RunResult) -> Result<(), RunError> {
        let json = serde_json::to_string_pretty(result).expect("a result has only text for keys");
        Ok(self.write(RESULT, json + "\n")?)
    }

    /// Reads a finished run. The checkpoint plays no part, so a run outlives the version that made it.
    pub fn read(&self) -> Result<FinishedRun, RunError> {
        let result = self.parse(RESULT, parse_result)?;
        let experiment = self.read_inputs()?;
        Ok(FinishedRun {
            tier: None,
            best: input::load_profile(&self.path().join(BEST))?,
            history: self.parse(HISTORY, |file| parse_history(&experiment, file))?,
            genomes: self.parse(GENOMES, |file| parse_genomes(&experiment, file))?,
            experiment,
            result,
        })
    }

    fn parse<T>(&self, name: &str, parse: impl FnOnce(&[u8]) -> Parsed<T>) -> Result<T, RunError> {
        let path = self.path().join(name);
        fs::read(&path).map_err(Into::into).and_then(|file| parse(&file)).map_err(|cause| {
            let help = format!("restore it from a copy, or tune {INPUTS}/experiment.yaml of this run again");
            refuse(&path, format!("the run's {name} cannot be read: {cause}"), help)
        })
    }
}

fn parse_result(file: &[u8]) -> Parsed<RunResult> {
    match serde_json::from_slice::<serde_json::Value>(file)?["format"].as_u64() {
        Some(format) if format > Evaluation::FORMAT.into() => {
            Err(format!("its format {format} needs a newer guardtune").into())
        }
        _ => Ok(serde_json::from_slice(file)?),
    }
}

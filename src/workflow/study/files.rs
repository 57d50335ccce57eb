//! The files of one run of a study, and the record of their digests.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::input::{self, Diagnostic};
use crate::store::run::{FinishedRun, INPUTS, RESULT};
use crate::text::sha256;
use crate::tuning::{Experiment, RunResult, TargetResult, loss};

/// Of every file that a study stores.
pub const FORMAT: u64 = 1;
/// It is written last, so a run that has it is finished.
pub const RECORD: &str = "run.json";
const EPISODES: &str = "episodes.csv";

/// How good the search's leader was when some of the budget had been spent.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct ConvergencePoint {
    pub episodes: u64,
    pub loss: f64,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct RunRecord {
    format: u64,
    /// The digest of everything but the seed that decides the run.
    inputs: String,
    seed: u64,
    pub convergence: Vec<ConvergencePoint>,
    /// The digest of each other file, by its path.
    pub files: BTreeMap<String, String>,
}

/// The text of each file, by its path in the run's folder.
#[derive(Debug, Serialize, Deserialize)]
pub struct RunFiles(pub(super) BTreeMap<String, String>);

/// What a study reads of a finished run.
#[derive(Debug)]
pub struct StoredRun {
    pub seed: u64,
    pub result: RunResult,
    pub convergence: Vec<ConvergencePoint>,
    pub has_episodes: bool,
}

impl StoredRun {
    /// How many targets have a value outside their band, or too few samples to have one.
    pub fn targets_outside(&self) -> usize {
        self.result.after.targets.iter().filter(|target| target.is_outside()).count()
    }

    /// The loss on a holdout level, of those of the experiment's targets that apply there.
    pub fn holdout_loss(&self, experiment: &Experiment, level: &str) -> Option<f64> {
        let asked = |found: &TargetResult| {
            Some((experiment.targets.iter().find(|target| target.name == found.name)?.clone(), found.estimate.value))
        };
        let (targets, values): (Vec<_>, Vec<_>) = self.result.holdouts.get(level)?.iter().filter_map(asked).unzip();
        (!targets.is_empty()).then(|| loss(&targets, &values))
    }
}

impl RunFiles {
    /// The files that `tune` would leave, but for its report, with the `episodes` if they were kept.
    pub fn new(
        run: &FinishedRun,
        inputs: &str,
        convergence: Vec<ConvergencePoint>,
        episodes: Option<Vec<u8>>,
    ) -> Result<Self, Diagnostic> {
        let text = |bytes| String::from_utf8(bytes).expect("a table is made of text");
        let copies = input::experiment_files(&run.experiment).into_iter();
        let mut files: BTreeMap<_, _> = copies.map(|(name, text)| (format!("{INPUTS}/{name}"), text)).collect();
        let tables = run.output_files()?.into_iter().chain(episodes.map(|table| (EPISODES.into(), table)));
        files.extend(tables.map(|(name, bytes)| (name.to_string_lossy().replace('\\', "/"), text(bytes))));
        files.insert(RESULT.to_owned(), pretty(&run.result));
        let record = RunRecord {
            format: FORMAT,
            inputs: inputs.to_owned(),
            seed: run.experiment.tuning.seed,
            convergence,
            files: files.iter().map(|(name, text)| (name.clone(), sha256(text))).collect(),
        };
        files.insert(RECORD.to_owned(), pretty(&ChecksummedRecord { checksum: sha256(pretty(&record)), record }));
        Ok(Self(files))
    }

    /// Reads the run, or says why these are not the whole and unchanged files of the one that is meant.
    pub(super) fn open(&self, inputs: &str, seed: u64) -> Result<StoredRun, String> {
        let text = |name: &str| self.0.get(name).ok_or_else(|| format!("{name} is missing"));
        let record = RunRecord::parse(text(RECORD)?)?;
        if (&*record.inputs, record.seed) != (inputs, seed) {
            return Err("it was made from other inputs".to_owned());
        }
        for (name, sum) in &record.files {
            if sha256(text(name)?) != *sum {
                return Err(format!("{name} has changed"));
            }
        }
        if let Some(name) = self.0.keys().find(|&name| name != RECORD && !record.files.contains_key(name)) {
            return Err(format!("{name} is no part of it"));
        }
        let result = serde_json::from_str(text(RESULT)?).map_err(|error| format!("{RESULT} is unreadable: {error}"))?;
        Ok(StoredRun {
            seed,
            result,
            has_episodes: record.files.contains_key(EPISODES),
            convergence: record.convergence,
        })
    }
}

#[derive(Serialize, Deserialize)]
struct ChecksummedRecord {
    #[serde(flatten)]
    record: RunRecord,
    /// The digest of the record without it.
    checksum: String,
}

impl RunRecord {
    pub fn parse(text: &str) -> Result<Self, String> {
        let ChecksummedRecord { record, checksum } =
            serde_json::from_str(text).map_err(|error| format!("{RECORD} is unreadable: {error}"))?;
        let is_sound = sha256(pretty(&record)) == checksum && record.files.keys().all(|name| is_inside(name));
        if is_sound { Ok(record) } else { Err(format!("{RECORD} has changed")) }
    }
}

/// Whether a path stays within the folder that it starts from, on every system.
pub fn is_inside(path: &str) -> bool {
    path.split('/').all(|part| !part.is_empty() && !part.starts_with('.') && !part.contains(['\\', ':']))
}

/// The `format` of some JSON, if only a later version can read it.
pub fn later_format(json: &[u8]) -> Option<u64> {
    serde_json::from_slice::<Value>(json).ok()?["format"].as_u64().filter(|&format| format > FORMAT)
}

pub fn pretty(value: &impl Serialize) -> String {
    serde_json::to_string_pretty(value).expect("every key is text") + "\n"
}

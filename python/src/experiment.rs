//! An experiment, with its levels baked once for any number of evaluations.

use std::path::PathBuf;

use guardtune::brain::{Profile, ProfileError};
use guardtune::input::{self, Diagnostic, Overrides};
use guardtune::tuning::{self, Gene, Simulator};
use guardtune::workflow::{self, WorkflowError};
use pyo3::prelude::*;
use serde_json::json;

use crate::error::{Explain, raise, warn};
use crate::work::work;

/// What a key of the profile is set to.
#[derive(FromPyObject)]
enum Value {
    Number(f64),
    Word(String),
}

/// What `tune` may change in the experiment's `tuning`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Settings {
    budget: Option<u64>,
    seed: Option<u64>,
    validation: Option<u64>,
    optimizer: Option<String>,
}

#[pyclass(frozen, module = "guardtune._native")]
pub struct Experiment {
    path: PathBuf,
    /// As `tune` reads it.
    start: tuning::Experiment,
    /// As `eval` reads it, with the tuned profile if there is one. That may be out of date, which is no bar to tuning.
    latest: Result<tuning::Experiment, Diagnostic>,
    /// Every file that was read, as an absolute path.
    files: Vec<PathBuf>,
    simulator: Simulator,
    threads: Option<usize>,
    #[pyo3(get)]
    warnings: Vec<String>,
}

#[pymethods]
impl Experiment {
    #[new]
    fn new(
        py: Python,
        path: PathBuf,
        profile: Option<PathBuf>,
        tier: Option<String>,
        threads: Option<usize>,
    ) -> PyResult<Self> {
        let mut overrides = Overrides::default();
        (overrides.profile, overrides.tier) = (profile, tier);
        work(py, threads, |_| Ok(Self::load(path, overrides, threads)?))
    }

    /// Each gene's key, least and greatest value, step, and value in the starting profile.
    fn genes(&self) -> Vec<(String, f64, f64, Option<f64>, f64)> {
        let row = |gene: &Gene| {
            let value = self.start.profile.get(&gene.key).expect("the loader checked each gene's key");
            (gene.key.clone(), gene.bounds.min, gene.bounds.max, gene.bounds.step, value)
        };
        self.start.genes.iter().map(row).collect()
    }

    fn tiers(&self) -> Vec<&str> {
        self.start.profile_tiers().flatten().collect()
    }

    fn snap(&self, values: Vec<f64>) -> PyResult<Vec<f64>> {
        self.start.snap(&values).map_err(|error| raise(error.explain()))
    }

    fn evaluate(&self, py: Python, values: Vec<(String, Value)>, episodes: u64, seed: Option<u64>) -> PyResult<String> {
        work(py, self.threads, |stop| {
            let mut experiment = self.with(&values)?;
            experiment.tuning.seed = seed.unwrap_or(experiment.tuning.seed);
            Ok(json!(workflow::evaluate(&experiment, &self.simulator, episodes, |_, _| stop.poll())?).to_string())
        })
    }

    fn save_profile(&self, values: Vec<(String, Value)>, path: PathBuf) -> PyResult<()> {
        let profile = self.with(&values).map_err(raise)?.profile;
        workflow::save_profile(&profile, &path, &self.files).map_err(raise)
    }

    /// A list of results: one for each tier, or just one.
    fn tune(&self, py: Python, settings: Settings, out: Option<PathBuf>, resume: bool) -> PyResult<String> {
        work(py, self.threads, |stop| {
            let mut experiment = self.start.clone();
            settings.apply(&mut experiment.tuning)?;
            let watch = |_, _| stop.poll();
            let tuned = match &out {
                Some(folder) => workflow::tune_into(&experiment, &self.path, folder, resume, warn, watch)?,
                None => workflow::tune(&experiment, &self.simulator, watch).map_err(|error| match error {
                    WorkflowError::Input(problem) => problem.in_file(&self.path).into(),
                    other => other,
                })?,
            };
            Ok(serde_json::Value::from_iter(tuned.into_iter().map(|tuned| tuned.result)).to_string())
        })
    }
}

impl Experiment {
    fn load(path: PathBuf, mut overrides: Overrides, threads: Option<usize>) -> Result<Self, Diagnostic> {
        let loaded = input::load_experiment(&path, &overrides)?;
        let (start, has_profile) = (loaded.value.experiment, overrides.profile.is_some());
        let latest = if start.profile_tiers().any(|tier| tier.is_some()) && !has_profile {
            let tiers: Vec<&str> = start.profile_tiers().flatten().collect();
            let refusal = Diagnostic::new("the experiment has tiers, each with its own profile and targets");
            Err(refusal.in_file(&path).help(format!("load it with `tier=` one of: {}", tiers.join(", "))))
        } else if !has_profile {
            overrides.prefer_tuned = true;
            input::load_experiment(&path, &overrides).map(|tuned| tuned.value.experiment)
        } else {
            Ok(start.clone())
        };
        let files = loaded.files.iter().filter_map(|file| std::path::absolute(file).ok()).collect();
        let warnings = loaded.warnings.iter().map(ToString::to_string).collect();
        Ok(Self { path, simulator: Simulator::new(&start), start, latest, files, threads, warnings })
    }

    /// The experiment that `eval` would read, with a `--set` for each value.
    fn with(&self, values: &[(String, Value)]) -> Result<tuning::Experiment, Diagnostic> {
        let mut experiment = self.latest.clone()?;
        let changed = values.iter().try_for_each(|(key, value)| value.set(&mut experiment.profile, key));
        changed.and_then(|()| experiment.profile.validate()).map_err(Explain::explain)?;
        Ok(experiment)
    }
}

impl Value {
    fn set(&self, profile: &mut Profile, pattern: &str) -> Result<(), ProfileError> {
        match self {
            Self::Word(word) => profile.set_choice(pattern, word),
            Self::Number(number) => profile.matching(pattern)?.iter().try_for_each(|key| profile.set(key, *number)),
        }
    }
}

impl Settings {
    fn apply(self, tuning: &mut tuning::Tuning) -> Result<(), Diagnostic> {
        tuning.budget = self.budget.unwrap_or(tuning.budget);
        tuning.seed = self.seed.unwrap_or(tuning.seed);
        tuning.validation = self.validation.unwrap_or(tuning.validation);
        let optimizer = self.optimizer.map(|name| name.parse()).transpose().map_err(Explain::explain)?;
        tuning.optimizer = optimizer.unwrap_or(tuning.optimizer);
        Ok(())
    }
}

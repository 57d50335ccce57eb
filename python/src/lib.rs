//! The native part of the Python package. Results cross over as the JSON that the command writes.

use std::fmt::Display;
use std::path::PathBuf;

use guardtune::input::{self, Diagnostic, Overrides};
use guardtune::tuning::{self, ExperimentError, Measurement, Search, Simulator};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

fn refusal(problem: impl Display) -> PyErr {
    PyValueError::new_err(problem.to_string())
}

fn unusable(error: ExperimentError) -> PyErr {
    refusal(Diagnostic::new(error.message).help(error.help))
}

/// An experiment with its levels baked.
#[pyclass(frozen)]
struct Experiment {
    experiment: tuning::Experiment,
    simulator: Simulator,
}

#[pymethods]
impl Experiment {
    #[new]
    fn load(py: Python, path: PathBuf) -> PyResult<Self> {
        py.detach(|| {
            let experiment = input::load_experiment(&path, &Overrides::default()).map_err(refusal)?.value.experiment;
            Ok(Self { simulator: Simulator::new(&experiment), experiment })
        })
    }

    /// Each gene's key, least and greatest value, step, and value in the profile.
    fn genes(&self) -> Vec<(String, f64, f64, Option<f64>, f64)> {
        let row = |gene: &tuning::Gene| {
            let value = self.experiment.profile.get(&gene.key).expect("the loader checked each gene's key");
            (gene.key.clone(), gene.bounds.min, gene.bounds.max, gene.bounds.step, value)
        };
        self.experiment.genes.iter().map(row).collect()
    }

    fn snap(&self, values: Vec<f64>) -> PyResult<Vec<f64>> {
        self.experiment.snap(&values).map_err(unusable)
    }

    fn evaluate(&self, py: Python, values: Vec<(String, f64)>, episodes: u64, seed: Option<u64>) -> PyResult<String> {
        let mut experiment = self.experiment.clone();
        experiment.tuning.seed = seed.unwrap_or(experiment.tuning.seed);
        let profile = &mut experiment.profile;
        let changed = values.iter().try_for_each(|(key, value)| profile.set(key, *value));
        changed
            .and_then(|()| profile.validate())
            .map_err(|error| refusal(Diagnostic::new(error.message).help(error.help)))?;
        let mut measurement = Measurement::new(&experiment, episodes);
        while !measurement.is_done() {
            py.detach(|| measurement.step(&experiment, &experiment.profile, &self.simulator)).map_err(refusal)?;
            py.check_signals()?;
        }
        let evaluation = py.detach(|| measurement.finish(&experiment, &experiment.profile, &self.simulator));
        serde_json::to_string(&evaluation.map_err(refusal)?).map_err(refusal)
    }

    fn tune(&self, py: Python, budget: Option<u64>, seed: Option<u64>, validation: Option<u64>) -> PyResult<String> {
        let mut experiment = self.experiment.clone();
        let tuning = &mut experiment.tuning;
        (tuning.budget, tuning.seed) = (budget.unwrap_or(tuning.budget), seed.unwrap_or(tuning.seed));
        tuning.validation = validation.unwrap_or(tuning.validation);
        let mut search = Search::new(&experiment).map_err(unusable)?;
        loop {
            if let Some(result) = search.result() {
                return serde_json::to_string(result).map_err(refusal);
            }
            py.detach(|| search.step(&experiment, &self.simulator)).map_err(refusal)?;
            py.check_signals()?;
        }
    }
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::Experiment;
}

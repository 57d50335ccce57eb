//! A study's runs as bytes, so that other machines can perform them.

use std::path::PathBuf;

use guardtune::tuning::Registry;
use guardtune::workflow::{self, StudyRun};
use pyo3::prelude::*;

use crate::error::raise;
use crate::work::work;

#[pyclass(frozen, module = "guardtune._native")]
pub struct Study(workflow::Study);

/// One experiment, variant and seed.
#[pyclass(frozen, module = "guardtune._native")]
pub struct Run(StudyRun);

#[pymethods]
impl Study {
    #[new]
    fn open(py: Python, path: PathBuf, out: Option<PathBuf>) -> PyResult<Self> {
        work(py, None, |_| workflow::Study::open(&path, out.as_deref(), &Registry::default()).map(Self))
    }

    #[getter]
    fn folder(&self) -> PathBuf {
        self.0.folder().to_owned()
    }

    #[getter]
    fn warnings(&self) -> Vec<String> {
        self.0.warnings().iter().map(ToString::to_string).collect()
    }

    /// How many runs it has in all.
    #[getter]
    fn size(&self) -> usize {
        self.0.runs().len()
    }

    fn missing(&self, py: Python) -> PyResult<Vec<Run>> {
        Ok(py.detach(|| self.0.missing(None)).map_err(raise)?.into_iter().map(Run).collect())
    }

    fn task(&self, run: &Run) -> Vec<u8> {
        self.0.task(&run.0)
    }

    fn store(&self, py: Python, run: &Run, result: &[u8]) -> PyResult<()> {
        py.detach(|| self.0.store(&run.0, result)).map_err(raise)
    }

    /// Writes the tables and the report, and gives the Markdown table, the report's path, and the count of stored runs
    /// that are no longer the study's.
    fn gather(&self, py: Python) -> PyResult<(String, PathBuf, usize)> {
        work(py, None, |_| self.0.gather().map(|summary| (summary.table, summary.report, summary.unused)))
    }
}

#[pymethods]
impl Run {
    /// What is wrong with the copy of it that is stored.
    #[getter]
    fn damage(&self) -> Option<String> {
        self.0.damage.clone().map(|damage| damage.help("it will be done again").to_string())
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }
}

/// Performs what `Study.task` gave, and gives what `Study.store` takes.
#[pyfunction]
pub fn perform_task(py: Python, task: &[u8], threads: usize) -> PyResult<Vec<u8>> {
    work(py, Some(threads), |stop| workflow::perform_task(task, &Registry::default(), |_, _| stop.poll()))
}

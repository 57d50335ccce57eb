//! The native part of the Python package. Results cross over as the JSON that the command writes.

mod error;
mod experiment;
mod work;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    const VERSION: &str = guardtune::VERSION;

    #[pymodule_export]
    use super::experiment::Experiment;
}

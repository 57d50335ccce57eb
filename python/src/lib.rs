//! The native part of the Python package. Results cross over as the JSON that the command writes.

mod error;
mod experiment;
mod study;
mod work;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    const VERSION: &str = guardtune::VERSION;

    #[pymodule_export]
    const SIM_VERSION: u32 = guardtune::world::SIM_VERSION;

    #[pymodule_export]
    use super::experiment::Experiment;
    #[pymodule_export]
    use super::study::{Run, Study, perform_task};
}

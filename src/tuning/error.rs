//! What can be wrong with an experiment.

/// A part of an experiment that cannot be used, with a way to mend it.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct ExperimentError {
    /// The keys that lead to the fault in an experiment file, such as `["genes", "sight.fov", "min"]`. A target's
    /// path leaves out its place in the list: `["targets", "percentile"]`.
    pub path: Vec<String>,
    /// What is wrong.
    pub message: String,
    /// How to mend it.
    pub help: String,
}

impl ExperimentError {
    pub(super) fn new(path: &[&str], message: impl Into<String>, help: impl Into<String>) -> Self {
        Self { path: path.iter().map(|&key| key.to_owned()).collect(), message: message.into(), help: help.into() }
    }

    /// The same fault, found within a tier.
    pub(super) fn in_tier(mut self, tier: &str) -> Self {
        self.path.splice(..0, ["tiers".to_owned(), tier.to_owned()]);
        self
    }
}

/// Refuses a setting that is outside its range, or not a number.
pub(super) fn check_range<T>(path: &[&str], value: T, range: std::ops::RangeInclusive<T>) -> Result<(), ExperimentError>
where
    T: PartialOrd + std::fmt::Display,
{
    if range.contains(&value) {
        return Ok(());
    }
    let help = format!("write a number from {} to {}", range.start(), range.end());
    Err(ExperimentError::new(path, format!("`{}` cannot be {value}", path.join(".")), help))
}

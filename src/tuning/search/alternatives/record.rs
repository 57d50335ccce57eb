//! A validated alternative. Its serialised form is part of `result.json`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::brain::{Profile, ProfileError};
use crate::tuning::evaluate::{Holdouts, TargetResult};
use crate::tuning::experiment::Experiment;

/// A profile that is inside every band on the result's own validation episodes, and far from it in some gene that matters.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Alternative {
    /// Counted from 1, in the order in which they were found.
    pub alternative: usize,
    /// How it differs from the result, as a sentence of plain text.
    pub description: String,
    pub loss: f64,
    /// Each gene's value, by its key.
    pub genes: BTreeMap<String, f64>,
    /// In the experiment's order.
    pub targets: Vec<TargetResult>,
    pub holdouts: Holdouts,
}

impl Alternative {
    /// The profile that was validated, made from the experiment's. Fails if it is another experiment's alternative.
    pub fn profile(&self, experiment: &Experiment) -> Result<Profile, ProfileError> {
        experiment.profile_with(&self.genes)
    }
}

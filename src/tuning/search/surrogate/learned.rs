//! What a finished search knows of its genes, kept for the stages after it and for a later run.

use serde::{Deserialize, Serialize};

use super::models::Surrogate;
use super::response::Response;
use crate::tuning::experiment::Experiment;
use crate::tuning::genes::GeneSpace;
use crate::tuning::stats::hash_text;

/// A search's models, with what they are models of.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct LearnedModels {
    /// A hash of the genes and the responses.
    subject: u64,
    pub(in crate::tuning::search) surrogate: Surrogate,
}

impl LearnedModels {
    pub(in crate::tuning::search) fn new(experiment: &Experiment, space: &GeneSpace, surrogate: Surrogate) -> Self {
        Self { subject: subject(experiment, space), surrogate }
    }

    /// The same as a stand-in for another experiment, if that has the same genes and measures the same things. Its
    /// levels, its intruders' settings and most bands may differ.
    pub(in crate::tuning::search) fn standing_in(self, experiment: &Experiment, space: &GeneSpace) -> Option<Self> {
        (self.subject == subject(experiment, space)).then(|| Self { surrogate: self.surrogate.into_stand_in(), ..self })
    }
}

fn subject(experiment: &Experiment, space: &GeneSpace) -> u64 {
    let gene = |(at, key): (usize, String)| format!("{key} {:?}", space.ends(at));
    let response = |response: Response| {
        let target = &experiment.targets[response.target];
        format!(
            "{} {:?}",
            target.metric,
            (&target.intruder, &target.level, &target.against, target.at, response.statistic)
        )
    };
    let genes = experiment.gene_keys().into_iter().enumerate().map(gene);
    genes.chain(Response::all(experiment).into_iter().map(response)).fold(0, |hash, text| hash_text(hash, &text))
}

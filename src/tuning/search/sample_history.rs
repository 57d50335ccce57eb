//! What the search has measured so far, and the models that it supports.

use std::collections::VecDeque;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::smooth_target::{Measured, SmoothTarget};
use crate::tuning::genes::{GeneSpace, Genome};
use crate::tuning::stats::{Batch, LocalModel, Observation};

/// The most genomes that are remembered, which bounds a checkpoint's size and the time that a fit takes.
const MOST_GENOMES: usize = 1500;

/// A model for each smooth target, or `None` for one that has had no samples yet.
pub type LocalModels = Vec<Option<LocalModel>>;

/// The latest genomes to be scored, with the value of each smooth target.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct SampleHistory {
    batches: VecDeque<GenomeBatch>,
    /// Each smooth target's slopes in a game's stand-in.
    borrowed: Vec<Option<Vec<f64>>>,
}

/// Genomes that were scored together.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct GenomeBatch {
    genomes: Vec<(Genome, Vec<Option<Measured>>)>,
    /// Whether they all played the same episodes.
    is_shared: bool,
}

impl SampleHistory {
    pub fn add(&mut self, genomes: Vec<(Genome, Vec<Option<Measured>>)>, is_shared: bool) {
        self.batches.push_back(GenomeBatch { genomes, is_shared });
        // The last two stay whatever their size, since a round makes two.
        let genomes = |batches: &VecDeque<GenomeBatch>| batches.iter().map(|batch| batch.genomes.len()).sum::<usize>();
        while self.batches.len() > 2 && genomes(&self.batches) > MOST_GENOMES {
            self.batches.pop_front();
        }
    }

    /// Takes the slopes of similar models as a first guess.
    pub fn borrow_slopes(&mut self, similar: &LocalModels) {
        self.borrowed = similar.iter().map(|model| Some(model.as_ref()?.slopes().to_vec())).collect();
    }

    pub fn models_around(&self, centre: &Genome, space: &GeneSpace, targets: &[SmoothTarget]) -> LocalModels {
        let offsets_of =
            |batch: &GenomeBatch| batch.genomes.iter().map(|(genome, _)| space.offset(centre, genome)).collect();
        let offsets: Vec<Vec<Vec<f64>>> = self.batches.iter().map(offsets_of).collect();
        let model = |(at, target): (usize, &SmoothTarget)| {
            let batches = self.batches.iter().zip(&offsets).map(|(batch, offsets)| {
                let seen = batch.genomes.iter().zip(offsets).filter_map(|((_, measured), offset)| {
                    measured[at].map(|Measured { value, samples, .. }| Observation { offset, value, samples })
                });
                Batch { observations: seen.collect(), is_shared: batch.is_shared }
            });
            let measured =
                self.batches.iter().flat_map(|batch| &batch.genomes).filter_map(|(_, measured)| measured[at]);
            let similar = self.borrowed.get(at).and_then(Option::as_deref);
            LocalModel::fit(&batches.collect::<Vec<_>>(), target.scale_of(measured), similar)
        };
        targets.par_iter().enumerate().map(model).collect()
    }
}

//! What the search has measured so far, and the models that it supports.

use std::collections::VecDeque;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::gauge::{Gauge, Measured};
use crate::tuning::genes::{Genome, Space};
use crate::tuning::stats::{Cloud, Observation, Surface};

/// The most genomes that are remembered, which bounds a checkpoint's size and the time that a fit takes.
const MOST_GENOMES: usize = 1500;

/// A model for each gauge, or `None` for one that has had no samples yet.
pub type Models = Vec<Option<Surface>>;

/// The latest genomes to be scored, with what each gauge read.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Evidence {
    batches: VecDeque<Batch>,
    /// Each gauge's slopes in a game's stand-in.
    borrowed: Vec<Option<Vec<f64>>>,
}

/// Genomes that were scored together.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Batch {
    genomes: Vec<(Genome, Vec<Option<Measured>>)>,
    /// Whether they all played the same episodes.
    is_shared: bool,
}

impl Evidence {
    pub fn add(&mut self, genomes: Vec<(Genome, Vec<Option<Measured>>)>, is_shared: bool) {
        self.batches.push_back(Batch { genomes, is_shared });
        // The last two stay whatever their size, since a round makes two.
        while self.batches.len() > 2
            && self.batches.iter().map(|batch| batch.genomes.len()).sum::<usize>() > MOST_GENOMES
        {
            self.batches.pop_front();
        }
    }

    /// Takes the slopes of similar models as a first guess.
    pub fn borrow_slopes(&mut self, similar: &Models) {
        self.borrowed = similar.iter().map(|model| Some(model.as_ref()?.slopes().to_vec())).collect();
    }

    pub fn models_around(&self, centre: &Genome, space: &Space, gauges: &[Gauge]) -> Models {
        let offsets_of = |batch: &Batch| batch.genomes.iter().map(|(genome, _)| space.offset(centre, genome)).collect();
        let offsets: Vec<Vec<Vec<f64>>> = self.batches.iter().map(offsets_of).collect();
        let model = |(at, gauge): (usize, &Gauge)| {
            let clouds = self.batches.iter().zip(&offsets).map(|(batch, offsets)| {
                let seen = batch.genomes.iter().zip(offsets).filter_map(|((_, readings), offset)| {
                    readings[at].map(|Measured { value, samples, .. }| Observation { offset, value, samples })
                });
                Cloud { observations: seen.collect(), is_shared: batch.is_shared }
            });
            let readings =
                self.batches.iter().flat_map(|batch| &batch.genomes).filter_map(|(_, readings)| readings[at]);
            let similar = self.borrowed.get(at).and_then(Option::as_deref);
            Surface::fit(&clouds.collect::<Vec<_>>(), gauge.scale_of(readings), similar)
        };
        gauges.par_iter().enumerate().map(model).collect()
    }
}

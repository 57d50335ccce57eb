//! Where the search for one tier starts, and how far the tiers tuned before it let each gene go.

use serde::{Deserialize, Serialize};

use crate::tuning::error::ExperimentError;
use crate::tuning::experiment::Experiment;
use crate::tuning::genes::{Gene, GeneSpace};

/// A tier's place on the ladder.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct TierBounds {
    /// Each gene's value in the neighbouring tier.
    start: Vec<f64>,
    /// Each gene's least and greatest value.
    ranges: Vec<[f64; 2]>,
}

impl TierBounds {
    /// For one tier, given the genes' values in those that are tuned; `None` if none is.
    pub fn new(genes: &[Gene], tuned: &[Option<Vec<f64>>], tier: usize) -> Option<Self> {
        // Both lists begin with the nearest tier.
        let below: Vec<&Vec<f64>> = tuned[..tier].iter().rev().flatten().collect();
        let above: Vec<&Vec<f64>> = tuned[tier..].iter().flatten().collect();
        let nearest =
            (0..tuned.len()).filter(|&other| tuned[other].is_some()).min_by_key(|other| other.abs_diff(tier))?;
        let range = |(at, gene): (usize, &Gene)| {
            let [min, max] = gene.bounds.ends();
            match (&below[..], &above[..]) {
                ([lower, ..], [upper, ..]) => [lower[at].min(upper[at]), lower[at].max(upper[at])],
                // Beyond the end of the ladder so far, a gene goes on the way that it was going.
                ([near, .., far], []) | ([], [near, .., far]) if near[at] > far[at] => [near[at], max],
                ([near, .., far], []) | ([], [near, .., far]) if near[at] < far[at] => [min, near[at]],
                _ => [min, max],
            }
        };
        Some(Self { start: tuned[nearest].clone()?, ranges: genes.iter().enumerate().map(range).collect() })
    }

    /// The genomes that it allows. The neighbour's is always among them.
    pub fn space(&self, experiment: &Experiment) -> Result<GeneSpace, ExperimentError> {
        let (mut profile, mut genes) = (experiment.profile.clone(), experiment.genes.clone());
        for ((gene, &value), &range) in genes.iter_mut().zip(&self.start).zip(&self.ranges) {
            profile.set(&gene.key, value).expect("the neighbour's values are within the genes' bounds");
            gene.bounds = gene.bounds.narrowed(range);
        }
        GeneSpace::new(&profile, &genes)
    }
}

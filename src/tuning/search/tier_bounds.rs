//! Where the search for one tier starts, and how far the tiers tuned before it let each gene go.

use serde::{Deserialize, Serialize};

use crate::brain::Harder;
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
    /// For one tier, given the genes' values in those that are tuned, from the easiest to the hardest; `None` if none is.
    pub fn new(experiment: &Experiment, tuned: &[Option<Vec<f64>>], tier: usize) -> Option<Self> {
        // Both lists begin with the nearest tier.
        let easier: Vec<&Vec<f64>> = tuned[..tier].iter().rev().flatten().collect();
        let harder: Vec<&Vec<f64>> = tuned[tier..].iter().flatten().collect();
        let nearest =
            (0..tuned.len()).filter(|&other| tuned[other].is_some()).min_by_key(|other| other.abs_diff(tier))?;
        let range = |(at, gene): (usize, &Gene)| {
            let [min, max] = gene.bounds.ends();
            let between = |lower: &[&Vec<f64>], upper: &[&Vec<f64>]| {
                [lower.first().map_or(min, |tier| tier[at]), upper.first().map_or(max, |tier| tier[at])]
            };
            match (gene.harder(&experiment.profile), &easier[..], &harder[..]) {
                (Harder::Up, ..) => between(&easier, &harder),
                (Harder::Down, ..) => between(&harder, &easier),
                (_, [one, ..], [other, ..]) => [one[at].min(other[at]), one[at].max(other[at])],
                // Beyond the end of the ladder so far, a gene with no direction goes on the way that it was going.
                (_, [near, .., far], []) | (_, [], [near, .., far]) if near[at] > far[at] => [near[at], max],
                (_, [near, .., far], []) | (_, [], [near, .., far]) if near[at] < far[at] => [min, near[at]],
                _ => [min, max],
            }
        };
        Some(Self { start: tuned[nearest].clone()?, ranges: experiment.genes.iter().enumerate().map(range).collect() })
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

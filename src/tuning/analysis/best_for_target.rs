//! For each target, the genome of the search that came nearest to its band.

use serde::{Deserialize, Serialize};

use crate::tuning::genes::GeneSpace;
use crate::tuning::score::{Band, Target};

/// The search covers far more of the gene space than the effects do. This genome's score may be luck, so it only
/// suggests where to probe, and is never reported.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct BestForTarget {
    z: f64,
    /// Each gene's value.
    genes: Vec<f64>,
}

impl BestForTarget {
    /// Replaces `best` with a genome whose value for the target is at least as near to the band.
    pub fn update(best: &mut Option<Self>, target: &Target, genes: &[f64], value: Option<f64>) {
        let Some(z) = value.map(|value| Band::of(target).z(value)) else { return };
        if best.as_ref().is_none_or(|best| z <= best.z) {
            *best = Some(Self { z, genes: genes.to_vec() });
        }
    }

    /// Its offset from a genome, in the unit cube.
    pub fn offset_from(&self, space: &GeneSpace, genome: &[u32]) -> Vec<f64> {
        let along = |(gene, here): (usize, f64)| {
            let [least, most] = space.ends(gene);
            if least < most { (self.genes[gene] - here) / (most - least) } else { 0.0 }
        };
        space.values(genome).into_iter().enumerate().map(along).collect()
    }
}

//! For each target, the genome of the search that came nearest to its band.

use serde::{Deserialize, Serialize};

use crate::tuning::genes::GeneSpace;
use crate::tuning::score::{Band, Target};

/// The search sees much further than effects do. A champion's score may be luck, so it is a lead and never a figure.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct BestForTarget {
    z: f64,
    /// Each gene's value.
    genes: Vec<f64>,
}

impl BestForTarget {
    /// Gives a genome the title if its value for the target is at least as near as the holder's.
    pub fn challenge(holder: &mut Option<Self>, target: &Target, genes: &[f64], value: Option<f64>) {
        let Some(z) = value.map(|value| Band::of(target).z(value)) else { return };
        if holder.as_ref().is_none_or(|holder| z <= holder.z) {
            *holder = Some(Self { z, genes: genes.to_vec() });
        }
    }

    /// The way to it from a genome, in the unit cube.
    pub fn offset_from(&self, space: &GeneSpace, genome: &[u32]) -> Vec<f64> {
        let along = |(gene, here): (usize, f64)| {
            let [least, most] = space.ends(gene);
            if least < most { (self.genes[gene] - here) / (most - least) } else { 0.0 }
        };
        space.values(genome).into_iter().enumerate().map(along).collect()
    }
}

//! From points in the unit cube to profiles that keep every bound, step and ordering.

use super::gene::{Gene, GeneSteps};
use super::order::Constraint;
use crate::brain::{Profile, ProfileError};
use crate::tuning::error::ExperimentError;

/// For each gene, how many steps it is above its `min`.
pub type Genome = Vec<u32>;

/// The genomes that an experiment allows.
///
/// One of them, the anchor, is found at the outset. A point that breaks an ordering is reached by walking from the
/// anchor one gene at a time, each as far as the orderings let it go. No move leaves the allowed set, so there is
/// nothing to repair and nothing to retry.
#[derive(Debug, Clone)]
pub struct GeneSpace {
    /// The starting profile.
    profile: Profile,
    keys: Vec<String>,
    gene_steps: Vec<GeneSteps>,
    constraints: Vec<Constraint>,
    /// Every gene, those low in a chain of orderings before those above them.
    upwards: Vec<usize>,
    anchor: Genome,
}

impl GeneSpace {
    /// Fails if a gene is not valid, or the bounds leave no way to keep the orderings.
    pub fn new(profile: &Profile, genes: &[Gene]) -> Result<Self, ExperimentError> {
        let unusable = |error: ProfileError| ExperimentError::new(&["genes", &error.key], error.message, error.help);
        let mut shaped = profile.clone();
        let (mut gene_steps, mut start) = (Vec::new(), Genome::new());
        for gene in genes {
            gene.bounds.check(&gene.key, &profile.describe(&gene.key).map_err(unusable)?)?;
            shaped.set(&gene.key, gene.bounds.min).map_err(unusable)?;
            let steps = GeneSteps::new(gene.bounds);
            start.push(steps.nearest(profile.get(&gene.key).map_err(unusable)?));
            gene_steps.push(steps);
        }
        check_distinct(genes)?;
        let constraints = Constraint::all(&shaped, genes).map_err(unusable)?;
        let mut space = Self {
            profile: profile.clone(),
            keys: genes.iter().map(|gene| gene.key.clone()).collect(),
            upwards: upwards(genes.len(), &constraints),
            gene_steps,
            constraints,
            anchor: Genome::new(),
        };
        space.anchor =
            space.raised_into_order(start.clone()).or_else(|_| space.raised_into_order(vec![0; genes.len()]))?;
        space.anchor = space.nearest_allowed(start);
        Ok(space)
    }

    /// The starting profile, or the nearest to it that is allowed.
    pub fn start(&self) -> &Genome {
        &self.anchor
    }

    /// The allowed genome that a point stands for. Each of a gene's values has an equal strip of the cube, and
    /// coordinates outside it count as on its surface.
    pub fn genome(&self, point: &[f64]) -> Genome {
        let index = |(along, steps): (&f64, &GeneSteps)| ((along * f64::from(steps.last + 1)) as u32).min(steps.last);
        self.nearest_allowed(point.iter().zip(&self.gene_steps).map(index).collect())
    }

    /// The allowed genome that stands for a value of each gene, in its own unit.
    pub fn genome_near(&self, values: &[f64]) -> Genome {
        self.nearest_allowed(values.iter().zip(&self.gene_steps).map(|(&value, steps)| steps.nearest(value)).collect())
    }

    /// The middle of a genome's cell of the unit cube.
    pub fn point(&self, genome: &[u32]) -> Vec<f64> {
        let along = |(&index, steps): (&u32, &GeneSteps)| (f64::from(index) + 0.5) / f64::from(steps.last + 1);
        genome.iter().zip(&self.gene_steps).map(along).collect()
    }

    /// The offset from one genome to another, as a share of each gene's range.
    pub fn offset(&self, from: &[u32], to: &[u32]) -> Vec<f64> {
        (0..from.len()).map(|gene| (f64::from(to[gene]) - f64::from(from[gene])) * self.step(gene)).collect()
    }

    /// The allowed genome nearest to an [offset](Self::offset) from another.
    pub fn moved(&self, from: &[u32], offset: &[f64]) -> Genome {
        let index = |gene: usize| (f64::from(from[gene]) + offset[gene] / self.step(gene)).round() as u32;
        self.nearest_allowed(
            self.gene_steps.iter().enumerate().map(|(gene, steps)| index(gene).min(steps.last)).collect(),
        )
    }

    /// One of a gene's steps, as a share of its range.
    fn step(&self, gene: usize) -> f64 {
        1.0 / f64::from(self.gene_steps[gene].last.max(1))
    }

    /// The mean over genes of the share of its range by which two genomes differ.
    pub fn distance(&self, from: &[u32], to: &[u32]) -> f64 {
        self.offset(from, to).iter().map(|share| share.abs()).sum::<f64>() / from.len() as f64
    }

    /// The least and the greatest value of a gene.
    pub fn ends(&self, gene: usize) -> [f64; 2] {
        self.gene_steps[gene].ends()
    }

    /// An allowed genome with one gene moved by a share of its range and at least a step, or as far as it may go.
    pub fn nudged(&self, genome: &[u32], gene: usize, share: f64) -> Genome {
        let last = self.gene_steps[gene].last;
        let steps = ((share.abs() * f64::from(last)).round() as u32).max(1);
        let goal = if share < 0.0 { genome[gene].saturating_sub(steps) } else { (genome[gene] + steps).min(last) };
        let mut nudged = genome.to_vec();
        slide(&mut nudged, gene, goal, |genome| self.allows(genome));
        nudged
    }

    /// An allowed genome with some genes as they are at the start, and any others that the orderings then need.
    pub fn with_start(&self, genome: &[u32], genes: &[usize]) -> Genome {
        let mut genome = genome.to_vec();
        genes.iter().for_each(|&gene| genome[gene] = self.anchor[gene]);
        // Each pass puts back another gene, since the start keeps every ordering.
        while let Some(broken) = self.constraints.iter().find(|constraint| !self.holds(constraint, &genome)) {
            broken.lower.genes().chain(broken.upper.genes()).for_each(|gene| genome[gene] = self.anchor[gene]);
        }
        genome
    }

    /// Each gene's value, in its own unit.
    pub fn values(&self, genome: &[u32]) -> Vec<f64> {
        genome.iter().zip(&self.gene_steps).map(|(&index, steps)| steps.value(index)).collect()
    }

    /// The starting profile with a genome's values.
    pub fn profile(&self, genome: &[u32]) -> Profile {
        let mut profile = self.profile.clone();
        for (key, value) in self.keys.iter().zip(self.values(genome)) {
            profile.set(key, value).expect("keys and bounds were checked when the space was made");
        }
        profile
    }

    fn holds(&self, constraint: &Constraint, genome: &[u32]) -> bool {
        constraint.holds(|gene| self.gene_steps[gene].value(genome[gene]))
    }

    fn allows(&self, genome: &[u32]) -> bool {
        self.constraints.iter().all(|constraint| self.holds(constraint, genome))
    }

    fn nearest_allowed(&self, wanted: Genome) -> Genome {
        if self.allows(&wanted) {
            return wanted;
        }
        // Rising from the top of each chain down, and falling from the bottom up, each gene makes room for the next.
        let rising = self.upwards.iter().rev().filter(|&&gene| wanted[gene] > self.anchor[gene]);
        let falling = self.upwards.iter().filter(|&&gene| wanted[gene] < self.anchor[gene]);
        let mut genome = self.anchor.clone();
        for &gene in rising.chain(falling) {
            slide(&mut genome, gene, wanted[gene], |genome| self.allows(genome));
        }
        genome
    }

    /// Raises genes just enough to keep every ordering, in one pass up each chain.
    fn raised_into_order(&self, mut genome: Genome) -> Result<Genome, ExperimentError> {
        for constraint in &self.constraints {
            for gene in constraint.upper.genes() {
                let from = std::mem::replace(&mut genome[gene], self.gene_steps[gene].last);
                if self.holds(constraint, &genome) {
                    slide(&mut genome, gene, from, |genome| self.holds(constraint, genome));
                }
            }
        }
        match self.constraints.iter().find(|constraint| !self.holds(constraint, &genome)) {
            Some(broken) => Err(self.conflict(broken, &genome)),
            None => Ok(genome),
        }
    }

    fn conflict(&self, Constraint { lower, upper, ordering }: &Constraint, genome: &[u32]) -> ExperimentError {
        let values = self.values(genome);
        let [least, most] = [lower, upper].map(|side| side.value(|gene| values[gene]));
        let relation = if ordering.strict { "below" } else { "at or below" };
        let message = format!(
            "the genes' bounds leave no way to keep `{}` (at least {least}) {relation} `{}` (at most {most})",
            lower.key, upper.key
        );
        let help = format!("{}; let the first go lower or the second go higher", ordering.reason);
        let blamed = lower.genes().map(|gene| (gene, "min")).chain(upper.genes().map(|gene| (gene, "max"))).next();
        let path = blamed.map_or(vec!["genes"], |(gene, field)| vec!["genes", &self.keys[gene], field]);
        ExperimentError::new(&path, message, help)
    }
}

/// Moves one gene of a genome that passes a test towards `goal`, as far as it still passes, by bisection.
fn slide(genome: &mut [u32], gene: usize, goal: u32, passes: impl Fn(&[u32]) -> bool) {
    let (mut good, mut bad) = (std::mem::replace(&mut genome[gene], goal), goal);
    if passes(genome) {
        return;
    }
    while good.abs_diff(bad) > 1 {
        genome[gene] = good.midpoint(bad);
        *(if passes(genome) { &mut good } else { &mut bad }) = genome[gene];
    }
    genome[gene] = good;
}

fn upwards(genes: usize, constraints: &[Constraint]) -> Vec<usize> {
    let links = constraints.chunk_by(|left, right| left.ordering == right.ordering);
    let chained = links.flat_map(|link| {
        let lower = link.iter().flat_map(|constraint| constraint.lower.genes());
        lower.chain(link.iter().flat_map(|constraint| constraint.upper.genes()))
    });
    let mut seen = vec![false; genes];
    chained.chain(0..genes).filter(|&gene| !std::mem::replace(&mut seen[gene], true)).collect()
}

/// A kind's number is either absolute or relative, so it can be only one gene.
fn check_distinct(genes: &[Gene]) -> Result<(), ExperimentError> {
    let number = |gene: &Gene| gene.key.strip_suffix(".times").unwrap_or(&gene.key).to_owned();
    for (at, gene) in genes.iter().enumerate() {
        if let Some(other) = genes[..at].iter().find(|other| number(other) == number(gene)) {
            let message = format!("`{}` and `{}` tune the same number", other.key, gene.key);
            return Err(ExperimentError::new(&["genes", &gene.key], message, "remove one of them"));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tuning::genes::Bounds;

    #[test]
    fn the_end_values_have_as_much_of_the_cube_as_any_other() {
        let bounds = Bounds { min: 20.0, max: 180.0, step: Some(40.0), harder: None };
        let space = GeneSpace::new(&Profile::default(), &[Gene { key: "sight.fov".into(), bounds }]).unwrap();
        let tenths = (0..10).map(|tenth| space.genome(&[(f64::from(tenth) + 0.5) / 10.0])[0]);
        assert_eq!(tenths.collect::<Vec<_>>(), [0, 0, 1, 1, 2, 2, 3, 3, 4, 4]);
    }
}

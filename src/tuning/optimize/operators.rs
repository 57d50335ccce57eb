//! Operators for real-valued genomes, which genevo lacks.

use genevo::genetic::{Children, Parents};
use genevo::operator::{CrossoverOp, GeneticOperator, MutationOp};
use genevo::random::Rng;

use super::strategy::UnitPoint;

/// Simulated binary crossover: two children, spread about the midpoint of two parents.
#[derive(Debug, Clone)]
pub struct SimulatedBinaryCrossover {
    /// The larger, the nearer children stay to their parents.
    pub eta: f64,
}

impl GeneticOperator for SimulatedBinaryCrossover {
    fn name() -> String {
        "Simulated-Binary-Crossover".to_owned()
    }
}

impl CrossoverOp<UnitPoint> for SimulatedBinaryCrossover {
    fn crossover<R: Rng>(&self, mut parents: Parents<UnitPoint>, rng: &mut R) -> Children<UnitPoint> {
        if let [first, second] = &mut parents[..] {
            for (first, second) in first.iter_mut().zip(second) {
                let draw: f64 = rng.gen_range(0.0..1.0);
                let base = if draw <= 0.5 { 2.0 * draw } else { 0.5 / (1.0 - draw) };
                let spread = libm::pow(base, 1.0 / (self.eta + 1.0));
                let side = if rng.gen_bool(0.5) { 1.0 } else { -1.0 };
                let (middle, half) = ((*first + *second) / 2.0, side * spread * (*first - *second) / 2.0);
                (*first, *second) = ((middle + half).clamp(0.0, 1.0), (middle - half).clamp(0.0, 1.0));
            }
        }
        parents
    }
}

/// The recombination of differential evolution: one child of four parents. It moves the first towards the second, and
/// along the difference of the other two.
///
/// The profiles that meet several bands lie along a narrow valley, which changing each gene apart would leave.
#[derive(Debug, Clone)]
pub struct DifferentialCrossover;

impl GeneticOperator for DifferentialCrossover {
    fn name() -> String {
        "Differential-Crossover".to_owned()
    }
}

impl CrossoverOp<UnitPoint> for DifferentialCrossover {
    fn crossover<R: Rng>(&self, parents: Parents<UnitPoint>, rng: &mut R) -> Children<UnitPoint> {
        let [base, better, to, from] = &parents[..] else { return parents };
        let scale = rng.gen_range(0.3..1.0);
        let gene = |at: usize| (base[at] + scale * (better[at] - base[at] + to[at] - from[at])).clamp(0.0, 1.0);
        vec![(0..base.len()).map(gene).collect()]
    }
}

/// A mutation that now and then puts one gene back exactly, which chance would hardly ever do.
#[derive(Debug, Clone)]
pub struct Reversion {
    pub home: UnitPoint,
}

impl GeneticOperator for Reversion {
    fn name() -> String {
        "Reversion".to_owned()
    }
}

impl MutationOp<UnitPoint> for Reversion {
    fn mutate<R: Rng>(&self, mut genome: UnitPoint, rng: &mut R) -> UnitPoint {
        if rng.gen_bool(0.3) {
            let gene = rng.gen_range(0..genome.len());
            genome[gene] = self.home[gene];
        }
        genome
    }
}

/// Polynomial mutation: mostly small changes, now and then a large one.
#[derive(Debug, Clone)]
pub struct PolynomialMutation {
    /// The chance that each gene changes.
    pub rate: f64,
    /// The larger, the smaller the changes.
    pub eta: f64,
}

impl GeneticOperator for PolynomialMutation {
    fn name() -> String {
        "Polynomial-Mutation".to_owned()
    }
}

impl MutationOp<UnitPoint> for PolynomialMutation {
    fn mutate<R: Rng>(&self, mut genome: UnitPoint, rng: &mut R) -> UnitPoint {
        for gene in &mut genome {
            if rng.gen_bool(self.rate) {
                let draw: f64 = rng.gen_range(-1.0..1.0);
                let size = 1.0 - libm::pow(draw.abs(), 1.0 / (self.eta + 1.0));
                *gene = (*gene + size.copysign(draw)).clamp(0.0, 1.0);
            }
        }
        genome
    }
}

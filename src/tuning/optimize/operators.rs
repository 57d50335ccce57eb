//! Deb's operators for real-valued genomes, which genevo lacks.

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

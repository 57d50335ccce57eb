//! A genetic algorithm made of genevo's operators.
//!
//! genevo's own `Simulator` is left out: it cannot be saved, and it would do the scoring itself.

use std::rc::Rc;

use genevo::algorithm::EvaluatedPopulation;
use genevo::operator::{CrossoverOp, MutationOp, SelectionOp};
use genevo::random::{Prng, Rng};
use genevo::recombination::discrete::UniformCrossBreeder;
use genevo::selection::tournament::TournamentSelector;
use serde::{Deserialize, Serialize};

use super::operators::{PolynomialMutation, SimulatedBinaryCrossover};
use super::strategy::{FINALISTS, Point, Strategy, random_point, total};
use crate::brain::named_enum;

named_enum! {
    /// How two parents make two children.
    #[derive(Deserialize)]
    #[non_exhaustive]
    pub enum Crossover as "crossover" {
        /// Simulated binary crossover, which blends each gene.
        Sbx = "sbx",
        /// Each gene comes whole from one parent.
        Uniform = "uniform",
    }
}

/// The `tuning.ga` section of an experiment.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GaSettings {
    /// How many genomes compete to be each parent (1 to 100).
    pub tournament: usize,
    /// How many of the best go on unchanged. There is always room left for one child.
    pub elites: usize,
    /// How parents are crossed.
    pub crossover: Crossover,
    /// The chance that a pair of parents is crossed and not copied (0 to 1).
    pub crossover_rate: f64,
    /// For `sbx`: the larger, the nearer children stay to their parents (0 to 1,000).
    pub crossover_eta: f64,
    /// How many of a child's genes mutate, on average (0 to 1,000).
    pub mutated_genes: f64,
    /// The larger, the smaller mutations are (0 to 1,000).
    pub mutation_eta: f64,
}

impl Default for GaSettings {
    fn default() -> Self {
        Self {
            tournament: 3,
            elites: 2,
            crossover: Crossover::Sbx,
            crossover_rate: 0.9,
            crossover_eta: 5.0,
            mutated_genes: 1.5,
            mutation_eta: 10.0,
        }
    }
}

/// A generational GA with elites.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Ga {
    settings: GaSettings,
    population: Vec<Point>,
    /// The best of the last generation that was scored, best first.
    leaders: Vec<Point>,
}

impl Ga {
    /// The first generation holds `start`, and points from halfway to it out to anywhere in the cube.
    pub fn new(start: &[f64], population: usize, settings: &GaSettings, rng: &mut Prng) -> Self {
        let others = (1..population).map(|place| {
            let reach = if place % 2 == 0 { 0.5 } else { 1.0 };
            random_point(start.len(), rng).iter().zip(start).map(|(far, near)| near + reach * (far - near)).collect()
        });
        let population = std::iter::once(start.to_vec()).chain(others).collect();
        Self { settings: settings.clone(), population, leaders: Vec::new() }
    }

    /// As many children as there are genomes in `ranked`, or one more.
    fn breed(&self, ranked: &[Point], rng: &mut Prng) -> Vec<Point> {
        let GaSettings { tournament, crossover, crossover_rate, crossover_eta, mutated_genes, mutation_eta, .. } =
            self.settings;
        // genevo wants whole numbers with the highest best, which ranks are.
        let size = ranked.len();
        let fitness = (0..size).rev().collect();
        let evaluated = EvaluatedPopulation::new(Rc::new(ranked.to_vec()), fitness, size - 1, 0, size / 2);
        let couples = TournamentSelector::new(0.5, 2, tournament, 1.0, false).select_from(&evaluated, rng);

        let genes = ranked[0].len().max(1) as f64;
        let mutation = PolynomialMutation { rate: (mutated_genes / genes).min(1.0), eta: mutation_eta };
        let mut children = Vec::new();
        for couple in couples {
            let pair = match rng.gen_bool(crossover_rate).then_some(crossover) {
                Some(Crossover::Sbx) => SimulatedBinaryCrossover { eta: crossover_eta }.crossover(couple, rng),
                Some(Crossover::Uniform) => UniformCrossBreeder::new().crossover(couple, rng),
                None => couple,
            };
            children.extend(pair.into_iter().map(|child| mutation.mutate(child, rng)));
        }
        children
    }
}

impl Strategy for Ga {
    fn ask(&self) -> &[Point] {
        &self.population
    }

    fn tell(&mut self, scores: &[Vec<f64>], rng: &mut Prng) {
        // The sort is stable, so ties fall the same way in every run.
        let mut order: Vec<usize> = (0..self.population.len()).collect();
        order.sort_by(|&left, &right| total(&scores[left]).total_cmp(&total(&scores[right])));
        let ranked: Vec<Point> = order.into_iter().map(|at| self.population[at].clone()).collect();

        // Elites carry no score with them: one kept from a lucky batch would never be beaten.
        let elites = ranked[..self.settings.elites.min(ranked.len() - 1)].to_vec();
        self.population = elites.into_iter().chain(self.breed(&ranked, rng)).take(ranked.len()).collect();
        self.leaders = ranked.into_iter().take(FINALISTS).collect();
    }

    fn finalists(&self) -> Vec<Point> {
        self.leaders.clone()
    }
}

#[cfg(test)]
mod tests {
    use genevo::random::SeedableRng;

    use super::*;

    #[test]
    fn both_crossovers_find_the_bottom_of_a_bowl() {
        let bowl = |point: &Point| point.iter().map(|x| (x - 0.3) * (x - 0.3)).sum::<f64>();
        for &crossover in Crossover::ALL {
            let mut rng = Prng::seed_from_u64(1);
            let mut ga = Ga::new(&[0.9; 15], 32, &GaSettings { crossover, ..GaSettings::default() }, &mut rng);
            for _ in 0..60 {
                let scores: Vec<_> = ga.ask().iter().map(|point| vec![bowl(point)]).collect();
                ga.tell(&scores, &mut rng);
            }
            // A random point scores 1.85 on average.
            assert!(bowl(&ga.finalists()[0]) < 0.02, "{crossover}");
        }
    }

    #[test]
    fn a_score_that_is_not_a_number_ranks_last() {
        let mut rng = Prng::seed_from_u64(1);
        let mut ga = Ga::new(&[0.5], 3, &GaSettings::default(), &mut rng);
        let asked = ga.ask().to_vec();
        ga.tell(&[vec![-f64::NAN], vec![7.0], vec![f64::NAN]], &mut rng);
        assert_eq!(ga.finalists(), [1, 0, 2].map(|at| asked[at].clone()));
    }
}

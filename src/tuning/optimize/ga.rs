//! A genetic algorithm made of genevo's operators.
//!
//! genevo's own `Simulator` is left out: it cannot be saved, and it would do the scoring itself.

use std::rc::Rc;

use genevo::algorithm::EvaluatedPopulation;
use genevo::operator::{CrossoverOp, MutationOp, SelectionOp};
use genevo::random::{Prng, Rng};
use genevo::recombination::discrete::UniformCrossBreeder;
use genevo::selection::proportionate::RouletteWheelSelector;
use genevo::selection::tournament::TournamentSelector;
use serde::{Deserialize, Serialize};

use super::operators::{DifferentialCrossover, PolynomialMutation, Reversion, SimulatedBinaryCrossover};
use super::strategy::{Strategy, UnitPoint, ranked};
use crate::brain::named_enum;

named_enum! {
    /// How two parents make two children.
    #[derive(Deserialize)]
    pub enum Crossover as "crossover" {
        /// Simulated binary crossover, which blends each gene.
        Sbx = "sbx",
        /// Each gene comes whole from one parent.
        Uniform = "uniform",
    }
}

named_enum! {
    /// How parents are chosen. Each way looks at ranks alone.
    #[derive(Deserialize)]
    pub enum Selection as "selection" {
        /// The best of a few that are drawn at random.
        Tournament = "tournament",
        /// A roulette wheel on which the worst has one slot, the next two, and so on.
        Rank = "rank",
        /// Any of the better half, with equal chances.
        Truncation = "truncation",
    }
}

/// The `tuning.ga` section of an experiment.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct GaSettings {
    pub selection: Selection,
    /// For `tournament`: how many genomes compete to be each parent (1 to 100).
    pub tournament: usize,
    /// How many of the best survivors play again in each generation; at most a quarter of the population.
    pub elites: usize,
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
            selection: Selection::Tournament,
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

impl GaSettings {
    /// Half as many pairs of parents as there are genomes in `ranked`, rounded up.
    fn couples(&self, ranked: &[UnitPoint], rng: &mut Prng) -> Vec<Vec<UnitPoint>> {
        // genevo wants whole numbers with the highest best, which ranks are.
        let best = |size: usize| {
            let fitness = (1..=size).rev().collect();
            EvaluatedPopulation::new(Rc::new(ranked[..size].to_vec()), fitness, size, 1, size.div_ceil(2))
        };
        let tournaments = |share, size| TournamentSelector::new(share, 2, size, 1.0, false);
        match self.selection {
            Selection::Tournament => tournaments(0.5, self.tournament).select_from(&best(ranked.len()), rng),
            Selection::Rank => RouletteWheelSelector::new(0.5, 2).select_from(&best(ranked.len()), rng),
            Selection::Truncation => tournaments(1.0, 1).select_from(&best(ranked.len().div_ceil(2)), rng),
        }
    }

    /// The ranks of two parents among so many genomes.
    pub(in crate::tuning) fn couple(&self, genomes: usize, rng: &mut Prng) -> [usize; 2] {
        let ranks: Vec<UnitPoint> = (0..genomes).map(|rank| vec![rank as f64]).collect();
        let couple = self.couples(&ranks, rng).swap_remove(0);
        [0, 1].map(|parent| couple[parent][0] as usize)
    }

    /// As many children as there are genomes in `ranked`, or one more.
    pub(in crate::tuning) fn breed(&self, ranked: &[UnitPoint], rng: &mut Prng) -> Vec<UnitPoint> {
        let GaSettings { crossover, crossover_rate, crossover_eta, mutated_genes, mutation_eta, .. } = *self;
        let genes = ranked[0].len().max(1) as f64;
        let mutation = PolynomialMutation { rate: (mutated_genes / genes).min(1.0), eta: mutation_eta };
        let mut children = Vec::new();
        for couple in self.couples(ranked, rng) {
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

/// The share of crossed children that come from differential crossover.
const DIFFERENTIAL: f64 = 0.5;

/// A genetic algorithm in which parents and children compete to survive, for scores that have no noise.
pub struct Ga {
    settings: GaSettings,
    reversion: Option<Reversion>,
    /// How many survive, and how many children are made at a time.
    size: usize,
    brood: usize,
    /// Best first, with their scores.
    survivors: Vec<UnitPoint>,
    scores: Vec<f64>,
    /// At first these are the parents, which have no score yet.
    children: Vec<UnitPoint>,
}

impl Ga {
    /// A mutation may put a gene back to its value in `home`.
    pub fn new(parents: Vec<UnitPoint>, brood: usize, settings: GaSettings, home: Option<UnitPoint>) -> Self {
        let (size, reversion) = (parents.len(), home.map(|home| Reversion { home }));
        Self { settings, reversion, size, brood, survivors: Vec::new(), scores: Vec::new(), children: parents }
    }

    /// With one parent and no crossover, it is a stochastic hill climb.
    pub fn hill_climb(from: UnitPoint, home: Option<UnitPoint>) -> Self {
        Self::new(
            vec![from],
            8,
            GaSettings { crossover_rate: 0.0, mutated_genes: 2.0, mutation_eta: 20.0, ..GaSettings::default() },
            home,
        )
    }
}

impl Strategy for Ga {
    fn ask(&self) -> &[UnitPoint] {
        &self.children
    }

    fn tell(&mut self, scores: &[f64], rng: &mut Prng) {
        // Copies of one good genome would soon crowd out all the others.
        for (child, &score) in self.children.drain(..).zip(scores) {
            if !self.scores.contains(&score) || self.scores.len() < self.size {
                self.survivors.push(child);
                self.scores.push(score);
            }
        }
        (self.survivors, self.scores) = (ranked(&self.survivors, &self.scores), ranked(&self.scores, &self.scores));
        self.survivors.truncate(self.size);
        self.scores.truncate(self.size);
        while self.children.len() < self.brood {
            for mut child in self.settings.breed(&self.survivors, rng) {
                if rng.gen_bool(DIFFERENTIAL * self.settings.crossover_rate) {
                    let [base, to, from] = [(); 3].map(|()| rng.gen_range(0..self.survivors.len()));
                    let parents = [base, base / 4, to, from].map(|rank| self.survivors[rank].clone());
                    child = DifferentialCrossover.crossover(parents.into(), rng).swap_remove(0);
                }
                self.children.push(self.reversion.iter().fold(child, |child, reversion| reversion.mutate(child, rng)));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use genevo::random::SeedableRng;

    use super::*;
    use crate::tuning::optimize::strategy::random_point;

    #[test]
    fn both_crossovers_find_the_bottom_of_a_bowl() {
        let bowl = |point: &UnitPoint| point.iter().map(|x| (x - 0.3) * (x - 0.3)).sum::<f64>();
        for &crossover in Crossover::ALL {
            let mut rng = Prng::seed_from_u64(1);
            let parents = (0..32).map(|_| random_point(15, &mut rng)).collect();
            let mut ga = Ga::new(parents, 32, GaSettings { crossover, ..GaSettings::default() }, None);
            for _ in 0..60 {
                let scores: Vec<_> = ga.ask().iter().map(bowl).collect();
                ga.tell(&scores, &mut rng);
            }
            // A random point scores 1.85 on average.
            assert!(bowl(&ga.survivors[0]) < 0.02, "{crossover}");
        }
    }

    #[test]
    fn each_selection_picks_parents_as_often_as_its_rule_says() {
        // Of four, the best wins a tournament of three in 64 - 27 cases out of 64, the next in 27 - 8, and so on.
        let tournament = [37.0, 19.0, 7.0, 1.0].map(|cases| cases / 64.0);
        let ranked: Vec<UnitPoint> = (0..4).map(|rank| vec![f64::from(rank)]).collect();
        for (&selection, shares) in Selection::ALL.iter().zip([tournament, [0.4, 0.3, 0.2, 0.1], [0.5, 0.5, 0.0, 0.0]])
        {
            let (settings, mut rng) = (GaSettings { selection, ..GaSettings::default() }, Prng::seed_from_u64(1));
            let parents: Vec<UnitPoint> =
                (0..2500).flat_map(|_| settings.couples(&ranked, &mut rng).concat()).collect();
            for (genome, share) in ranked.iter().zip(shares) {
                let picked = parents.iter().filter(|&parent| parent == genome).count();
                assert!((picked as f64 / 10_000.0 - share).abs() < 0.02, "{selection}: {genome:?} {picked} times");
            }
            for size in 1..=3 {
                assert_eq!(settings.couples(&ranked[..size], &mut rng).len(), size.div_ceil(2), "{selection}");
            }
        }
    }

    #[test]
    fn a_score_that_is_not_a_number_ranks_last() {
        let mut rng = Prng::seed_from_u64(1);
        let mut ga = Ga::new(vec![vec![0.1], vec![0.2], vec![0.3]], 3, GaSettings::default(), None);
        let asked = ga.ask().to_vec();
        ga.tell(&[-f64::NAN, 7.0, f64::NAN], &mut rng);
        assert_eq!(ga.survivors, [1, 0, 2].map(|at| asked[at].clone()));
    }
}

//! CMA-ES (covariance matrix adaptation) with active updates, as in Hansen's tutorial (arXiv:1604.00772).
//!
//! It samples through a Cholesky factor where the tutorial takes a symmetric root. It searches all of space, which
//! [`fold`] lays onto the cube, so that no sample is repaired or drawn again and the updates stay unbiased.

use genevo::random::{Prng, Rng};
use serde::{Deserialize, Serialize};

use super::strategy::{Strategy, UnitPoint, ranked};
use crate::tuning::stats::{cholesky, dot};

/// A square matrix, by rows.
type Matrix = Vec<Vec<f64>>;

/// Limits on a gene's standard deviation. Wider samples would fold over the cube and show no direction.
const LEAST_SPREAD: f64 = 1e-12;
const MOST_SPREAD: f64 = 0.5;
/// The width of the parabolas with which [`fold`] meets each face of the cube.
const MARGIN: f64 = 0.05;

/// The `tuning.cmaes` section of an experiment.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct CmaesSettings {
    /// The standard deviation of the first generation, as a share of each gene's range (0.001 to 0.5).
    pub sigma: f64,
}

impl Default for CmaesSettings {
    fn default() -> Self {
        Self { sigma: 0.25 }
    }
}

/// A normal distribution that moves, turns and shrinks towards the better of its samples.
#[derive(Default)]
pub struct Cmaes {
    mean: Vec<f64>,
    sigma: f64,
    /// Always positive definite, with 1 as its largest entry.
    covariance: Matrix,
    /// The evolution paths: decaying sums of the mean's steps, as taken and as standard normal draws.
    path: Vec<f64>,
    sigma_path: Vec<f64>,
    updates: u64,
    /// The standard normal draws that the population was made from.
    draws: Vec<Vec<f64>>,
    population: Vec<UnitPoint>,
}

/// The constants of an update, which follow from the counts of genes and samples.
struct Rates {
    /// For each rank. Those of the better half are positive and add up to 1.
    weights: Vec<f64>,
    /// The variance effective selection mass: how many equally weighted samples the better half is worth.
    effective: f64,
    path: f64,
    sigma_path: f64,
    damping: f64,
    rank_one: f64,
    rank_many: f64,
}

impl Rates {
    fn new(genes: f64, samples: usize) -> Self {
        let raw = (1..=samples).map(|rank| libm::log((samples as f64 + 1.0) / 2.0 / rank as f64));
        let (better, worse): (Vec<f64>, Vec<f64>) = raw.partition(|&weight| weight > 0.0);
        let sum = |weights: &[f64]| weights.iter().sum::<f64>().abs();
        let worth = |weights: &[f64]| sum(weights) * sum(weights) / dot(weights, weights);
        let effective = worth(&better);

        let rank_one = 2.0 / ((genes + 1.3) * (genes + 1.3) + effective);
        let rank_many = 2.0 * (effective + 1.0 / effective - 1.75) / ((genes + 2.0) * (genes + 2.0) + effective);
        let rank_many = rank_many.min(1.0 - rank_one);
        // The last limit keeps the covariance positive definite.
        let against = (1.0 + rank_one / rank_many)
            .min(1.0 + 2.0 * worth(&worse) / (effective + 2.0))
            .min((1.0 - rank_one - rank_many) / (genes * rank_many));
        let (towards, against) = (1.0 / sum(&better), against / sum(&worse));
        let weights = better.iter().map(|weight| weight * towards).chain(worse.iter().map(|weight| weight * against));

        let path = (4.0 + effective / genes) / (genes + 4.0 + 2.0 * effective / genes);
        let sigma_path = (effective + 2.0) / (genes + effective + 5.0);
        let damping = 1.0 + sigma_path + 2.0 * (((effective - 1.0) / (genes + 1.0)).sqrt() - 1.0).max(0.0);
        Self { weights: weights.collect(), effective, path, sigma_path, damping, rank_one, rank_many }
    }
}

impl Cmaes {
    /// It can be told scores only if `population` is at least 4.
    pub fn new(start: &[f64], population: usize, settings: &CmaesSettings, rng: &mut Prng) -> Self {
        let mut cmaes = Self {
            mean: start.iter().map(|&along| unfold(along)).collect(),
            sigma: settings.sigma,
            covariance: (0..start.len()).map(|row| (0..start.len()).map(|at| f64::from(at == row)).collect()).collect(),
            path: vec![0.0; start.len()],
            sigma_path: vec![0.0; start.len()],
            ..Self::default()
        };
        cmaes.sample(population, rng);
        cmaes
    }

    /// Where rounding has made the covariance singular, it starts again without correlations.
    fn factor(&mut self) -> Matrix {
        let positive = |pivot: f64| (pivot > 0.0).then_some(pivot);
        cholesky(&self.covariance, positive).unwrap_or_else(|| {
            for (at, row) in self.covariance.iter_mut().enumerate() {
                let variance = row[at].max(f64::EPSILON);
                row.fill(0.0);
                row[at] = variance;
            }
            cholesky(&self.covariance, positive).expect("a positive diagonal has a factor")
        })
    }

    fn sample(&mut self, count: usize, rng: &mut Prng) {
        let factor = self.factor();
        self.population.clear();
        for _ in 0..count {
            let draw: Vec<f64> = self.mean.iter().map(|_| standard_normal(rng)).collect();
            let point = self.mean.iter().zip(&factor).map(|(mean, row)| fold(mean + self.sigma * dot(row, &draw)));
            self.population.push(point.collect());
            self.draws.push(draw);
        }
    }

    /// Learns from draws that are ranked best first.
    fn update(&mut self, draws: &[Vec<f64>]) {
        let (genes, factor) = (self.mean.len() as f64, self.factor());
        let rates = Rates::new(genes, draws.len());
        let shaped = |draw: &[f64]| factor.iter().map(|row| dot(row, draw)).collect::<Vec<f64>>();
        let better = || rates.weights.iter().zip(draws).filter(|&(&weight, _)| weight > 0.0);
        let mean_draw: Vec<f64> =
            (0..self.mean.len()).map(|gene| better().map(|(weight, draw)| weight * draw[gene]).sum()).collect();
        let step = shaped(&mean_draw);
        self.mean.iter_mut().zip(&step).for_each(|(mean, step)| *mean += self.sigma * step);
        self.updates += 1;

        let follow = |path: &mut [f64], rate: f64, step: &[f64], share: f64| {
            let gain = share * (rate * (2.0 - rate) * rates.effective).sqrt();
            path.iter_mut().zip(step).for_each(|(path, step)| *path = (1.0 - rate) * *path + gain * step);
        };
        follow(&mut self.sigma_path, rates.sigma_path, &mean_draw, 1.0);
        let by_chance = genes.sqrt() * (1.0 - 1.0 / (4.0 * genes) + 1.0 / (21.0 * genes * genes));
        let length = dot(&self.sigma_path, &self.sigma_path).sqrt() / by_chance;
        // While sigma is far too small, long steps say nothing about shape.
        let filled = (1.0 - libm::pow(1.0 - rates.sigma_path, 2.0 * self.updates as f64)).sqrt();
        let is_steady = f64::from(length / filled < 1.4 + 2.0 / (genes + 1.0));
        follow(&mut self.path, rates.path, &step, is_steady);

        let forgone = (1.0 - is_steady) * rates.path * (2.0 - rates.path);
        let kept = 1.0 - rates.rank_one * (1.0 - forgone) - rates.rank_many * rates.weights.iter().sum::<f64>();
        self.covariance.iter_mut().flatten().for_each(|entry| *entry *= kept);
        add_square(&mut self.covariance, rates.rank_one, &self.path);
        for (&weight, draw) in rates.weights.iter().zip(draws) {
            let weight = if weight < 0.0 { weight * genes / dot(draw, draw).max(f64::EPSILON) } else { weight };
            add_square(&mut self.covariance, rates.rank_many * weight, &shaped(draw));
        }
        self.sigma *= libm::exp((rates.sigma_path / rates.damping * (length - 1.0)).min(1.0));
        self.rescale();
    }

    /// Holds each gene's spread within its limits, and moves the overall size into sigma, so that nothing overflows.
    fn rescale(&mut self) {
        let roots: Vec<f64> =
            self.covariance.iter().enumerate().map(|(at, row)| row[at].max(f64::MIN_POSITIVE).sqrt()).collect();
        let spreads: Vec<f64> = roots.iter().map(|root| (self.sigma * root).clamp(LEAST_SPREAD, MOST_SPREAD)).collect();
        self.sigma = spreads.iter().copied().fold(LEAST_SPREAD, f64::max);
        let scales: Vec<f64> = spreads.iter().zip(roots).map(|(spread, root)| spread / self.sigma / root).collect();
        for ((row, path), own) in self.covariance.iter_mut().zip(&mut self.path).zip(&scales) {
            row.iter_mut().zip(&scales).for_each(|(entry, other)| *entry *= own * other);
            *path *= own;
        }
    }
}

impl Strategy for Cmaes {
    fn ask(&self) -> &[UnitPoint] {
        &self.population
    }

    fn tell(&mut self, scores: &[f64], rng: &mut Prng) {
        let draws = ranked(&std::mem::take(&mut self.draws), scores);
        self.update(&draws);
        self.sample(self.population.len(), rng);
    }
}

fn add_square(matrix: &mut Matrix, weight: f64, vector: &[f64]) {
    for (row, own) in matrix.iter_mut().zip(vector) {
        row.iter_mut().zip(vector).for_each(|(entry, other)| *entry += weight * (own * other));
    }
}

/// By Box and Muller's method.
fn standard_normal(rng: &mut Prng) -> f64 {
    let (radius, turn): (f64, f64) = (rng.gen_range(0.0..1.0), rng.gen_range(0.0..1.0));
    (-2.0 * libm::log(1.0 - radius)).sqrt() * libm::cos(std::f64::consts::TAU * turn)
}

/// Mirrors the line to and fro onto 0 to 1. The turns are parabolas, so a best value on a bound is a smooth minimum.
fn fold(along: f64) -> f64 {
    let width = 1.0 + 2.0 * MARGIN;
    let phase = (along + MARGIN).rem_euclid(2.0 * width);
    let from_low = phase.min(2.0 * width - phase);
    let eased = |depth: f64| if depth < 2.0 * MARGIN { depth * depth / (4.0 * MARGIN) } else { depth - MARGIN };
    if from_low < width / 2.0 { eased(from_low) } else { 1.0 - eased(width - from_low) }
}

/// The place nearest to the cube that [`fold`] takes to `along`.
fn unfold(along: f64) -> f64 {
    let eased = |depth: f64| if depth < MARGIN { 2.0 * (MARGIN * depth.max(0.0)).sqrt() - MARGIN } else { depth };
    if along < 0.5 { eased(along) } else { 1.0 - eased(1.0 - along) }
}

#[cfg(test)]
mod tests;

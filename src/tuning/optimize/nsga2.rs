//! NSGA-II (the non-dominated sorting genetic algorithm), adapted to noisy scores.
//!
//! A generation is half survivors and half their children, and all are scored on the same fresh episodes. A survivor is
//! ranked on the mean of its scores, so a lucky score counts for less with each generation.

use genevo::random::Prng;
use serde::{Deserialize, Serialize};

use super::ga::GaSettings;
use super::pareto::{Fitness, by_crowding, fronts};
use super::strategy::{UnitPoint, random_point};

/// When the survivors' scores all shift, that is mostly due to the episodes, which the children played too. The shift
/// moves the running means by one over the number of generations so far, but by no less than this share.
const LEAST_GAIN: f64 = 0.08;
/// The share of the first and of the last generation that counts as feasible, even if fewer are. Under a narrow band,
/// noise would otherwise choose the survivors, and the goals would have no say.
const FIRST_FEASIBLE: f64 = 0.95;
const LAST_FEASIBLE: f64 = 0.5;

/// The `tuning.nsga2` section of an experiment.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Nsga2Settings {
    /// The most points of the front that are validated and kept (2 to 100).
    pub points: usize,
}

impl Default for Nsga2Settings {
    fn default() -> Self {
        Self { points: 10 }
    }
}

/// A population that spreads along the best trades between its goals.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Nsga2 {
    settings: GaSettings,
    goals: usize,
    /// How many generations have been scored, and how many will be.
    told: u64,
    generations: u64,
    /// The survivors, best first, and then their children.
    population: Vec<UnitPoint>,
    /// For each survivor, each of its scores so far.
    records: Vec<Vec<Mean>>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
struct Mean {
    value: Option<f64>,
    count: u32,
}

impl Nsga2 {
    /// With fewer, the survivors could not hold both ends of a front.
    pub const LEAST_POPULATION: usize = 4;

    pub fn new(
        start: &[f64],
        population: usize,
        generations: u64,
        goals: usize,
        settings: &GaSettings,
        rng: &mut Prng,
    ) -> Self {
        // The others lie from halfway to the start out to anywhere in the cube.
        let others = (1..population).map(|place| {
            let reach = if place % 2 == 0 { 0.5 } else { 1.0 };
            random_point(start.len(), rng).iter().zip(start).map(|(far, near)| near + reach * (far - near)).collect()
        });
        let population = std::iter::once(start.to_vec()).chain(others).collect();
        Self { settings: settings.clone(), goals, told: 0, generations, population, records: Vec::new() }
    }

    pub fn is_done(&self) -> bool {
        self.told >= self.generations
    }

    /// The points to score next. Once it has been told anything, the better ones come first.
    pub fn ask(&self) -> &[UnitPoint] {
        &self.population
    }

    /// Takes each point's scores, laid out as for [`Fitness::new`].
    pub fn tell(&mut self, scores: &[Vec<Option<f64>>], rng: &mut Prng) {
        let size = self.population.len();
        let mut records = std::mem::take(&mut self.records);
        records.resize(size, vec![Mean::default(); scores[0].len()]);
        self.told += 1;
        let gain = (1.0 / self.told as f64).max(LEAST_GAIN);
        for entry in 0..scores[0].len() {
            let changes = records.iter().zip(scores).filter_map(|(old, new)| Some(new[entry]? - old[entry].value?));
            let change = changes.clone().sum::<f64>() / changes.count().max(1) as f64;
            for (record, scores) in records.iter_mut().zip(scores) {
                let mean = &mut record[entry];
                mean.value = mean.value.map(|value| value + gain * change);
                mean.add(scores[entry].map(|score| score - (1.0 - gain) * change));
            }
        }

        let values = |record: &Vec<Mean>| record.iter().map(|mean| mean.value).collect::<Vec<_>>();
        let mut fitness: Vec<Fitness> =
            records.iter().map(|record| Fitness::new(&values(record), self.goals)).collect();
        let progress = (self.told as f64 / self.generations as f64).min(1.0);
        tolerate(&mut fitness, FIRST_FEASIBLE + progress * (LAST_FEASIBLE - FIRST_FEASIBLE));
        let ranked = fronts(&fitness).into_iter().flat_map(|front| by_crowding(front, &fitness));
        let survivors: Vec<UnitPoint>;
        (survivors, self.records) =
            ranked.take(size.div_ceil(2)).map(|at| (self.population[at].clone(), records[at].clone())).unzip();
        let children = self.settings.breed(&survivors, rng);
        self.population = survivors.into_iter().chain(children).take(size).collect();
    }
}

/// Clears the violations of the `share` that have the least.
fn tolerate(all: &mut [Fitness], share: f64) {
    let mut violations: Vec<f64> = all.iter().map(|fitness| fitness.violation).collect();
    violations.sort_by(f64::total_cmp);
    let most = violations[(share * (all.len() - 1) as f64) as usize];
    all.iter_mut().filter(|fitness| fitness.violation <= most).for_each(|fitness| fitness.violation = 0.0);
}

impl Mean {
    fn add(&mut self, score: Option<f64>) {
        let Some(score) = score else { return };
        self.count += 1;
        self.value = Some(self.value.map_or(score, |mean| mean + (score - mean) / f64::from(self.count)));
    }
}

#[cfg(test)]
mod tests {
    use genevo::random::SeedableRng;

    use super::*;

    /// Zitzler, Deb and Thiele's first problem. Its front is `y = 1 - √x`.
    fn zdt1(point: &[f64]) -> [f64; 2] {
        let height = 1.0 + 9.0 * point[1..].iter().sum::<f64>() / (point.len() - 1) as f64;
        [point[0], height * (1.0 - (point[0] / height).sqrt())]
    }

    /// The goals of the 20 survivors after 150 generations, in order, where the first goal may not pass `most`.
    fn survivors(most: f64) -> Vec<[f64; 2]> {
        let mut rng = Prng::seed_from_u64(1);
        let mut nsga2 = Nsga2::new(&[0.5; 10], 40, 150, 2, &GaSettings::default(), &mut rng);
        while !nsga2.is_done() {
            let goals = nsga2.ask().iter().map(|point| zdt1(point));
            nsga2.tell(&goals.map(|[x, y]| vec![Some(x), Some(y), Some(x - most)]).collect::<Vec<_>>(), &mut rng);
        }
        let mut found: Vec<[f64; 2]> = nsga2.ask()[..20].iter().map(|point| zdt1(point)).collect();
        found.sort_by(|left, right| left[0].total_cmp(&right[0]));
        found
    }

    #[test]
    fn the_survivors_spread_along_as_much_of_zdt1s_front_as_the_limit_allows() {
        for most in [1.0, 0.4] {
            let found = survivors(most);
            assert!(found.iter().map(|[x, y]| y - (1.0 - x.sqrt())).sum::<f64>() / 20.0 < 0.01, "{found:?}");
            assert!(found[0][0] < 0.01 && (most - 0.02..=most).contains(&found[19][0]), "{found:?}");
            assert!(found.windows(2).all(|pair| pair[1][0] - pair[0][0] < 0.12 * most), "{found:?}");
        }
    }

    #[test]
    fn a_survivor_of_one_lucky_score_does_not_last() {
        let mut rng = Prng::seed_from_u64(1);
        let mut nsga2 = Nsga2::new(&[1.0], 8, 6, 2, &GaSettings::default(), &mut rng);
        for generation in 0..6 {
            // Lower is better at both goals, and the start is the worst there is.
            let score = |point: &UnitPoint| if generation == 0 && point[0] == 1.0 { -1.0 } else { point[0] };
            let scores: Vec<_> = nsga2.ask().iter().map(|point| vec![Some(score(point)); 2]).collect();
            nsga2.tell(&scores, &mut rng);
            assert!(generation > 0 || nsga2.ask()[0] == [1.0]);
        }
        assert!(!nsga2.ask()[..4].contains(&vec![1.0]));
    }
}

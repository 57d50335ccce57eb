//! The acquisition function: a genome's expected cost under the local models, minimised by stochastic hill climbing.

use genevo::random::{Prng, Rng};

use super::smooth_target::{SmoothGoal, SmoothTarget};
use crate::tuning::genes::{GeneSpace, Genome};
use crate::tuning::score::Goal;
use crate::tuning::stats::LocalModel;

/// Up to this band loss, the bands hold with room to spare, and the pull and the goals decide.
const SAFE_LOSS: f64 = 0.7;
/// The extra weight of band loss beyond `SAFE_LOSS`.
const EXCESS_PENALTY: f64 = 4.0;
/// The weight of a goal's scaled value, relative to band loss below `SAFE_LOSS`.
const GOAL_WEIGHT: f64 = 3.0;
/// Gauss-Hermite quadrature: three points, in standard deviations, and their weights. It is exact for a fourth power.
const NORMAL: [(f64, f64); 3] = [(-1.732_050_8, 1.0 / 6.0), (0.0, 2.0 / 3.0), (1.732_050_8, 1.0 / 6.0)];
/// Steps of the hill climb, for each gene.
const TRIES: usize = 100;

/// The models around one centre, and what is wanted of them.
pub struct Acquisition<'a> {
    pub space: &'a GeneSpace,
    pub targets: &'a [SmoothTarget],
    /// One for each smooth target that has had samples.
    pub models: &'a [Option<LocalModel>],
    pub centre: &'a Genome,
    /// The cost of moving every gene across its whole range from the start.
    pub pull: f64,
    /// The share of the models' standard deviation that counts, from 0 to 1.
    pub caution: f64,
}

impl Acquisition<'_> {
    /// Like the loss, but averaged over the models' uncertainty, so that a move must be worth its risk.
    pub fn cost(&self, genome: &Genome) -> f64 {
        let offset = self.space.offset(self.centre, genome);
        let has_goal = self.targets.iter().any(|target| matches!(target.objective, SmoothGoal::Towards(_)));
        let (mut fourth_powers, mut goals) = (0.0, 0.0);
        for (target, model) in self.targets.iter().zip(self.models) {
            let Some(model) = model else { continue };
            let (scaled, variance) = model.predict(&offset);
            let std_dev = self.caution * variance.sqrt();
            match target.objective {
                SmoothGoal::Inside(band) => {
                    // An exact value needs no room for noise, so a goal may take it almost to its edge.
                    let room = if target.is_exact && has_goal { SAFE_LOSS / 0.95 } else { 1.0 };
                    for (deviations, chance) in NORMAL {
                        let z = room * band.z(target.value(scaled + deviations * std_dev));
                        // Weights settle conflicts. Inside its band a light target counts in full, or the pull or
                        // a goal would push it out.
                        let power = z * z * z * z;
                        fourth_powers += chance * (power.min(1.0) + target.weight * (power - 1.0).max(0.0));
                    }
                }
                SmoothGoal::Towards(Goal::Maximize) => goals += target.weight * (std_dev - scaled),
                SmoothGoal::Towards(Goal::Minimize) => goals += target.weight * (std_dev + scaled),
            }
        }
        let band_loss = fourth_powers.sqrt().sqrt();
        let excess = (band_loss - SAFE_LOSS).max(0.0);
        let pull = self.pull * self.space.distance_from_start(genome);
        if has_goal {
            // The square outgrows any goal, however steep.
            GOAL_WEIGHT * goals + 0.1 * (band_loss + pull) + 5.0 * EXCESS_PENALTY * excess * (1.0 + excess)
        } else {
            band_loss + EXCESS_PENALTY * excess + pull
        }
    }

    /// The genome of least cost that a hill climb finds with no gene further than `reach`, or one step, from the
    /// centre.
    ///
    /// It climbs among allowed genomes, so rounding to steps and keeping the orderings spoil nothing afterwards.
    pub fn best_within(&self, reach: f64, rng: &mut Prng) -> Genome {
        let (centre, start) = (self.space.point(self.centre), self.space.point(self.space.start()));
        let (mut least_cost, mut best) = (self.cost(self.centre), self.centre.clone());
        for _ in 0..TRIES * centre.len() {
            let mut point = self.space.point(&best);
            // Holding several bands at once takes genes that move together.
            for _ in 0..rng.gen_range(1..=3) {
                let gene = rng.gen_range(0..point.len());
                let step = self.space.step(gene);
                let wanted = if rng.gen_bool(0.1) {
                    start[gene]
                } else {
                    let size = (reach / f64::from(1 << rng.gen_range(0..7))).max(1.5 * step);
                    point[gene] + size * rng.gen_range(-1.0..1.0)
                };
                point[gene] = wanted.clamp(centre[gene] - reach.max(step), centre[gene] + reach.max(step));
            }
            let genome = self.space.genome(&point);
            let cost = self.cost(&genome);
            if cost < least_cost {
                (least_cost, best) = (cost, genome);
            }
        }
        best
    }
}

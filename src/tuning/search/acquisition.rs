//! What the local models expect of a genome, and the genome of which they expect most.

use genevo::random::{Prng, Rng};

use super::smooth_target::{Objective, SmoothTarget};
use crate::tuning::genes::{GeneSpace, Genome};
use crate::tuning::score::Goal;
use crate::tuning::stats::LocalModel;

/// Up to this strain the bands hold with room to spare, and the pull and the goals have their say.
const COMFORT: f64 = 0.7;
/// How much more strain costs beyond that.
const DISCOMFORT: f64 = 4.0;
/// How much a goal's level counts, against strain within comfort.
const GOAL: f64 = 3.0;
/// Gauss-Hermite quadrature: three points, in standard deviations, and their weights. It is exact for a fourth power.
const NORMAL: [(f64, f64); 3] = [(-1.732_050_8, 1.0 / 6.0), (0.0, 2.0 / 3.0), (1.732_050_8, 1.0 / 6.0)];
/// Changes tried on the models, for each gene.
const TRIES: usize = 100;

/// The models around one centre, and what is wanted of them.
pub struct Acquisition<'a> {
    pub space: &'a GeneSpace,
    pub gauges: &'a [SmoothTarget],
    /// One for each gauge that has had samples.
    pub models: &'a [Option<LocalModel>],
    pub centre: &'a Genome,
    /// The cost of moving every gene across its whole range from the start.
    pub pull: f64,
    /// How much of the models' doubt counts, from 0 to 1.
    pub caution: f64,
}

impl Acquisition<'_> {
    /// Like the loss, but averaged over what the models are unsure of, so that a move must be worth its risk.
    pub fn cost(&self, genome: &Genome) -> f64 {
        let offset = self.space.offset(self.centre, genome);
        let has_goal = self.gauges.iter().any(|gauge| matches!(gauge.aim, Objective::Towards(_)));
        let (mut fourth_powers, mut goals) = (0.0, 0.0);
        for (gauge, model) in self.gauges.iter().zip(self.models) {
            let Some(model) = model else { continue };
            let (level, variance) = model.predict(&offset);
            let doubt = self.caution * variance.sqrt();
            match gauge.aim {
                Objective::Inside(band) => {
                    // An exact value needs no room for noise, so a goal may take it almost to its edge.
                    let room = if gauge.is_exact && has_goal { COMFORT / 0.95 } else { 1.0 };
                    for (deviations, chance) in NORMAL {
                        let z = room * band.z(gauge.value(level + deviations * doubt));
                        // Weights settle conflicts. Inside its band a light target counts in full, or the pull or
                        // a goal would push it out.
                        let power = z * z * z * z;
                        fourth_powers += chance * (power.min(1.0) + gauge.weight * (power - 1.0).max(0.0));
                    }
                }
                Objective::Towards(Goal::Maximize) => goals += gauge.weight * (doubt - level),
                Objective::Towards(Goal::Minimize) => goals += gauge.weight * (doubt + level),
            }
        }
        let strain = fourth_powers.sqrt().sqrt();
        let excess = (strain - COMFORT).max(0.0);
        let pull = self.pull * self.space.distance_from_start(genome);
        if has_goal {
            // The square outgrows any goal, however steep.
            GOAL * goals + 0.1 * (strain + pull) + 5.0 * DISCOMFORT * excess * (1.0 + excess)
        } else {
            strain + DISCOMFORT * excess + pull
        }
    }

    /// The genome of least cost that a hill climb finds with no gene further than `reach`, or one step, from the centre.
    ///
    /// It climbs among allowed genomes, so rounding to steps and keeping the orderings spoil nothing afterwards.
    pub fn best_within(&self, reach: f64, rng: &mut Prng) -> Genome {
        let (centre, start) = (self.space.point(self.centre), self.space.point(self.space.start()));
        let mut best = (self.cost(self.centre), self.centre.clone());
        for _ in 0..TRIES * centre.len() {
            let mut point = self.space.point(&best.1);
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
            if cost < best.0 {
                best = (cost, genome);
            }
        }
        best.1
    }
}

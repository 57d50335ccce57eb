//! Screening: an optimiser breeds hundreds of genomes on the models' scores, and only the best few are played.

use std::collections::BTreeMap;

use genevo::random::Prng;
use serde::{Deserialize, Serialize};

use crate::tuning::evaluate::EvaluatorError;
use crate::tuning::genes::{GeneSpace, Genome};
use crate::tuning::optimize::Strategy;
use crate::tuning::search::surrogate::Models;

/// What it adds to a score to be no different at all from an earlier answer.
const SAMENESS: f64 = 10.0;

/// Answers that have been found already, from each of which a new one must differ.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Apart {
    pub answers: Vec<Genome>,
    /// The genes in which a difference counts. One that does nothing would make a different answer for free.
    pub genes: Vec<usize>,
}

impl Apart {
    /// The share of its range by which one of those genes must differ.
    pub const LEAST: f64 = 0.3;

    /// How far a genome falls short of that, from 0 to 1.
    pub fn shortfall(&self, space: &GeneSpace, genome: &Genome) -> f64 {
        let from = |answer: &Genome| {
            let offset = space.offset(answer, genome);
            // The slack keeps rounding from holding back a genome that is just far enough.
            1.0 - 1e-9 - self.genes.iter().map(|&gene| offset[gene].abs()).fold(0.0, f64::max) / Self::LEAST
        };
        self.answers.iter().map(from).fold(0.0, f64::max)
    }
}

/// A genome with its score, and the expected loss that is part of that.
#[derive(Debug, Clone)]
pub struct Screened {
    pub genome: Genome,
    pub score: f64,
    pub loss: f64,
}

/// How genomes are scored on the models.
#[derive(Clone, Copy)]
pub struct Screen<'a> {
    pub space: &'a GeneSpace,
    pub models: &'a Models<'a>,
    /// The share of the models' standard deviation that counts against a genome. Below 0, it counts in its favour.
    pub caution: f64,
    /// As for `Forecast::loss`.
    pub hope: f64,
    /// What it adds to a score to move every gene across its whole range from `home`.
    pub pull: f64,
    pub home: &'a Genome,
    pub apart: &'a Apart,
}

impl Screen<'_> {
    /// The genomes, best first. Of those that tie, the earlier comes first.
    pub fn rank(&self, genomes: Vec<Genome>) -> Result<Vec<Screened>, EvaluatorError> {
        Ok(best_first(self.score(genomes)?))
    }

    /// Lets a strategy make about `count` genomes, and returns the different ones, best first.
    pub fn breed(
        &self,
        mut strategy: Box<dyn Strategy>,
        count: usize,
        rng: &mut Prng,
    ) -> Result<Vec<Screened>, EvaluatorError> {
        let (mut scores, mut bred, mut made) = (BTreeMap::new(), Vec::new(), 0);
        while made < count {
            let genomes: Vec<Genome> = strategy.ask().iter().map(|point| self.space.genome(point)).collect();
            let is_new =
                |genome: &&Genome| !scores.contains_key(*genome) && scores.insert((*genome).clone(), 0.0).is_none();
            for screened in self.score(genomes.iter().filter(is_new).cloned().collect())? {
                scores.insert(screened.genome.clone(), screened.score);
                bred.push(screened);
            }
            strategy.tell(&genomes.iter().map(|genome| scores[genome]).collect::<Vec<_>>(), rng);
            made += genomes.len();
        }
        Ok(best_first(bred))
    }

    /// Adds the best `count` of some ranked genomes to `chosen`, passing over those within `gap` of one that is there.
    ///
    /// It adds fewer sooner than take one that is far worse than the best, as it would have to if there are few genes.
    pub fn choose(&self, ranked: &[Screened], count: usize, gap: f64, chosen: &mut Vec<Genome>) {
        let wanted = chosen.len() + count;
        let worst = 1.5 * ranked[0].score + 0.5;
        let ranked = &ranked[..ranked.partition_point(|screened| screened.score <= worst)];
        for gap in [gap, gap / 4.0, 0.0] {
            for Screened { genome, .. } in ranked {
                if chosen.len() < wanted && chosen.iter().all(|other| self.models.distance(genome, other) > gap) {
                    chosen.push(genome.clone());
                }
            }
        }
    }

    /// The point that a mutation may put a gene back to. There is none without a pull.
    pub fn reversion(&self) -> Option<Vec<f64>> {
        (self.pull > 0.0).then(|| self.space.point(self.home))
    }

    fn score(&self, genomes: Vec<Genome>) -> Result<Vec<Screened>, EvaluatorError> {
        let forecasts = self.models.forecast(&genomes)?;
        let losses = forecasts
            .into_iter()
            .map(|forecast| forecast.optimistic((-self.caution).max(0.0)).loss(self.caution.max(0.0), self.hope));
        let screened = |(genome, loss): (Genome, f64)| {
            let loss = loss + SAMENESS * self.apart.shortfall(self.space, &genome);
            Screened { score: loss + self.pull * self.space.distance(self.home, &genome), loss, genome }
        };
        Ok(genomes.into_iter().zip(losses).map(screened).collect())
    }
}

fn best_first(mut screened: Vec<Screened>) -> Vec<Screened> {
    screened.sort_by(|left, right| left.score.total_cmp(&right.score));
    screened
}

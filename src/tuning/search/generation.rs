//! Scoring genomes within one step of a search, and recording what was played.

use genevo::random::Prng;

use super::record::{GenomeRow, Phase};
use crate::tuning::evaluate::{Evaluator, EvaluatorError, ProfileSamples, Schedule, score};
use crate::tuning::experiment::Experiment;
use crate::tuning::genes::{GeneSpace, Genome};
use crate::tuning::score::loss;

/// What every phase of a search works with.
#[derive(Clone, Copy)]
pub struct StepContext<'a> {
    pub experiment: &'a Experiment,
    pub space: &'a GeneSpace,
    pub evaluator: &'a dyn Evaluator,
}

/// One step's scoring. It hands out each episode once, and keeps a row for every genome.
pub struct Generation<'a> {
    pub context: StepContext<'a>,
    pub rng: Prng,
    pub rows: Vec<GenomeRow>,
    /// The number of the first episode that no genome has played.
    pub next_episode: u64,
    pub number: usize,
    pub phase: Phase,
}

impl Generation<'_> {
    /// Scores genomes on the same fresh episodes, so that most of the noise cancels when they are compared.
    pub fn score_together(&mut self, genomes: &[Genome], episodes: u64) -> Result<Vec<ProfileSamples>, EvaluatorError> {
        let pairings = Schedule::charged(self.context.experiment);
        let firsts = vec![self.next_episode; genomes.len()];
        self.next_episode += episodes;
        self.score(genomes, &firsts, &vec![episodes; pairings as usize])
    }

    /// Scores each genome on fresh episodes of its own, so that a model's errors are independent. `episodes` has a
    /// count for each pairing.
    pub fn score_apart(&mut self, genomes: &[Genome], episodes: &[u64]) -> Result<Vec<ProfileSamples>, EvaluatorError> {
        let most = episodes.iter().copied().max().unwrap_or(0);
        let firsts: Vec<u64> = (0..genomes.len() as u64).map(|at| self.next_episode + at * most).collect();
        self.next_episode += genomes.len() as u64 * most;
        self.score(genomes, &firsts, episodes)
    }

    /// The episodes that it has played.
    pub fn played(&self) -> u64 {
        self.rows.iter().map(|row| row.episodes).sum()
    }

    fn score(
        &mut self,
        genomes: &[Genome],
        firsts: &[u64],
        episodes: &[u64],
    ) -> Result<Vec<ProfileSamples>, EvaluatorError> {
        let StepContext { experiment, space, evaluator } = self.context;
        let profiles: Vec<_> = genomes.iter().map(|genome| space.profile(genome)).collect();
        let by_genome = score(experiment, &profiles, firsts, episodes, evaluator)?;
        for (genome, samples) in genomes.iter().zip(&by_genome) {
            let targets = samples.values(experiment);
            self.rows.push(GenomeRow {
                generation: self.number,
                phase: self.phase,
                episodes: episodes.iter().sum(),
                loss: loss(&experiment.targets, &targets),
                genes: space.values(genome),
                targets,
            });
        }
        Ok(by_genome)
    }
}

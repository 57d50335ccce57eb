//! Scoring genomes within one step of a search, and keeping its books.

use genevo::random::{Prng, SeedableRng};

use super::record::{GenomeRow, Phase};
use super::sample_history::SampleHistory;
use super::smooth_target::SmoothTarget;
use crate::tuning::evaluate::{Evaluator, EvaluatorError, Purpose, Resampled, Schedule, TargetEstimates, score};
use crate::tuning::experiment::Experiment;
use crate::tuning::genes::{GeneSpace, Genome};
use crate::tuning::score::loss;
use crate::tuning::stats::{Jackknife, mix};

/// One step's scoring. It hands out each episode once, and keeps a row for every genome.
pub struct Generation<'a> {
    pub experiment: &'a Experiment,
    pub space: &'a GeneSpace,
    pub rng: Prng,
    pub rows: Vec<GenomeRow>,
    /// The number of the first episode that no genome has played.
    pub next_episode: u64,
    /// What earlier steps measured, and what this one has.
    pub evidence: SampleHistory,
    evaluator: &'a dyn Evaluator,
    schedule: Schedule,
    number: usize,
    phase: Phase,
}

/// A genome's result on some episodes.
pub struct ScoredGenome {
    pub card: TargetEstimates,
    pub loss: f64,
}

/// The random choices of one generation. They follow from its number, so a saved search needs no generator's state.
pub fn random_for(experiment: &Experiment, generation: usize) -> Prng {
    Prng::seed_from_u64(mix(experiment.tuning.seed, generation as u64))
}

impl<'a> Generation<'a> {
    pub fn new(
        experiment: &'a Experiment,
        space: &'a GeneSpace,
        evaluator: &'a dyn Evaluator,
        (number, phase): (usize, Phase),
        next_episode: u64,
    ) -> Self {
        let (schedule, rng) = (Schedule::new(experiment, Purpose::Tuning), random_for(experiment, number));
        Self {
            experiment,
            space,
            rng,
            rows: Vec::new(),
            next_episode,
            evidence: SampleHistory::default(),
            evaluator,
            schedule,
            number,
            phase,
        }
    }

    /// Whether a real game plays its episodes.
    pub fn is_in_game(&self) -> bool {
        self.evaluator.game().is_some()
    }

    /// The same step in the evaluator's stand-in, if it has one. What is played there stays off these books.
    pub fn in_stand_in(&self) -> Option<Self> {
        let stand_in = self.evaluator.stand_in()?;
        Some(Self::new(self.experiment, self.space, stand_in, (self.number, self.phase), 0))
    }

    /// Scores genomes on the same fresh episodes, so that luck treats them alike.
    pub fn score(&mut self, genomes: &[Genome], episodes: u64) -> Result<Vec<ScoredGenome>, EvaluatorError> {
        self.score_in_groups(genomes, genomes.len(), episodes)
    }

    /// Scores genomes in groups of `size`, each group on fresh episodes of its own.
    pub fn score_in_groups(
        &mut self,
        genomes: &[Genome],
        size: usize,
        episodes: u64,
    ) -> Result<Vec<ScoredGenome>, EvaluatorError> {
        let mut trials = Vec::new();
        for group in genomes.chunks(size) {
            let shared = self.next_episode..self.next_episode + episodes;
            self.next_episode = shared.end;
            trials.extend(group.iter().map(|genome| (self.space.profile(genome), shared.clone())));
        }
        let cards = score(self.experiment, &self.schedule, trials, self.evaluator)?;
        let gauges = SmoothTarget::all(self.experiment);
        let read =
            |(genome, card): (&Genome, _)| (genome.clone(), gauges.iter().map(|gauge| gauge.read(card)).collect());
        self.evidence.add(genomes.iter().zip(&cards).map(read).collect(), size == genomes.len());
        Ok(genomes.iter().zip(cards).map(|(genome, card)| self.record(genome, card, episodes)).collect())
    }

    /// Like [`score`](Self::score), but gives losses whose differences have intervals. `episodes` must suit
    /// [`Resampled::play`].
    pub fn compare(&mut self, genomes: &[Genome], episodes: u64) -> Result<Vec<Jackknife>, EvaluatorError> {
        let shared = self.next_episode..self.next_episode + episodes;
        self.next_episode = shared.end;
        let profiles: Vec<_> = genomes.iter().map(|genome| self.space.profile(genome)).collect();
        let played = Resampled::play(self.experiment, &self.schedule, &profiles, shared, self.evaluator)?;
        let mut losses = Vec::new();
        for (genome, played) in genomes.iter().zip(played) {
            let of = |card: &TargetEstimates| vec![Some(loss(&self.experiment.targets, &self.values(card)))];
            losses.extend(played.jackknives(of).into_iter().flatten());
            self.record(genome, played.whole, episodes);
        }
        Ok(losses)
    }

    fn values(&self, card: &TargetEstimates) -> Vec<Option<f64>> {
        card.estimates(self.experiment).iter().map(|estimate| estimate.value).collect()
    }

    fn record(&mut self, genome: &Genome, card: TargetEstimates, episodes: u64) -> ScoredGenome {
        let targets = self.values(&card);
        let loss = loss(&self.experiment.targets, &targets);
        self.rows.push(GenomeRow {
            generation: self.number,
            phase: self.phase,
            episodes: episodes * self.schedule.charged(self.experiment),
            loss,
            genes: self.space.values(genome),
            targets,
        });
        ScoredGenome { card, loss }
    }
}

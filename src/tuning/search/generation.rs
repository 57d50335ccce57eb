//! Scoring genomes within one step of a search, with common random numbers, and recording what was played.

use genevo::random::{Prng, SeedableRng};

use super::record::{GenomeRow, Phase};
use super::sample_history::SampleHistory;
use super::smooth_target::SmoothTarget;
use crate::tuning::evaluate::{Evaluator, EvaluatorError, ProfileSamples, Purpose, Resampled, Schedule, score};
use crate::tuning::experiment::Experiment;
use crate::tuning::genes::{GeneSpace, Genome};
use crate::tuning::score::loss;
use crate::tuning::stats::{Jackknife, mix};

/// What every phase of a search works with.
#[derive(Clone, Copy)]
pub struct StepContext<'a> {
    pub experiment: &'a Experiment,
    pub space: &'a GeneSpace,
    pub evaluator: &'a dyn Evaluator,
}

/// One step's scoring. It hands out each episode once, and keeps a row for every genome.
pub struct Generation<'a> {
    pub experiment: &'a Experiment,
    pub space: &'a GeneSpace,
    pub rng: Prng,
    pub rows: Vec<GenomeRow>,
    /// The number of the first episode that no genome has played.
    pub next_episode: u64,
    /// What earlier steps measured, and what this one has.
    pub sample_history: SampleHistory,
    evaluator: &'a dyn Evaluator,
    schedule: Schedule,
    number: usize,
    phase: Phase,
}

/// A genome's result on some episodes.
pub struct ScoredGenome {
    pub samples: ProfileSamples,
    pub loss: f64,
}

/// The random choices of one generation. They follow from its number, so a saved search needs no generator's state.
pub fn random_for(experiment: &Experiment, generation: usize) -> Prng {
    Prng::seed_from_u64(mix(experiment.tuning.seed, generation as u64))
}

impl<'a> Generation<'a> {
    pub fn new(context: StepContext<'a>, number: usize, phase: Phase, next_episode: u64) -> Self {
        let StepContext { experiment, space, evaluator } = context;
        let (schedule, rng) = (Schedule::new(experiment, Purpose::Tuning), random_for(experiment, number));
        let (rows, sample_history) = (Vec::new(), SampleHistory::default());
        Self { experiment, space, rng, rows, next_episode, sample_history, evaluator, schedule, number, phase }
    }

    /// Whether a real game plays its episodes.
    pub fn is_in_game(&self) -> bool {
        self.evaluator.game().is_some()
    }

    /// The same step in the evaluator's stand-in, if it has one. What is played there is not recorded in this step.
    pub fn in_stand_in(&self) -> Option<Self> {
        let context =
            StepContext { experiment: self.experiment, space: self.space, evaluator: self.evaluator.stand_in()? };
        Some(Self::new(context, self.number, self.phase, 0))
    }

    /// Scores genomes on the same fresh episodes, so that most of the noise cancels when they are compared.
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
        let by_profile = score(self.experiment, &self.schedule, trials, self.evaluator)?;
        let targets = SmoothTarget::all(self.experiment);
        let read = |(genome, samples): (&Genome, _)| {
            (genome.clone(), targets.iter().map(|target| target.read(samples)).collect())
        };
        self.sample_history.add(genomes.iter().zip(&by_profile).map(read).collect(), size == genomes.len());
        Ok(genomes.iter().zip(by_profile).map(|(genome, samples)| self.record(genome, samples, episodes)).collect())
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
            let of =
                |samples: &ProfileSamples| vec![Some(loss(&self.experiment.targets, &samples.values(self.experiment)))];
            losses.extend(played.jackknives(of).into_iter().flatten());
            self.record(genome, played.whole, episodes);
        }
        Ok(losses)
    }

    fn record(&mut self, genome: &Genome, samples: ProfileSamples, episodes: u64) -> ScoredGenome {
        let targets = samples.values(self.experiment);
        let loss = loss(&self.experiment.targets, &targets);
        self.rows.push(GenomeRow {
            generation: self.number,
            phase: self.phase,
            episodes: episodes * self.schedule.charged(self.experiment),
            loss,
            genes: self.space.values(genome),
            targets,
        });
        ScoredGenome { samples, loss }
    }
}

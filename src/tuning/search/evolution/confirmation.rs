//! Playing one genome on fresh episodes until they show whether every band holds. A model's word is not enough to stop on.

use std::slice;

use serde::{Deserialize, Serialize};

use crate::tuning::evaluate::{EvaluatorError, ProfileSamples, Purpose, Schedule};
use crate::tuning::experiment::Experiment;
use crate::tuning::genes::Genome;
use crate::tuning::score::{Verdict, all_inside, loss};
use crate::tuning::search::generation::Generation;
use crate::tuning::stats::Confidence;

/// The episodes that each undecided target gets before the next look, and the most looks. Together they are
/// about a full validation.
const BATCH: u64 = 400;
const LOOKS: u32 = 10;
/// A target is decided once an interval with this small a chance of missing the truth lies inside its band.
const RISK: f64 = 0.001;
/// From this look on, the usual interval will do. Before it, too many near an edge would pass by luck.
const ENOUGH_LOOKS: u32 = 5;

/// A confirmation between two looks.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Confirmation {
    pub genome: Genome,
    /// What it has given since it was chosen. Its earlier episodes had a part in that choice, so they do not count.
    samples: Option<ProfileSamples>,
    looks: u32,
}

impl Confirmation {
    pub fn new(genome: Genome) -> Self {
        Self { genome, samples: None, looks: 0 }
    }

    /// The episodes in all of any confirmation's first look.
    pub fn first_look(experiment: &Experiment) -> u64 {
        batch(experiment, &undecided(experiment)).iter().sum()
    }

    /// The episodes of each pairing for the next look.
    pub fn episodes(&self, experiment: &Experiment) -> Vec<u64> {
        batch(experiment, &self.verdicts(experiment, Confidence::with_risk(RISK)))
    }

    /// Plays the next batch, and returns what that gave.
    pub fn look(&mut self, generation: &mut Generation) -> Result<Vec<ProfileSamples>, EvaluatorError> {
        let experiment = generation.context.experiment;
        let episodes = self.episodes(experiment);
        let batch = generation.score_apart(slice::from_ref(&self.genome), &episodes)?;
        let samples = self.samples.insert(batch[0].merged(self.samples.as_ref()));
        // One batch may leave targets out, so the row shows all the batches so far.
        let row = &mut generation.rows[0];
        row.targets = samples.values(experiment);
        row.loss = loss(&experiment.targets, &row.targets);
        self.looks += 1;
        Ok(batch)
    }

    /// Whether every target's interval lies inside its band.
    pub fn holds(&self, experiment: &Experiment) -> bool {
        let confidence = if self.looks < ENOUGH_LOOKS { Confidence::with_risk(RISK) } else { Confidence::USUAL };
        self.verdicts(experiment, confidence).iter().all(|&verdict| verdict == Verdict::Met)
    }

    /// Whether every target's value so far lies inside its band, however wide its interval.
    pub fn is_inside(&self, experiment: &Experiment) -> bool {
        self.samples.as_ref().is_some_and(|samples| all_inside(&experiment.targets, &samples.values(experiment)))
    }

    /// Whether it is of no use to look again.
    pub fn is_over(&self, experiment: &Experiment) -> bool {
        self.looks == LOOKS || self.verdicts(experiment, Confidence::USUAL).contains(&Verdict::Missed)
    }

    fn verdicts(&self, experiment: &Experiment, confidence: Confidence) -> Vec<Verdict> {
        self.samples.as_ref().map_or_else(|| undecided(experiment), |samples| samples.verdicts(experiment, confidence))
    }
}

fn undecided(experiment: &Experiment) -> Vec<Verdict> {
    vec![Verdict::Unclear; experiment.targets.len()]
}

/// The episodes of each pairing for one look. Only the pairings of targets that are not yet met play, if there are any.
fn batch(experiment: &Experiment, verdicts: &[Verdict]) -> Vec<u64> {
    let (schedule, pairings) = (Schedule::new(experiment, Purpose::Tuning), Schedule::charged(experiment) as usize);
    if experiment.asks_for_solving() {
        return vec![BATCH; pairings];
    }
    let (mut episodes, is_all_met) = (vec![0; pairings], verdicts.iter().all(|&verdict| verdict == Verdict::Met));
    for (target, _) in experiment.targets.iter().zip(verdicts).filter(|&(_, &it)| is_all_met || it != Verdict::Met) {
        let counted = schedule.counted(experiment, target);
        counted.iter().for_each(|&at| episodes[at] = BATCH.div_ceil(counted.len() as u64).max(episodes[at]));
    }
    episodes
}

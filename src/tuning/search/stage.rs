//! What the stages of a search have in common.

use genevo::random::{Prng, SeedableRng};
use serde::{Deserialize, Serialize};

use super::generation::{Generation, StepContext};
use super::placement::PatrolResult;
use super::record::{GenomeRow, HistoryRow, Phase, RunResult};
use super::surrogate::LearnedModels;
use crate::tuning::evaluate::EvaluatorError;
use crate::tuning::genes::Genome;
use crate::tuning::stats::mix;

/// One part of a search, which takes short steps and can be saved between any two.
pub trait Stage {
    /// What its next step will do.
    fn phase(&self) -> Phase;

    /// Takes a step, and says whether that was its last.
    fn advance(&mut self, step: &mut Step) -> Result<bool, EvaluatorError>;
}

/// What the stages so far have played and found.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SearchLog {
    /// What the next step will do.
    pub phase: Phase,
    /// The number of the first tuning episode that no genome has played.
    pub next_episode: u64,
    /// The episodes played in validation, and those played to restore genes and to analyse the result.
    pub validated: u64,
    pub analysed: u64,
    pub history: Vec<HistoryRow>,
    /// Once they are chosen, every later stage plays with these.
    pub patrols: Option<PatrolResult>,
    /// The models of an earlier run that this one goes on from, and then its own once the loop has stopped.
    pub learned: Option<LearnedModels>,
    /// The tuned genome, once it is chosen.
    pub best: Option<Genome>,
    /// Once that is validated. Later stages add to it.
    pub result: Option<Box<RunResult>>,
}

impl SearchLog {
    pub fn new(phase: Phase) -> Self {
        let (history, patrols, learned, best, result) = Default::default();
        Self { phase, next_episode: 0, validated: 0, analysed: 0, history, patrols, learned, best, result }
    }

    /// The episodes that count against the budget.
    pub fn spent(&self) -> u64 {
        self.history.last().map_or(0, |row| row.episodes)
    }

    pub fn played(&self) -> u64 {
        self.spent() + self.validated + self.analysed
    }

    /// The tuned genome and its result, for the stages after validation.
    pub fn validated_best(&mut self) -> (&Genome, &mut RunResult) {
        self.best.as_ref().zip(self.result.as_deref_mut()).expect("validation comes before this stage")
    }
}

/// One step of a stage.
pub struct Step<'a> {
    pub context: StepContext<'a>,
    pub log: SearchLog,
    /// The genomes that it has scored, for `genomes.csv`.
    pub rows: Vec<GenomeRow>,
}

impl<'a> Step<'a> {
    /// Its random choices follow from how far the search has got, so a saved search needs no generator's state.
    pub fn generation(&self, phase: Phase) -> Generation<'a> {
        let SearchLog { next_episode, ref history, .. } = self.log;
        let rng =
            Prng::seed_from_u64(mix(mix(self.context.experiment.tuning.seed, history.len() as u64), next_episode));
        Generation { context: self.context, rng, rows: Vec::new(), next_episode, number: history.len() + 1, phase }
    }

    /// Adds a generation to the history, with the genome that led at its end.
    pub fn record(&mut self, generation: Generation, leader: &Genome) {
        let spent = self.log.spent() + generation.played();
        self.log.history.push(HistoryRow::new(&generation.rows, spent, self.context.space.values(leader)));
        (self.log.next_episode, self.rows) = (generation.next_episode, generation.rows);
    }
}

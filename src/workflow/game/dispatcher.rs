//! Getting outcomes: from the journal where it has them, and otherwise from the workers.

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::rc::Rc;

use super::journal::{EpisodeKey, Journal};
use super::options::GameEvent;
use super::pool::{Pool, PoolOwner};
use super::slot::{RequestSetup, WorkRequest};
use crate::workflow::error::WorkflowError;
use crate::world::Outcome;

/// The most seeds in a request. Fewer are sent where that keeps every worker busy to the end of a batch.
const MOST_SEEDS: usize = 32;

/// An episode as a game is asked for it.
#[derive(Debug, Clone)]
pub struct GameEpisode {
    pub setup: Rc<RequestSetup>,
    pub seed: u32,
}

impl GameEpisode {
    pub fn key(&self) -> EpisodeKey {
        (self.setup.digest, self.seed)
    }
}

pub struct Dispatcher<'a> {
    pub pool: Pool,
    pub log: DispatchLog<'a>,
}

/// What the pool reports to.
pub struct DispatchLog<'a> {
    pub journal: Journal,
    /// The finished episodes, of those that count as progress.
    episodes: u64,
    is_counting: bool,
    watcher: Box<dyn FnMut(GameEvent) -> ControlFlow<()> + 'a>,
}

impl<'a> Dispatcher<'a> {
    /// Waits until the pool's first worker is ready.
    pub fn start(
        mut pool: Pool,
        watcher: impl FnMut(GameEvent) -> ControlFlow<()> + 'a,
    ) -> Result<Self, WorkflowError> {
        let mut log =
            DispatchLog { journal: Journal::default(), episodes: 0, is_counting: false, watcher: Box::new(watcher) };
        pool.play(Vec::new(), &mut log)?;
        Ok(Self { pool, log })
    }

    /// From now on, episodes count as progress.
    pub fn begin_counting(&mut self) {
        self.log.is_counting = true;
    }

    /// An outcome for each episode, in order. Only those that the journal lacks are played.
    pub fn play(&mut self, episodes: &[GameEpisode]) -> Result<Vec<Outcome>, WorkflowError> {
        let Self { pool, log } = self;
        let most_seeds = episodes.len().div_ceil(4 * pool.size()).clamp(1, MOST_SEEDS);
        let (mut wanted, mut requests) = (BTreeSet::new(), Vec::new());
        for group in episodes.chunk_by(|a, b| a.setup.digest == b.setup.digest) {
            let is_wanted = |key: &EpisodeKey| log.journal.get(*key).is_none() && wanted.insert(*key);
            let seeds: Vec<u32> = group.iter().map(GameEpisode::key).filter(is_wanted).map(|(_, seed)| seed).collect();
            let request = |seeds: &[u32]| WorkRequest { setup: Rc::clone(&group[0].setup), seeds: seeds.into() };
            requests.extend(seeds.chunks(most_seeds).map(request));
        }
        log.count(episodes.len() - wanted.len());
        pool.play(requests, log)?;
        Ok(episodes.iter().filter_map(|episode| log.journal.get(episode.key()).cloned()).collect())
    }

    /// Has the workers play every episode, and neither reads the journal nor adds to it.
    pub fn play_again(&mut self, episodes: &[GameEpisode]) -> Result<Vec<Outcome>, WorkflowError> {
        let journal = std::mem::take(&mut self.log.journal);
        let outcomes = self.play(episodes);
        self.log.journal = journal;
        outcomes
    }

    /// Passes on news that needs no answer. A watcher that wants to stop says so again when it is next asked.
    pub fn notify(&mut self, event: GameEvent) {
        let _ = (self.log.watcher)(event);
    }
}

impl DispatchLog<'_> {
    fn count(&mut self, episodes: usize) {
        self.episodes += if self.is_counting { episodes as u64 } else { 0 };
    }
}

impl PoolOwner for DispatchLog<'_> {
    fn finished(&mut self, setup: &RequestSetup, seed: u32, outcome: Outcome) -> Result<(), WorkflowError> {
        self.count(1);
        Ok(self.journal.set((setup.digest, seed), Some(outcome))?)
    }

    fn retract(&mut self, setup: &RequestSetup, seed: u32) -> Result<(), WorkflowError> {
        Ok(self.journal.set((setup.digest, seed), None)?)
    }

    fn watch(&mut self, failure: Option<GameEvent>) -> ControlFlow<()> {
        (self.watcher)(failure.unwrap_or(GameEvent::Working { episodes: self.episodes }))
    }
}

//! A real game as the search's evaluator.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::fmt;
use std::ops::ControlFlow;
use std::path::Path;
use std::rc::Rc;

use sha2::{Digest, Sha256};

use super::journal::{Journal, Key};
use super::options::{GameEvent, GameOptions};
use super::pool::{Client, Pool};
use super::protocol;
use super::seat::{Request, Scene};
use crate::brain::{Profile, Sighting};
use crate::input::Diagnostic;
use crate::tuning::{Evaluator, EvaluatorError, Experiment, Job, Simulator};
use crate::workflow::error::WorkflowError;
use crate::world::{Intruder, Outcome};

/// The most seeds in a request. Fewer are sent where that keeps every worker busy to the end of a batch.
const MOST_SEEDS: usize = 32;

/// The user's own game, playing an experiment's episodes in worker processes. Dropping it ends them all.
///
/// Coverage, notice times and solvable rates need no episode, and come from the simulator.
pub struct Game<'a> {
    experiment: &'a Experiment,
    intruders: Vec<Intruder>,
    name: String,
    simulator: Simulator,
    pool: RefCell<Pool>,
    books: RefCell<Books<'a>>,
}

/// What the pool reports to.
struct Books<'a> {
    journal: Journal,
    episodes: u64,
    watch: Box<dyn FnMut(GameEvent) -> ControlFlow<()> + 'a>,
    /// Why the last batch had no answer.
    stopped: Option<WorkflowError>,
}

impl<'a> Game<'a> {
    /// Starts the first worker and waits until it is ready, so that a bad command is found before any work.
    ///
    /// `watch` hears of all that happens from then on, and can stop it.
    pub fn start(
        experiment: &'a Experiment,
        options: GameOptions,
        watch: impl FnMut(GameEvent) -> ControlFlow<()> + 'a,
    ) -> Result<Self, WorkflowError> {
        if let Some(metric) = experiment.custom_metrics().first() {
            let message = format!("a game cannot measure `{metric}`, since a custom metric watches the simulator");
            return Err(Diagnostic::new(message).help("remove the targets on it, or leave out `--evaluator`").into());
        }
        let mut books = Books { journal: Journal::default(), episodes: 0, watch: Box::new(watch), stopped: None };
        let mut pool = Pool::new(experiment, options);
        pool.play(Vec::new(), &mut books)?;
        let (name, simulator) = (pool.game.clone().unwrap_or_default(), Simulator::new(experiment));
        let intruders = experiment.intruders.clone();
        Ok(Self { experiment, intruders, name, simulator, pool: RefCell::new(pool), books: RefCell::new(books) })
    }

    /// What the game calls itself.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Plays the intruders of `experiment` from now on, which must otherwise be the one that it was started with.
    pub(in crate::workflow) fn take_intruders(&mut self, experiment: &Experiment) {
        if self.intruders != experiment.intruders {
            (self.intruders, self.simulator) = (experiment.intruders.clone(), Simulator::new(experiment));
        }
    }

    /// Keeps every outcome in a file from now on, and takes those that it holds as played.
    pub(in crate::workflow) fn keep_journal(&self, path: &Path) -> Result<(), WorkflowError> {
        self.books.borrow_mut().journal = Journal::open(path)?;
        Ok(())
    }

    /// The whole reason for an error that passed through the search as text.
    pub(in crate::workflow) fn explain(&self, error: WorkflowError) -> WorkflowError {
        self.books.borrow_mut().stopped.take().unwrap_or(error)
    }

    fn scene(&self, profiles: &[Profile], job: &Job) -> Scene {
        let level = self.experiment.all_levels().nth(job.level).expect("a job names one of the experiment's levels");
        let keys = protocol::scene(&profiles[job.profile], &level.name, &self.intruders[job.intruder]);
        let digest = Sha256::digest(keys.to_string())[..8].iter().fold(0, |sum, &byte| sum << 8 | u64::from(byte));
        Scene { keys, digest, guards: level.guards.len() }
    }
}

impl Evaluator for Game<'_> {
    fn play(&self, profiles: &[Profile], jobs: &[Job]) -> Result<Vec<Outcome>, EvaluatorError> {
        let (pool, books) = (&mut *self.pool.borrow_mut(), &mut *self.books.borrow_mut());
        let most_seeds = jobs.len().div_ceil(4 * pool.size()).clamp(1, MOST_SEEDS);
        let (mut keys, mut wanted, mut requests) = (Vec::<Key>::new(), BTreeSet::new(), Vec::new());
        for group in jobs.chunk_by(|a, b| (a.profile, a.level, a.intruder) == (b.profile, b.level, b.intruder)) {
            let scene = Rc::new(self.scene(profiles, &group[0]));
            let mut seeds: Vec<u32> = group.iter().map(protocol::seed).collect();
            keys.extend(seeds.iter().map(|&seed| (scene.digest, seed)));
            seeds.retain(|&seed| {
                books.journal.get((scene.digest, seed)).is_none() && wanted.insert((scene.digest, seed))
            });
            requests.extend(
                seeds.chunks(most_seeds).map(|seeds| Request { scene: Rc::clone(&scene), seeds: seeds.into() }),
            );
        }
        books.episodes += (keys.len() - wanted.len()) as u64;
        if let Err(error) = pool.play(requests, books) {
            return Err(EvaluatorError::new(books.stopped.insert(error).to_string()));
        }
        Ok(keys.into_iter().filter_map(|key| books.journal.get(key).cloned()).collect())
    }

    fn coverage(&self, profiles: &[Profile], level: usize) -> Result<Vec<f64>, EvaluatorError> {
        self.simulator.coverage(profiles, level)
    }

    fn notice_time(&self, profiles: &[Profile], at: Sighting) -> Result<Vec<f64>, EvaluatorError> {
        self.simulator.notice_time(profiles, at)
    }

    fn simulator(&self) -> Option<&Simulator> {
        Some(&self.simulator)
    }

    fn game(&self) -> Option<&str> {
        Some(&self.name)
    }

    fn stand_in(&self) -> Option<&dyn Evaluator> {
        Some(&self.simulator)
    }
}

impl fmt::Debug for Game<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Game").field("name", &self.name).finish_non_exhaustive()
    }
}

impl Client for Books<'_> {
    fn finished(&mut self, scene: &Scene, seed: u32, outcome: Outcome) -> Result<(), WorkflowError> {
        self.episodes += 1;
        Ok(self.journal.add((scene.digest, seed), outcome)?)
    }

    fn watch(&mut self, failure: Option<GameEvent>) -> ControlFlow<()> {
        (self.watch)(failure.unwrap_or(GameEvent::Working { episodes: self.episodes }))
    }
}

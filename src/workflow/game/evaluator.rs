//! A real game as the search's evaluator.

use std::cell::{Cell, RefCell};
use std::ops::ControlFlow;
use std::path::Path;
use std::rc::Rc;
use std::{fs, slice};

use serde_json::json;

use super::audit::{Audit, Pair};
use super::dispatcher::{Dispatcher, GameEpisode};
use super::journal::Journal;
use super::options::{GameEvent, GameOptions};
use super::pool::Pool;
use super::protocol;
use super::slot::RequestSetup;
use crate::brain::{Profile, Sighting};
use crate::input::Diagnostic;
use crate::text::sha256;
use crate::tuning::{Evaluator, EvaluatorError, Experiment, Job, Simulator};
use crate::workflow::error::WorkflowError;
use crate::world::{Intruder, Level, Outcome};

/// The user's own game, playing an experiment's episodes in worker processes. Dropping it ends them all.
///
/// Coverage, notice times and solvable rates need no episode, and come from the simulator. Before its first batch, it
/// plays a sample to check that the game's outcomes follow their seeds.
pub struct Game<'a> {
    experiment: &'a Experiment,
    intruders: Vec<Intruder>,
    name: String,
    simulator: Simulator,
    options: GameOptions,
    dispatcher: RefCell<Dispatcher<'a>>,
    /// Whether its journal is a run's.
    is_run: Cell<bool>,
    is_audited: Cell<bool>,
    /// Why the last batch had no answer.
    stopped: RefCell<Option<WorkflowError>>,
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
        let dispatcher = Dispatcher::start(Pool::new(experiment, options.clone()), watch)?;
        Ok(Self {
            experiment,
            intruders: experiment.intruders.clone(),
            name: dispatcher.pool.game.clone().unwrap_or_default(),
            simulator: Simulator::new(experiment),
            options,
            dispatcher: RefCell::new(dispatcher),
            is_run: Cell::new(false),
            is_audited: Cell::new(false),
            stopped: RefCell::new(None),
        })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// Plays the intruders of `experiment` from now on, which must otherwise be the one that it was started with.
    pub(in crate::workflow) fn take_intruders(&mut self, experiment: &Experiment) {
        if self.intruders != experiment.intruders {
            (self.intruders, self.simulator) = (experiment.intruders.clone(), Simulator::new(experiment));
        }
    }

    /// Keeps every outcome in a run's file from now on, and takes those that it holds as played.
    pub(in crate::workflow) fn keep_journal(&self, path: &Path) -> Result<(), WorkflowError> {
        self.dispatcher.borrow_mut().log.journal = Journal::open(path)?;
        self.is_run.set(true);
        Ok(())
    }

    /// Does `work` on the experiment's own profile with a journal in `folder`, which stays only if the work fails.
    pub(in crate::workflow) fn with_journal_in<T>(
        &self,
        folder: &Path,
        work: impl FnOnce() -> Result<T, WorkflowError>,
    ) -> Result<T, WorkflowError> {
        let is_new_folder = !folder.exists();
        let setups: Vec<u64> = self.pairs().iter().map(|pair| pair.setup.digest).collect();
        let (hello, seed) = (protocol::hello(self.experiment), self.experiment.tuning.seed);
        let job = digest(&json!([self.name, self.options.command, hello, seed, setups]));
        match Journal::open_unshared(folder, &format!("unfinished-eval-{job:016x}")) {
            Ok(journal) => self.dispatcher.borrow_mut().log.journal = journal,
            Err(error) => self.dispatcher.borrow_mut().notify(GameEvent::Unsaved { reason: &error.to_string() }),
        }
        let result = work();
        let dispatcher = &mut *self.dispatcher.borrow_mut();
        let journal = std::mem::take(&mut dispatcher.log.journal);
        match journal.path() {
            Some(path) if result.is_err() && journal.count() > 0 => {
                dispatcher.notify(GameEvent::Saved { episodes: journal.count(), path });
            }
            // A journal that stays is checked before it is used, and a folder that holds other files stays.
            Some(path) => drop((fs::remove_file(path), is_new_folder.then(|| fs::remove_dir(folder)))),
            None => {}
        }
        result
    }

    /// The whole reason for an error that passed through the search as text.
    pub(in crate::workflow) fn explain(&self, error: WorkflowError) -> WorkflowError {
        self.stopped.take().unwrap_or(error)
    }

    /// `placed` knows where the job's guards are.
    fn setup(&self, placed: &Simulator, profiles: &[Profile], job: &Job) -> Rc<RequestSetup> {
        let level = placed.level_of(job.profile, job.level).level();
        let mut keys = protocol::setup_keys(&profiles[job.profile], level, &self.intruders[job.intruder]);
        if level.guards != self.simulator.levels()[job.level].level().guards {
            keys["guards"] = json!(level.guards);
        }
        Rc::new(RequestSetup { digest: digest(&keys), keys, guards: level.guards.len() })
    }

    fn pairs(&self) -> Vec<Pair> {
        let jobs = (0..self.experiment.all_levels().count()).flat_map(|level| {
            (0..self.intruders.len()).map(move |intruder| Job { profile: 0, level, intruder, seed: 0 })
        });
        jobs.map(|job| Pair {
            setup: self.setup(&self.simulator, slice::from_ref(&self.experiment.profile), &job),
            job,
        })
        .collect()
    }

    fn play_on(&self, placed: &Simulator, profiles: &[Profile], jobs: &[Job]) -> Result<Vec<Outcome>, EvaluatorError> {
        let as_text = |error| EvaluatorError::new(self.stopped.borrow_mut().insert(error).to_string());
        self.outcomes(placed, profiles, jobs).map_err(as_text)
    }

    fn outcomes(&self, placed: &Simulator, profiles: &[Profile], jobs: &[Job]) -> Result<Vec<Outcome>, WorkflowError> {
        let dispatcher = &mut *self.dispatcher.borrow_mut();
        if !self.is_audited.get() && !jobs.is_empty() {
            let (experiment, simulator, randomness) = (self.experiment, &self.simulator, self.options.randomness);
            let audit = Audit { experiment, simulator, pairs: self.pairs(), randomness, is_run: self.is_run.get() };
            audit.run(dispatcher, jobs.len())?;
            self.is_audited.set(true);
            dispatcher.begin_counting();
        }
        let groups = jobs.chunk_by(|a, b| (a.profile, a.level, a.intruder) == (b.profile, b.level, b.intruder));
        let episodes = groups.flat_map(|group| {
            let setup = self.setup(placed, profiles, &group[0]);
            group.iter().map(move |job| GameEpisode { setup: Rc::clone(&setup), seed: protocol::seed(job) })
        });
        dispatcher.play(&episodes.collect::<Vec<_>>())
    }
}

impl Evaluator for Game<'_> {
    fn play(&self, profiles: &[Profile], jobs: &[Job]) -> Result<Vec<Outcome>, EvaluatorError> {
        self.play_on(&self.simulator, profiles, jobs)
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

    fn placed(&self, levels: &[Vec<Level>]) -> Option<Box<dyn Evaluator + '_>> {
        Some(Box::new(PlacedGame { game: self, simulator: self.simulator.with_placements(levels) }))
    }

    fn game(&self) -> Option<&str> {
        Some(&self.name)
    }

    fn stand_in(&self) -> Option<&dyn Evaluator> {
        Some(&self.simulator)
    }
}

/// The game, playing with its guards placed otherwise.
struct PlacedGame<'a, 'game> {
    game: &'a Game<'game>,
    /// It knows where the guards of each profile are.
    simulator: Simulator,
}

impl Evaluator for PlacedGame<'_, '_> {
    fn play(&self, profiles: &[Profile], jobs: &[Job]) -> Result<Vec<Outcome>, EvaluatorError> {
        self.game.play_on(&self.simulator, profiles, jobs)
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
        self.game.game()
    }

    fn stand_in(&self) -> Option<&dyn Evaluator> {
        Some(&self.simulator)
    }
}

fn digest(value: &serde_json::Value) -> u64 {
    u64::from_str_radix(&sha256(value.to_string())[..16], 16).expect("a digest is hexadecimal")
}

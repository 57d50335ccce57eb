//! Sharing episodes among workers, and replacing those that fail.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use super::options::{GameEvent, GameOptions, Randomness};
use super::process::is_unrunnable;
use super::protocol::{self, Reply};
use super::slot::{Answer, RequestSetup, WorkRequest, WorkerSlot};
use super::worker::{Worker, WorkerMessage};
use crate::input::Diagnostic;
use crate::tuning::Experiment;
use crate::workflow::error::WorkflowError;
use crate::world::{Outcome, Sim};

/// The longest wait between two looks at the workers and the watcher.
const TICK: Duration = Duration::from_millis(20);
/// How long workers get to exit by themselves when the work is done.
const EXIT_GRACE: Duration = Duration::from_secs(2);
/// The most messages that wait to be read.
const BACKLOG: usize = 1024;

/// Whoever the pool works for.
pub trait PoolOwner {
    fn finished(&mut self, setup: &RequestSetup, seed: u32, outcome: Outcome) -> Result<(), WorkflowError>;
    /// Takes back an outcome that it was given.
    fn retract(&mut self, setup: &RequestSetup, seed: u32) -> Result<(), WorkflowError>;
    /// Passes on a failure, or with none, says that work goes on.
    fn watch(&mut self, failure: Option<GameEvent>) -> ControlFlow<()>;
}

#[derive(Debug)]
pub struct Pool {
    options: GameOptions,
    hello: String,
    features: Vec<&'static str>,
    sim: Sim,
    /// What the first worker called the game.
    pub game: Option<String>,
    slots: Vec<WorkerSlot>,
    sender: SyncSender<WorkerMessage>,
    receiver: Receiver<WorkerMessage>,
    inbox: VecDeque<WorkerMessage>,
    /// The last number that was given to a worker or to a request.
    counter: u64,
}

impl Pool {
    pub fn new(experiment: &Experiment, options: GameOptions) -> Self {
        let (sender, receiver) = mpsc::sync_channel(BACKLOG);
        Self {
            slots: (0..options.workers.max(1)).map(|_| WorkerSlot::empty()).collect(),
            options,
            hello: protocol::hello(experiment),
            features: protocol::features(experiment),
            sim: experiment.sim.clone(),
            game: None,
            sender,
            receiver,
            inbox: VecDeque::new(),
            counter: 0,
        }
    }

    pub fn size(&self) -> usize {
        self.slots.len()
    }

    /// Plays every request. With none, it waits until the game has said its name. An error leaves no worker running.
    pub fn play(&mut self, requests: Vec<WorkRequest>, owner: &mut dyn PoolOwner) -> Result<(), WorkflowError> {
        self.work(requests.into(), owner).inspect_err(|_| self.slots.fill_with(WorkerSlot::empty))
    }

    fn work(&mut self, mut queue: VecDeque<WorkRequest>, owner: &mut dyn PoolOwner) -> Result<(), WorkflowError> {
        while self.game.is_none() || !queue.is_empty() || self.slots.iter().any(|slot| slot.request.is_some()) {
            if owner.watch(None).is_break() {
                return Err(WorkflowError::Interrupted);
            }
            (0..self.size()).try_for_each(|number| self.assign(number, &mut queue))?;
            self.inbox.extend(self.receiver.recv_timeout(TICK));
            self.inbox.extend(self.receiver.try_iter().take(BACKLOG));
            self.read_inbox(owner)?;
            (0..self.size()).try_for_each(|number| self.replace_if_failed(number, owner))?;
        }
        Ok(())
    }

    /// Gives a slot work and a worker, where it lacks them.
    fn assign(&mut self, number: usize, queue: &mut VecDeque<WorkRequest>) -> Result<(), WorkflowError> {
        let slot = &mut self.slots[number];
        if slot.request.is_none() {
            slot.request = queue.pop_front();
        }
        if slot.worker.is_none() && (slot.request.is_some() || self.game.is_none() && number == 0) {
            self.counter += 1;
            let worker = Worker::start(&self.options.command, number, self.counter, self.sender.clone());
            let worker = worker.map_err(|cause| {
                WorkflowError::Game(
                    Diagnostic::new(format!("cannot start a worker: {cause}")).help("try fewer `--workers`"),
                )
            })?;
            worker.send(self.hello.clone());
            (slot.worker, slot.serial, slot.since) = (Some(worker), self.counter, Instant::now());
        }
        if let WorkerSlot { worker: Some(worker), request: Some(request), is_ready: true, sent: None, .. } = slot {
            self.counter += 1;
            worker.send(protocol::play(self.counter, &request.setup.keys, &request.seeds));
            (slot.sent, slot.since) = (Some(self.counter), Instant::now());
        }
        Ok(())
    }

    fn read_inbox(&mut self, owner: &mut dyn PoolOwner) -> Result<(), WorkflowError> {
        while let Some(WorkerMessage { serial, reply }) = self.inbox.pop_front() {
            // Messages are ignored from a worker that has sent an invalid one, or has been replaced.
            let Some(slot) = self.slots.iter_mut().find(|slot| slot.serial == serial && slot.fault.is_none()) else {
                continue;
            };
            match reply {
                Ok(Reply::Ready { protocol, game, features }) => {
                    check_ready(protocol, &game, self.game.as_deref())?;
                    check_features(&self.features, &features)?;
                    (self.game, slot.is_ready) = (Some(game), true);
                }
                Ok(Reply::Outcome(report)) => {
                    match (report.seed as u32, slot.accept(report, &self.sim, self.counter)) {
                        (seed, Ok(Answer::Awaited(setup, outcome))) => owner.finished(&setup, seed, outcome)?,
                        (_, Ok(Answer::Ignored)) => {}
                        (seed, Ok(Answer::Contradiction(setup))) => {
                            owner.retract(&setup, seed)?;
                            let message = format!(
                                "the game sent two different outcomes for seed {seed} ({})",
                                setup.description()
                            );
                            let help = "send one `outcome` for each seed, and stop the episode when it is sent";
                            return Err(refusal(message).help(help).into());
                        }
                        // Asking again until the answer is possible would leave some kinds of episode out of the rates.
                        (_, Err(why)) if self.options.randomness == Randomness::Unrepeatable => {
                            let message = format!("the game sent an outcome that cannot be right: {why}");
                            return Err(WorkflowError::Game(Diagnostic::new(message).help("mend the game")));
                        }
                        (_, Err(why)) => slot.fault = Some(format!("sent an outcome that cannot be right: {why}")),
                    }
                }
                Ok(Reply::Error { message }) => return Err(refusal(format!("the game refuses: {message}")).into()),
                Err(why) => slot.fault = Some(format!("sent a message that cannot be read: {why}")),
            }
        }
        Ok(())
    }

    /// Removes a slot's worker if it has failed, and gives up if that has happened too often.
    fn replace_if_failed(&mut self, number: usize, owner: &mut dyn PoolOwner) -> Result<(), WorkflowError> {
        let (slot, limit) = (&mut self.slots[number], self.options.timeout);
        let status = slot.worker.as_mut().and_then(|worker| worker.process.status());
        let is_late = (!slot.is_ready || slot.sent.is_some()) && slot.since.elapsed() > limit;
        let has_failed = status.is_some() || is_late || slot.fault.is_some();
        let Some(worker) = slot.worker.take_if(|_| has_failed) else { return Ok(()) };
        let (was_garbled, uses_wrong_pipe) = (slot.fault.is_some(), worker.uses_wrong_pipe());
        let log = worker.kill(|| self.inbox.extend(self.receiver.try_iter().take(BACKLOG)));
        self.read_inbox(owner)?;

        let WorkerSlot { is_ready, request, failures, fault, .. } =
            std::mem::replace(&mut self.slots[number], WorkerSlot::empty());
        let task = match request.as_ref().filter(|_| is_ready) {
            Some(request) => format!("the episode with seed {} ({})", request.seeds[0], request.setup.description()),
            None if is_ready => "its next request".to_owned(),
            None => "its `ready` message".to_owned(),
        };
        // A worker that dies while it prints leaves half a message, which is not the cause.
        let fault = match (fault.filter(|_| was_garbled || status.is_some_and(|status| status.success())), status) {
            (Some(fault), _) => fault,
            (None, Some(status)) => format!("ended ({status}) before {task}"),
            (None, None) if uses_wrong_pipe => "sent its messages to standard error, not standard output".to_owned(),
            (None, None) => format!("took more than {} s over {task}", limit.as_secs_f64()),
        };
        let is_unrunnable = self.game.is_none() && status.is_some_and(is_unrunnable);
        let failures = failures + u32::from(request.is_some() || !is_ready);
        let is_retried = failures <= self.options.retries && !is_unrunnable;
        self.slots[number] = WorkerSlot { request, failures, ..WorkerSlot::empty() };
        if owner.watch(Some(GameEvent::Failed { worker: number, fault: &fault, log: &log, is_retried })).is_break() {
            return Err(WorkflowError::Interrupted);
        }
        if is_unrunnable {
            let help = "give a line that starts the game from this folder, in quotes if it has spaces";
            return Err(refusal("the shell cannot run the game's command").help(help).into());
        }
        if is_retried {
            return Ok(());
        }
        let tries = if failures == 1 { "once".to_owned() } else { format!("{failures} times in a row") };
        let help = match is_late && status.is_none() {
            true if uses_wrong_pipe => "have the game print each message on standard output, and flush it",
            true => "have the game flush its output after each message, or raise `--worker-timeout`",
            false => "mend the game, or raise `--retries` if it fails only now and then",
        };
        let help = match self.slots[number].request.as_ref().filter(|_| is_ready) {
            Some(request) => format!("{help}. {}", self.way_to_repeat(request)),
            None => help.to_owned(),
        };
        let message = format!("the game failed {tries}; the last worker {fault}");
        Err(WorkflowError::Game(Diagnostic::new(message).help(help)))
    }

    /// How to see a failure again. The request holds a whole profile, which is too long to read in a terminal.
    fn way_to_repeat(&self, request: &WorkRequest) -> String {
        let play = protocol::play(self.counter, &request.setup.keys, &request.seeds);
        let opening = format!("To repeat it ({}), give the game", request.setup.description());
        match save(&format!("{}{play}", self.hello)) {
            Ok(path) => format!("{opening} the `hello` and `play` lines in this file as its input: {}", path.display()),
            Err(_) => format!("{opening} these lines as its input:\n{}{}", self.hello, play.trim_end()),
        }
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        let mut workers: Vec<Worker> = self.slots.iter_mut().filter_map(|slot| slot.worker.take()).collect();
        workers.iter_mut().for_each(Worker::close_input);
        let closed_at = Instant::now();
        while !workers.is_empty() && closed_at.elapsed() < EXIT_GRACE {
            thread::sleep(TICK / 4);
            workers.retain_mut(|worker| worker.process.status().is_none());
        }
    }
}

/// Writes a new file among the system's temporary ones, and leaves it there.
fn save(lines: &str) -> io::Result<PathBuf> {
    let mut file = tempfile::Builder::new().prefix("guardtune-failed-").suffix(".jsonl").tempfile()?;
    file.write_all(lines.as_bytes())?;
    Ok(file.keep()?.1)
}

fn check_ready(protocol: f64, game: &str, known: Option<&str>) -> Result<(), Diagnostic> {
    if protocol != f64::from(protocol::VERSION) {
        let message = format!("the game speaks protocol {protocol}, and this guardtune speaks {}", protocol::VERSION);
        return Err(refusal(message).help("use a guardtune and a worker that speak the same one"));
    }
    match known {
        _ if game.trim().is_empty() => {
            Err(refusal("the game has no name").help("put one in `game`, in its `ready` message"))
        }
        Some(known) if known != game => Err(refusal(format!("one worker plays `{known}` and another `{game}`"))
            .help("give every worker the same `game`, and do not rebuild it during a run")),
        _ => Ok(()),
    }
}

fn check_features(needed: &[&str], offered: &[String]) -> Result<(), Diagnostic> {
    let Some(missing) = needed.iter().find(|&needed| !offered.iter().any(|offered| offered == needed)) else {
        return Ok(());
    };
    let help = format!("once the game plays it, add `\"features\": {needed:?}` to its `ready` message");
    Err(refusal(format!("the experiment uses `{missing}`, and the game does not say that it has that")).help(help))
}

pub fn refusal(message: impl Into<String>) -> Diagnostic {
    Diagnostic::new(message).in_flag("--evaluator")
}

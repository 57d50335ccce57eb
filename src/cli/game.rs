//! The options that have a real game play the episodes.

use std::cell::{Cell, RefCell};
use std::time::Duration;

use clap::value_parser;

use super::failure::Failure;
use super::progress::ProgressDisplay;
use super::{interrupt, print};
use crate::input::Diagnostic;
use crate::text::{counted, without_controls};
use crate::tuning::Experiment;
use crate::workflow::{Game, GameEvent, GameOptions, Randomness};

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "In your own game")]
pub struct GameArgs {
    /// Play the episodes in your game: a shell command that starts one worker
    #[arg(long, value_name = "COMMAND", value_parser = parse_command)]
    evaluator: Option<String>,
    /// Copies of the game to run at once
    #[arg(long, value_name = "N", default_value = "1", requires = "evaluator", value_parser = value_parser!(u16).range(1..=256))]
    workers: u16,
    /// Time that a worker gets to start, and then for each episode
    #[arg(long, value_name = "SECONDS", default_value = "60", requires = "evaluator", value_parser = parse_seconds)]
    worker_timeout: Duration,
    /// Times to replace a failed worker, with no episode finished in between
    #[arg(long, value_name = "N", default_value = "2", requires = "evaluator", value_parser = value_parser!(u32).range(..=1000))]
    retries: u32,
    /// Where the game's chance comes from, which is checked
    #[arg(long, value_name = "KIND", default_value = "seeded", requires = "evaluator")]
    randomness: Randomness,
}

/// Progress that both a command and its game report to. A game's steps are long, so it counts their episodes too.
pub struct SharedProgress {
    progress: RefCell<ProgressDisplay>,
    step: RefCell<Option<ShownStep>>,
    /// The episodes that the game has finished.
    played: Cell<u64>,
}

/// What the command showed last.
struct ShownStep {
    stage: &'static str,
    done: u64,
    total: u64,
    detail: String,
    /// The episodes that the game had finished by then.
    played: u64,
}

impl GameArgs {
    pub fn names_a_game(&self) -> bool {
        self.evaluator.is_some()
    }

    /// Starts the game, if there is one.
    pub fn start<'a>(
        &self,
        experiment: &'a Experiment,
        progress: &'a SharedProgress,
    ) -> Result<Option<Game<'a>>, Failure> {
        let Self { workers, worker_timeout: timeout, retries, randomness, .. } = *self;
        let Some(command) = self.evaluator.clone() else { return Ok(None) };
        let options = GameOptions { command, workers: workers.into(), timeout, retries, randomness };
        let game = Game::start(experiment, options, |event| {
            progress.handle(event);
            interrupt::poll()
        })?;
        Ok(Some(game))
    }
}

impl SharedProgress {
    pub fn counting(unit: &'static str) -> Self {
        Self { progress: ProgressDisplay::counting(unit).into(), step: RefCell::default(), played: Cell::default() }
    }

    /// Shows that `done` of `total` episodes have been played, as a step begins.
    pub fn show(&self, stage: &'static str, done: u64, total: u64, detail: &str) {
        self.progress.borrow_mut().show(stage, done, total, detail);
        self.step.replace(Some(ShownStep { stage, done, total, detail: detail.to_owned(), played: self.played.get() }));
    }

    /// Wipes the bar.
    pub fn clear(&self) {
        self.progress.borrow().clear();
    }

    fn handle(&self, event: GameEvent) {
        match event {
            GameEvent::Working { episodes } => {
                self.played.set(episodes);
                if let Some(ShownStep { stage, done, total, detail, played }) = &*self.step.borrow() {
                    self.progress.borrow_mut().show(stage, (done + episodes - played).min(*total), *total, detail);
                }
            }
            GameEvent::Failed { worker, fault, log, is_retried } => self.progress.borrow().suspend(|| {
                let next = if is_retried { "; its finished episodes are kept, and another takes over" } else { "" };
                print::warnings(&[Diagnostic::new(format!("worker {worker} {fault}{next}"))]);
                for line in log {
                    print::note(format_args!("  | {}", without_controls(&console::strip_ansi_codes(line))));
                }
            }),
            GameEvent::Saved { episodes, path } => self.note(format!(
                "{} saved in {}. Run the same command again to play the rest",
                counted(episodes, "finished episode"),
                path.display()
            )),
            GameEvent::Unsaved { reason } => {
                let warning = Diagnostic::new(format!("a failure would lose the finished episodes: {reason}"));
                print::warnings(&[warning.help("run the command in a folder that you can write to")]);
            }
            GameEvent::Resumed { episodes, repeated, path } => {
                let check = match repeated {
                    0 => "Only the game's name and command show that it is unchanged".to_owned(),
                    _ => format!("{repeated} went the same way when played again"),
                };
                let (episodes, path) = (counted(episodes, "finished episode"), path.display());
                self.note(format!(
                    "going on from {episodes} of an earlier attempt. {check}. To play all afresh, delete {path}"
                ));
            }
            GameEvent::Changed { episodes, change } => self.note(format!(
                "dropping {} of an earlier attempt, since the game has changed: {change}",
                counted(episodes, "finished episode")
            )),
        }
    }

    fn note(&self, text: String) {
        self.progress.borrow().suspend(|| print::note(text));
    }
}

fn parse_command(text: &str) -> Result<String, &'static str> {
    if text.trim().is_empty() { Err("write the command that starts your game") } else { Ok(text.to_owned()) }
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse::<f64>().ok().filter(|seconds| (0.001..=1e6).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("write a number of seconds from 0.001 to 1000000")
}

//! The command line: the only place that prints.

mod args;
mod check;
mod eval;
mod examples;
mod export;
mod failure;
mod fit;
mod game;
mod init;
mod inspect;
mod interrupt;
mod play;
mod print;
mod progress;
mod replay;
mod report;
mod route;
mod schema;
mod solve;
mod study;
mod suggest;
mod summary;
mod table;
mod tune;
mod wildcards;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use clap_complete::Shell;
use failure::Failure;

use crate::tuning::Registry;

const EXIT_CODES: &str =
    "Exit codes: 0 done, 1 a check failed, 2 bad input, 3 the machine or the game failed, 130 interrupted.";

#[derive(Debug, Parser)]
#[command(version, about, after_help = EXIT_CODES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Start a project: an experiment, a level and a profile, ready to tune
    Init(init::InitArgs),
    /// Search for a profile, or patrols, that meet the experiment's targets, and write a report
    Tune(tune::TuneArgs),
    /// Measure how a profile plays, against the experiment's targets
    Eval(eval::EvalArgs),
    /// Search for ways that no guard notices, to tell an unfair level from a weak intruder
    Solve(solve::SolveArgs),
    /// Map what one more post or camera would do at each place, and validate the best three
    Suggest(suggest::SuggestArgs),
    /// Fit the intruders to recorded players, or learn a guard's brain from its logs
    Fit(fit::FitArgs),
    /// Fail if a target is missed, or has shifted from a baseline: a gate for CI
    Check(check::CheckArgs),
    /// Tune every variant of a study on many seeds, and compare them
    Study(study::StudyArgs),
    /// Sneak past the guards yourself, in a browser
    Play(play::PlayArgs),
    /// Draw one episode or a recorded trace, or write an episode down tick by tick
    Replay(replay::ReplayArgs),
    /// Write a finished run's report and plots again, or plot a history of checks
    Report(report::ReportArgs),
    /// Write the guards and their brain for a game engine
    Export(export::ExportArgs),
    /// Show what guardtune makes of a level, a route or a sighting
    Inspect(inspect::InspectArgs),
    /// Write JSON Schemas, with which an editor completes and checks the YAML files
    Schema(schema::SchemaArgs),
    /// Print a script with which a shell completes these commands and their options
    Completions {
        /// The shell to print it for
        shell: Shell,
    },
}

impl Command {
    fn run(self, registry: &Registry) -> Result<(), Failure> {
        match self {
            Self::Init(args) => init::run(args),
            Self::Tune(args) => tune::run(args, registry),
            Self::Eval(args) => eval::run(args, registry),
            Self::Solve(args) => solve::run(args, registry),
            Self::Suggest(args) => suggest::run(args, registry),
            Self::Fit(args) => fit::run(args, registry),
            Self::Check(args) => check::run(args, registry),
            Self::Study(args) => study::run(args, registry),
            Self::Play(args) => play::run(args, registry),
            Self::Replay(args) => replay::run(args, registry),
            Self::Report(args) => report::run(args, registry),
            Self::Export(args) => export::run(args, registry),
            Self::Inspect(args) => inspect::run(args),
            Self::Schema(args) => schema::run(args, registry),
            Self::Completions { shell } => print_completions(shell),
        }
    }
}

fn print_completions(shell: Shell) -> Result<(), Failure> {
    // Given standard output itself, the generator would panic on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command(), "guardtune", &mut script);
    print::out(String::from_utf8_lossy(&script).trim_end())
}

fn command() -> clap::Command {
    examples::with_examples(with_any_names(Cli::command()), "guardtune")
}

/// Exits with clap's own message if the line is wrong.
fn read_command_line() -> Cli {
    let mut command = command();
    let words: Vec<OsString> = std::env::args_os().collect();
    let words = wildcards::expanded(&words, &command, &command.clone().get_matches_from(&words));
    let matches = command.try_get_matches_from_mut(words).unwrap_or_else(|error| error.exit());
    Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.format(&mut command).exit())
}

/// Lets each option that takes a name take one that starts with `-`, as a basement's `-1` does.
fn with_any_names(command: clap::Command) -> clap::Command {
    let takes_name = |option: &clap::Arg| option.get_value_names().is_some_and(|names| names == ["NAME"]);
    let loosen = |option: clap::Arg| if takes_name(&option) { option.allow_hyphen_values(true) } else { option };
    command.mut_args(loosen).mut_subcommands(with_any_names)
}

/// Runs the command that this process was started with, and gives its exit code. Experiments may name whatever
/// `registry` holds.
///
/// Call it once, from `main`: it sets up rayon's global pool and the handler for Ctrl-C.
pub fn run(registry: &Registry) -> ExitCode {
    interrupt::handle();
    let Err(failure) = read_command_line().command.run(registry) else { return ExitCode::SUCCESS };
    if let Some(diagnostic) = failure.diagnostic() {
        print::note(format_args!("error: {diagnostic}"));
    }
    ExitCode::from(failure.exit_code())
}

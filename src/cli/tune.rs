//! `guardtune tune`.

use std::path::{Path, PathBuf};

use guardtune::input::{self, Diagnostic, ExperimentFile};
use guardtune::output::{FinishedRun, PendingFile, verdict_sentence, write_file};
use guardtune::tuning::{Experiment, Optimizer, Phase, Search, Verdict};
use guardtune::workflow::{Beginning, Run, WorkflowError};

use super::args::ExperimentArgs;
use super::failure::Failure;
use super::progress::Progress;
use super::{interrupt, print, table};

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    experiment: ExperimentArgs,
    /// A new folder for the run [default: reports/<experiment>-<n>]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Episodes to spend on the search, instead of the experiment's budget
    #[arg(long, value_name = "N", value_parser = input::parse_count)]
    budget: Option<u64>,
    /// `ga` or `random`, instead of the experiment's optimizer
    #[arg(long, value_name = "NAME", value_parser = parse_optimizer)]
    optimizer: Option<Optimizer>,
    /// Go on with the run in --out, or with this experiment's latest
    #[arg(long)]
    resume: bool,
    /// Also write the tuned profile to the experiment's `tuned` file
    #[arg(long)]
    apply: bool,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let ExperimentFile { mut experiment, tuned, .. } = args.experiment.load_starting()?;
    args.adjust(&mut experiment)?;
    let apply_to = args.apply.then(|| place_to_apply(tuned, &args.experiment.path)).transpose()?;

    interrupt::listen();
    let run = args.open(&experiment)?;
    let (folder, report) = (run.folder().path().to_owned(), run.folder().report_path());
    let mut progress = Progress::new();
    let finished = run.finish(move |search| {
        show(&mut progress, search);
        interrupt::poll()
    });
    let finished = finished.map_err(|error| args.stopped(error, &folder))?;

    print_results(&finished, &report)?;
    apply_to.map_or(Ok(()), |path| apply(&finished, &path))
}

impl Args {
    fn adjust(&self, experiment: &mut Experiment) -> Result<(), Diagnostic> {
        experiment.tuning.optimizer = self.optimizer.unwrap_or(experiment.tuning.optimizer);
        let Some(budget) = self.budget else { return Ok(()) };
        experiment.tuning.budget = budget;
        match Search::new(experiment) {
            Err(error) if error.path == ["tuning", "budget"] => {
                Err(Diagnostic::new(error.message).help(error.help).in_flag(format!("--budget {budget}")))
            }
            _ => Ok(()),
        }
    }

    fn open<'a>(&self, experiment: &'a Experiment) -> Result<Run<'a>, Failure> {
        let open = if self.resume { Run::resume } else { Run::start };
        let run = open(experiment, &self.experiment.path, self.out.as_deref())?;
        let folder = run.folder().path().display();
        print::note(match run.beginning() {
            Beginning::New if self.resume => format!("nothing was saved to resume from; starting a run in {folder}"),
            Beginning::New => format!("starting a run in {folder}"),
            Beginning::Resumed => format!("resuming the run in {folder}"),
            Beginning::Finished => format!("the run in {folder} is already finished"),
        });
        Ok(run)
    }

    /// The failure of a run that stopped part of the way, with how to go on.
    fn stopped(&self, error: WorkflowError, folder: &Path) -> Failure {
        let command = self.resume_command(folder);
        match error.into() {
            Failure::Interrupted => {
                print::note(format_args!("interrupted; the run is saved. To go on:\n  {command}"));
                Failure::Interrupted
            }
            Failure::Machine(problem) => {
                Failure::Machine(problem.help(format!("the last checkpoint is whole; make room, then run: {command}")))
            }
            other => other,
        }
    }

    /// The command as it was typed, with what it lacks to resume the run in `folder`.
    fn resume_command(&self, folder: &Path) -> String {
        let mut words: Vec<String> = std::env::args_os().map(|word| word.to_string_lossy().into_owned()).collect();
        if self.out.is_none() {
            words.extend(["--out".to_owned(), folder.display().to_string()]);
        }
        if !self.resume {
            words.push("--resume".to_owned());
        }
        words.iter().map(|word| quoted(word)).collect::<Vec<_>>().join(" ")
    }
}

/// The file that `--apply` will write, tried now so that a run does not end in a refusal.
fn place_to_apply(tuned: Option<PathBuf>, source: &Path) -> Result<PathBuf, Failure> {
    let path = tuned.ok_or_else(|| {
        let help = "add a line such as `tuned: tuned.yaml` to the experiment";
        Diagnostic::new("`--apply` has nowhere to write the tuned profile").in_file(source).help(help)
    })?;
    PendingFile::create(&path)?;
    Ok(path)
}

fn show(progress: &mut Progress, search: &Search) {
    let now = search.progress();
    let stage = match now.phase {
        Phase::Explore => "searching",
        Phase::Select => "selecting",
        Phase::Refine => "refining",
        _ => "validating",
    };
    let latest = search.history().last().filter(|_| now.phase != Phase::Validate);
    let detail = latest.map(|row| format!("generation {}, best loss {:.2}", row.generation, row.best));
    progress.show(stage, now.episodes, now.total, &detail.unwrap_or_default());
}

fn print_results(run: &FinishedRun, report: &Path) -> Result<(), Failure> {
    let (before, after) = (&run.result.before, &run.result.after);
    print::out(table::targets(Some(before), after))?;
    print::out(format_args!("\n{} Loss {:.2} before, {:.2} after.", verdict_sentence(after), before.loss, after.loss))?;
    print::out(format_args!("Report: {}", report.display()))
}

fn apply(run: &FinishedRun, path: &Path) -> Result<(), Failure> {
    write_file(path, input::profile_yaml(&run.best))?;
    if run.result.after.targets.iter().any(|target| target.verdict == Verdict::Missed) {
        print::warnings(&[Diagnostic::new("the applied profile misses a target").in_file(path)]);
    }
    print::out(format_args!("Applied: {}", path.display()))
}

fn parse_optimizer(name: &str) -> Result<Optimizer, String> {
    name.parse::<Optimizer>().map_err(|error| error.help)
}

/// A word as a shell needs it.
fn quoted(word: &str) -> String {
    let is_plain =
        |letter: char| letter.is_alphanumeric() || "-_=+.,:/".contains(letter) || letter == std::path::MAIN_SEPARATOR;
    match word {
        _ if !word.is_empty() && word.chars().all(is_plain) => word.to_owned(),
        _ if cfg!(windows) => format!("\"{word}\""),
        _ => format!("'{}'", word.replace('\'', r"'\''")),
    }
}

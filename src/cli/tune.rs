//! `guardtune tune`.

use std::path::{Path, PathBuf};

use super::args::{ExperimentArgs, count_in};
use super::failure::Failure;
use super::game::{GameArgs, SharedProgress};
use super::{interrupt, print, summary};
use crate::input;
use crate::input::{Diagnostic, ExperimentFile};
use crate::store::run::{FinishedRun, level_paths};
use crate::text::shell_word;
use crate::tuning::{Experiment, Ladder, Optimizer, Phase, Registry, WarningCode};
use crate::workflow::{Beginning, Game, Run, TunedFiles, WorkflowError, result_to_retune};

#[derive(Debug, clap::Args)]
pub struct TuneArgs {
    #[command(flatten)]
    experiment: ExperimentArgs,
    /// A new folder for the run [default: reports/<experiment>-<n>]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Episodes to spend on the search, instead of the experiment's budget
    #[arg(long, value_name = "N", value_parser = input::parse_count)]
    budget: Option<u64>,
    /// The most episodes for each level and intruder that the result is judged on, instead of the experiment's
    #[arg(long, value_name = "N", value_parser = count_in(1..=10_000_000))]
    validation: Option<u64>,
    /// `ga`, `cmaes`, `nsga2`, `random` or `none`, instead of the experiment's optimizer
    #[arg(long, value_name = "NAME", value_parser = parse_optimizer)]
    optimizer: Option<Optimizer>,
    /// Go on with the run in --out, or with this experiment's latest
    #[arg(long)]
    resume: bool,
    /// Also write the tuned profile to the experiment's `tuned` file, and any patrols beside the levels
    #[arg(long)]
    apply: bool,
    /// Apply this one of the run's alternatives, instead of its result
    #[arg(long, value_name = "N", requires = "apply", value_parser = count_in(1..=3))]
    alternative: Option<u64>,
    /// Adjust this finished run's result, after an edit or in your game, instead of tuning from the start
    #[arg(long, value_name = "RUN")]
    from: Option<PathBuf>,
    #[command(flatten)]
    game: GameArgs,
}

pub fn run(args: TuneArgs, registry: &Registry) -> Result<(), Failure> {
    let file = args.load(registry)?;
    let tuned_files = args.apply.then(|| TunedFiles::open(&file, &args.experiment.path)).transpose()?;
    let experiment = &file.experiment;

    interrupt::listen();
    let progress = SharedProgress::counting("episodes of search, validation and analysis");
    let run = args.open(experiment, args.game.start(experiment, &progress)?)?;
    let (folder, report) = (run.folder.path().to_owned(), run.folder.report_path());
    let saved = run.save_results(|ladder| {
        show(&progress, experiment, ladder);
        interrupt::poll()
    });
    progress.clear();
    let saved = saved.map_err(|error| args.stopped(error, &folder))?;
    saved.keep_earlier_patrols(&file)?;

    summary::print(&saved.runs)?;
    for run in saved.runs.iter().filter(|run| run.result.patrols.is_some()) {
        for level in level_paths(&run.experiment, run.tier.as_deref()) {
            print::out(format_args!("Level: {}", folder.join(level).display()))?;
        }
    }
    let drawn = saved.write_report();
    if drawn.is_ok() {
        print::out(format_args!("Report: {}", report.display()))?;
    }
    if let Some(files) = tuned_files {
        let chosen = args.alternative.map(|number| saved.runs[0].with_alternative(number as usize)).transpose()?;
        apply(&files, chosen.as_ref().map_or(&saved.runs[..], std::slice::from_ref), chosen.is_some(), &folder)
            .inspect_err(|_| {
                print::note(format_args!("the run is saved. To apply it:\n  {}", args.resume_command(&folder)));
            })?;
    }
    drawn.map_err(|error| {
        let folder = shell_word(&folder.to_string_lossy());
        print::note(format_args!("the results are saved. To draw their report:\n  guardtune report {folder}"));
        error.into()
    })
}

impl TuneArgs {
    fn load(&self, registry: &Registry) -> Result<ExperimentFile, Failure> {
        let (tier, is_in_game) = (self.experiment.overrides.tier.as_deref(), self.game.names_a_game());
        let retune = self.from.as_ref().map(|run| result_to_retune(run, tier, is_in_game, registry)).transpose()?;
        let mut overrides = self.experiment.overrides.with_registry(registry);
        (overrides.budget, overrides.validation, overrides.optimizer) = (self.budget, self.validation, self.optimizer);
        if let Some(earlier) = retune.as_ref().filter(|_| is_in_game)
            && overrides.profile.replace(earlier.best.clone()).is_some()
        {
            let refusal = Diagnostic::new("in a game, `--from` plays the run's own profile").in_flag("--profile");
            return Err(refusal.help("leave out one of the two").into());
        }
        (overrides.must_be_tunable, overrides.retune) = (true, retune);
        Ok(self.experiment.load_with(&overrides)?.value)
    }

    fn open<'a>(&self, experiment: &'a Experiment, game: Option<Game<'a>>) -> Result<Run<'a>, Failure> {
        let open = if self.resume { Run::resume } else { Run::start };
        let mut run = open(experiment, game, &self.experiment.path, self.out.as_deref())?;
        let folder = run.folder.path().display();
        print::warnings(run.warning.as_slice());
        print::note(match run.beginning {
            Beginning::New if run.warning.is_some() => format!("starting the run in {folder} again"),
            Beginning::New if self.resume => format!("nothing was saved to resume from; starting a run in {folder}"),
            Beginning::New => format!("starting a run in {folder}"),
            Beginning::Resumed => format!("resuming the run in {folder}"),
            Beginning::Finished => format!("the run in {folder} is already finished"),
        });
        if let Some(earlier) = self.from.as_deref().filter(|_| !self.game.names_a_game())
            && let Some(reason) = run.warm_start(earlier)?
        {
            print::note(format_args!("{reason}, so any search will take as long as a new one"));
        }
        Ok(run)
    }

    /// The failure of a run that stopped part of the way, with how to go on.
    fn stopped(&self, error: WorkflowError, folder: &Path) -> Failure {
        let command = self.resume_command(folder);
        if let WorkflowError::Game(problem) = error {
            print::note(format_args!("every finished episode is saved. To go on:\n  {command}"));
            return Failure::Machine(problem);
        }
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
        words.iter().map(|word| shell_word(word)).collect::<Vec<_>>().join(" ")
    }
}

fn show(progress: &SharedProgress, experiment: &Experiment, ladder: &Ladder) {
    let (now, current) = (ladder.progress(), ladder.current().unwrap_or(0));
    let (stage, has_generations) = match now.phase {
        Phase::Explore => ("searching", true),
        Phase::Select => ("selecting", true),
        Phase::Confirm => ("confirming", false),
        Phase::Alternative => ("seeking alternatives", false),
        Phase::Restore => ("restoring", false),
        Phase::Validate => ("validating", false),
        _ => ("analysing", false),
    };
    let tier = experiment.tiers.get(current).map(|tier| format!("tier {}", tier.name));
    let latest = ladder.searches()[current].history().last().filter(|_| has_generations);
    let latest = latest.map(|row| format!("generation {}, best loss {:.2}", row.generation, row.best));
    progress.show(stage, now.episodes, now.total, &tier.into_iter().chain(latest).collect::<Vec<_>>().join(", "));
}

fn apply(files: &TunedFiles, runs: &[FinishedRun], is_alternative: bool, folder: &Path) -> Result<(), Failure> {
    // A ladder is applied whole or not at all, since its tiers were tuned against each other.
    let mut warnings = runs.iter().flat_map(|run| &run.result.findings.warnings);
    if warnings.any(|warning| warning.code == WarningCode::WorseThanStart) {
        return print::out(format_args!(
            "Not applied: the result is worse than the starting profile. To use it anyway, copy it from {}.",
            folder.display()
        ));
    }
    if let Some(path) = files.better_than(runs, is_alternative)? {
        return print::out(format_args!(
            "Not applied: {} is inside every band, and the result is worse. To use it anyway, copy it from {}.",
            path.display(),
            folder.display()
        ));
    }
    for (run, paths) in runs.iter().zip(files.write(runs)?) {
        if run.result.after.misses_a_target() {
            print::warnings(&[Diagnostic::new("the applied profile misses a target").in_file(paths[0])]);
        }
        paths.iter().try_for_each(|path| print::out(format_args!("Applied: {}", path.display())))?;
    }
    Ok(())
}

fn parse_optimizer(name: &str) -> Result<Optimizer, String> {
    name.parse::<Optimizer>().map_err(|error| error.help)
}

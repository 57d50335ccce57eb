//! `guardtune fit`.

use std::path::PathBuf;

use super::args::{ExperimentArgs, OverrideArgs};
use super::failure::Failure;
use super::progress::ProgressDisplay;
use super::{interrupt, print, table};
use crate::input::{self, Diagnostic, Overrides, Renaming, inline, to_value};
use crate::text::{grouped, without_controls};
use crate::tuning::Registry;
use crate::workflow::{BrainFitting, FittedBrain, FittedPlayers, PlayersJob};

#[derive(Debug, clap::Args)]
pub struct FitArgs {
    /// The experiment, and then the recordings: CSV files of attempts and of positions, traces, or their folders.
    /// With --brain, the guards' logs, and no experiment is needed
    #[arg(value_name = "FILES", required = true)]
    files: Vec<PathBuf>,
    /// Learn a guard's brain from its logs, instead of fitting the players
    #[arg(long, overrides_with = "brain")]
    brain: bool,
    /// The YAML file to write; the players' page goes beside it [default: in reports/]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Say which heading a column has in your tables, such as ending=Result; can be repeated
    #[arg(long, value_name = "NAME=HEADING")]
    column: Vec<Renaming>,
    /// Print JSON instead of sentences
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    overrides: OverrideArgs,
}

pub fn run(args: FitArgs, registry: &Registry) -> Result<(), Failure> {
    let overrides = Overrides { prefer_tuned: true, is_for_fit: true, ..args.overrides.with_registry(registry) };
    let is_yaml = |path: &PathBuf| input::has_extension(path, &["yaml", "yml"]);
    let (mut experiments, files): (Vec<_>, Vec<_>) = args.files.into_iter().partition(is_yaml);
    let needs_experiment = !args.brain || !overrides.set.is_empty() || overrides.tier.is_some();
    if files.is_empty() || experiments.len() > 1 || experiments.is_empty() && needs_experiment {
        let help = "write `fit EXPERIMENT.yaml RECORDINGS...`, or `fit --brain LOGS...`; `--set` and `--tier` need an experiment";
        return Err(Diagnostic::new("`fit` takes one experiment, and at least one recording").help(help).into());
    }
    let Some(path) = experiments.pop() else {
        args.overrides.start_threads()?;
        let loaded = overrides.profile.as_deref().map(input::load_profile).transpose()?;
        let (profile, profile_files) = loaded.map(|loaded| (loaded.value, loaded.files)).unzip();
        let profile_files = &profile_files.unwrap_or_default();
        let fitted =
            BrainFitting { logs: &files, renamings: &args.column, profile, profile_files, out: args.out }.run()?;
        return print_brain(&fitted, args.json);
    };
    let experiment = ExperimentArgs { path, overrides: args.overrides };
    let loaded = experiment.load_with(&overrides)?;
    if args.brain {
        let (profile, profile_files) = (Some(loaded.value.experiment.profile), &loaded.files);
        let fitted =
            BrainFitting { logs: &files, renamings: &args.column, profile, profile_files, out: args.out }.run()?;
        return print_brain(&fitted, args.json);
    }
    let job = PlayersJob::open((&experiment.path, &overrides, loaded), &files, &args.column, args.out)?;
    print::warnings(&job.warnings);
    interrupt::listen();
    let mut progress = ProgressDisplay::counting("episodes");
    let fitted = job.run(|played, expected| {
        progress.show("fitting", played, expected, "");
        interrupt::poll()
    })?;
    drop(progress);
    print::warnings(fitted.warning.as_slice());
    print_players(&fitted, args.json)
}

fn print_players(fitted: &FittedPlayers, json: bool) -> Result<(), Failure> {
    if json {
        return print::out(format_args!("{:#}", to_value(fitted)));
    }
    let sentences = std::iter::once(&fitted.words.headline).chain(&fitted.words.details);
    let sentences: Vec<String> = sentences.map(|sentence| without_controls(sentence)).collect();
    let written = fitted
        .out
        .as_ref()
        .map_or("not written, so any earlier file stays as it was".to_owned(), |out| out.display().to_string());
    print::out(format_args!("{}\nIntruders: {written}\nPage: {}", sentences.join("\n"), fitted.page.display()))
}

fn print_brain(fitted: &FittedBrain, json: bool) -> Result<(), Failure> {
    print::warnings(&fitted.warnings);
    if json {
        return print::out(format_args!("{:#}", to_value(fitted)));
    }
    // Rounding up would hide the few ticks that matter.
    let percent =
        |share: Option<f64>| share.map_or("–".to_owned(), |share| format!("{:.2}%", (share * 1e4).floor() / 100.0));
    let (mut rows, mut numbers) = (Vec::new(), String::new());
    for brain in &fitted.brains {
        let kind = brain.kind.as_deref().unwrap_or("base");
        for (label, it) in [("learned from", brain.seen), ("unseen", brain.unseen)] {
            let [episodes, ticks, changes] = [it.episodes, it.ticks, it.changes].map(|count| grouped(count as u64));
            rows.push(vec![
                kind.into(),
                label.into(),
                episodes,
                ticks,
                percent(it.agreement),
                changes,
                percent(it.agreement_on_changes),
            ]);
        }
        numbers.extend(
            (!brain.numbers.is_null())
                .then(|| format!("Numbers of {}: {}\n", without_controls(kind), inline(&brain.numbers))),
        );
    }
    let table = table::align(&["guard", "episodes", "count", "ticks", "agree", "changes of state", "agree"], rows);
    let lacks_unseen = fitted.brains.iter().any(|brain| brain.unseen.ticks == 0);
    let note = if lacks_unseen { "With only one episode, none could be kept to try the tree on.\n" } else { "" };
    print::out(format_args!("{table}\n\n{note}{numbers}Profile: {}", fitted.out.display()))
}

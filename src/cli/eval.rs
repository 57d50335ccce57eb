//! `guardtune eval`.

use std::path::PathBuf;

use super::args::{EPISODES, ExperimentArgs, count_in};
use super::failure::Failure;
use super::game::{GameArgs, SharedProgress};
use super::{interrupt, print, summary, table};
use crate::input::Diagnostic;
use crate::render::estimates::verdict_sentence;
use crate::text::grouped;
use crate::tuning::{Evaluation, Experiment, Registry};
use crate::workflow;
use crate::workflow::{HeatMaps, OutputKind};

#[derive(Debug, clap::Args)]
pub struct EvalArgs {
    #[command(flatten)]
    experiment: ExperimentArgs,
    /// Episodes for each level and intruder
    #[arg(long, value_name = "N", default_value = "4000", value_parser = count_in(EPISODES))]
    episodes: u64,
    /// Play only this intruder
    #[arg(long, value_name = "NAME")]
    intruder: Option<String>,
    /// Print JSON instead of tables
    #[arg(long)]
    json: bool,
    /// Write a row for each episode to this file
    #[arg(long, value_name = "CSV")]
    episodes_out: Option<PathBuf>,
    /// Draw where the intruders walk and are caught: .html for a page, or .png or .svg for a picture
    #[arg(long, value_name = "FILE", conflicts_with = "evaluator")]
    out: Option<PathBuf>,
    #[command(flatten)]
    game: GameArgs,
}

pub fn run(args: EvalArgs, registry: &Registry) -> Result<(), Failure> {
    let format = args.out.as_deref().map(HeatMaps::format_of).transpose()?;
    let table = args.episodes_out.as_deref().map(|path| ("--episodes-out", path, OutputKind::Episodes));
    let maps = args.out.as_deref().map(|path| ("--out", path, OutputKind::Maps));
    let file = args.experiment.load(registry, table.into_iter().chain(maps))?;
    let maps = args.out.as_deref().zip(format).map(|(path, format)| HeatMaps::create(path, format)).transpose()?;
    let (source, mut experiment) = (file.profile_name(), file.experiment);
    if !experiment.tiers.is_empty() {
        let warning = Diagnostic::new("only the targets that all tiers share are judged");
        print::warnings(&[warning.in_file(&args.experiment.path).help("add `--tier` to judge a tier's own as well")]);
    }
    if let Some(name) = &args.intruder {
        let unknown = |message, help| Diagnostic::new(message).help(help).in_flag(format!("--intruder {name}"));
        experiment = experiment.only_intruder(name).map_err(|error| unknown(error.message, error.help))?;
    }
    interrupt::listen();
    let progress = SharedProgress::counting("episodes");
    let game = args.game.start(&experiment, &progress)?;
    let evaluation = workflow::eval(&experiment, game, args.episodes, args.episodes_out.as_deref(), |done, total| {
        progress.show("playing", done, total, "");
        interrupt::poll()
    })?;
    progress.clear();
    if args.json {
        print::out(serde_json::to_string_pretty(&evaluation).expect("an evaluation has only text for keys"))?;
    } else {
        print_tables(&experiment, &evaluation)?;
    }
    if let Some((maps, path)) = maps.zip(args.out) {
        maps.write(&experiment, args.episodes, &source)?;
        print::note(format_args!("wrote {}", path.display()));
    }
    Ok(())
}

fn print_tables(experiment: &Experiment, evaluation: &Evaluation) -> Result<(), Failure> {
    print::out(table::play(evaluation, experiment))?;
    let basis = format!("{} episodes with seed {}", grouped(evaluation.episodes), evaluation.seed);
    let source = summary::source(evaluation).map(|source| format!("\n{source}")).unwrap_or_default();
    if evaluation.targets.is_empty() {
        return print::out(format_args!("\nPlayed {basis}.{source}"));
    }
    let (targets, verdict) = (table::targets(None, evaluation), verdict_sentence(evaluation));
    print::out(format_args!("\n{targets}\n\n{verdict} Loss {:.2}, on {basis}.{source}", evaluation.loss))
}

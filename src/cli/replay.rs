//! `guardtune replay`.

use std::path::{Path, PathBuf};

use guardtune::brain::closest;
use guardtune::input::{self, Diagnostic};
use guardtune::output::{PendingFile, PictureFormat, Replay};
use guardtune::tuning::{Registry, eval_seed};
use guardtune::world::BakedLevel;

use super::args::ExperimentArgs;
use super::failure::Failure;
use super::print;

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    experiment: ExperimentArgs,
    /// Who plays
    #[arg(long, value_name = "NAME")]
    intruder: String,
    /// Which of the episodes that `eval` plays, counted from 0
    #[arg(long, value_name = "N", value_parser = input::parse_count)]
    episode: u64,
    /// The level to play [default: the first]
    #[arg(long, value_name = "NAME")]
    level: Option<String>,
    /// A .html file for a page that plays it, .png or .svg for a picture of the paths, or .jsonl for a trace
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

enum Format {
    Page,
    Trace,
    Picture(PictureFormat),
}

pub fn run(args: Args, registry: &Registry) -> Result<(), Failure> {
    let format = format_of(&args.out)?;
    let experiment = args.experiment.load(registry, Some(("--out", &args.out)))?.experiment;
    let intruder = pick("intruder", &args.intruder, experiment.intruders.iter().map(|one| (one.name.as_str(), one)))?;
    let level = match &args.level {
        Some(name) => pick("level", name, experiment.all_levels().map(|one| (one.name.as_str(), one)))?,
        None => &experiment.levels[0],
    };
    let file = PendingFile::create(&args.out)?;
    let replay = Replay {
        level: &BakedLevel::new(level.clone()),
        profile: &experiment.profile,
        player: &experiment.player,
        sim: &experiment.sim,
        intruder,
        episode: args.episode,
        seed: eval_seed(experiment.tuning.seed, &level.name, &intruder.name, args.episode),
    };
    file.finish(match format {
        Format::Page => replay.page().into_bytes(),
        Format::Trace => replay.trace(),
        Format::Picture(format) => replay.picture().encode(format),
    })?;
    print::out(format_args!("{}\nWrote {}", replay.story(), args.out.display()))
}

fn format_of(path: &Path) -> Result<Format, Diagnostic> {
    let format = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("html") => Some(Format::Page),
        Some("jsonl") => Some(Format::Trace),
        _ => PictureFormat::of(path).map(Format::Picture),
    };
    format.ok_or_else(|| {
        Diagnostic::new("a replay cannot be written as this type of file")
            .in_flag(format!("--out {}", path.display()))
            .help("end the name with .html for a page that plays it, .png or .svg for a picture, or .jsonl for a trace")
    })
}

/// The one of `choices` that the flag `--<what>` names.
fn pick<'a, T>(what: &str, name: &str, choices: impl Iterator<Item = (&'a str, &'a T)>) -> Result<&'a T, Diagnostic> {
    let (names, items): (Vec<&str>, Vec<&T>) = choices.unzip();
    names.iter().position(|&known| known == name).map(|index| items[index]).ok_or_else(|| {
        let help = match closest(name, names.iter().copied()) {
            Some(near) => format!("did you mean `{near}`?"),
            None => format!("choose one of: {}", names.join(", ")),
        };
        Diagnostic::new(format!("the experiment has no {what} `{name}`")).in_flag(format!("--{what} {name}")).help(help)
    })
}

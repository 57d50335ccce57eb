//! `guardtune replay`.

use std::path::{Path, PathBuf};

use super::args::ExperimentArgs;
use super::failure::Failure;
use super::print;
use crate::brain::closest;
use crate::input;
use crate::input::Diagnostic;
use crate::render::picture::PictureFormat;
use crate::render::replay::{page, picture};
use crate::store::file::PendingFile;
use crate::store::trace::{Replay, Trace};
use crate::tuning::{Experiment, Registry};
use crate::workflow::OutputKind;
use crate::world::{BakedLevel, Level};

#[derive(Debug, clap::Args)]
#[command(mut_arg("path", |path| path.value_name("EXPERIMENT|TRACE").help("An experiment's YAML file, or a .jsonl trace")))]
pub struct ReplayArgs {
    #[command(flatten)]
    experiment: ExperimentArgs,
    /// Who plays; an experiment needs it
    #[arg(long, value_name = "NAME")]
    intruder: Option<String>,
    /// Which of the episodes that `eval` plays, counted from 0; an experiment needs it
    #[arg(long, value_name = "N", value_parser = input::parse_count)]
    episode: Option<u64>,
    /// The level to play [default: the first]
    #[arg(long, value_name = "NAME")]
    level: Option<String>,
    /// A .html file for a page that plays it, .png or .svg for a picture of the paths, or .jsonl for a trace
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

pub enum ReplayFormat {
    Page,
    Trace,
    Picture(PictureFormat),
}

impl ReplayFormat {
    pub fn encode(self, replay: &Replay) -> Vec<u8> {
        match self {
            Self::Page => page(*replay, String::new()).into_bytes(),
            Self::Trace => replay.trace(),
            Self::Picture(format) => picture(replay).encode(format),
        }
    }
}

pub fn run(args: ReplayArgs, registry: &Registry) -> Result<(), Failure> {
    let format = format_of(&args.out)?;
    if input::has_extension(&args.experiment.path, &["jsonl"]) {
        return draw_trace(&args, format);
    }
    let (Some(intruder), Some(episode)) = (&args.intruder, args.episode) else {
        let refusal = Diagnostic::new("an experiment's replay needs `--intruder` and `--episode`");
        return Err(refusal.help("add `--intruder NAME --episode N`, or name a .jsonl trace instead").into());
    };
    let experiment = args.experiment.load(registry, Some(("--out", &*args.out, OutputKind::Replay)))?.experiment;
    let intruder = pick("intruder", intruder, experiment.intruders.iter().map(|one| (one.name.as_str(), one)))?;
    let level =
        experiment.all_levels().nth(pick_levels(&experiment, args.level.as_deref())?[0]).expect("it was picked");
    let file = PendingFile::create(&args.out)?;
    let level = BakedLevel::new(level.clone());
    let replay = Replay::of_eval(&experiment, &level, intruder, episode);
    file.finish(format.encode(&replay))?;
    print::out(format_args!("{}\nWrote {}", replay.summary(), args.out.display()))
}

fn draw_trace(args: &ReplayArgs, format: ReplayFormat) -> Result<(), Failure> {
    let path = &args.experiment.path;
    if args.intruder.is_some()
        || args.episode.is_some()
        || args.level.is_some()
        || args.experiment.overrides.are_given()
    {
        let refusal = Diagnostic::new("a trace is drawn as it was recorded, so no option can change it");
        return Err(refusal.in_file(path).help("give only `--out`").into());
    }
    input::check_not_input("--out", &args.out, [path])?;
    let trace = Trace::read(path)?;
    let contents = match format {
        ReplayFormat::Page => page(&trace, String::new()).into_bytes(),
        ReplayFormat::Picture(format) => picture(&&trace).encode(format),
        ReplayFormat::Trace => {
            let refusal = Diagnostic::new("it is a trace already").in_flag(format!("--out {}", args.out.display()));
            return Err(refusal.help("end the name with .html for a page, or .png or .svg for a picture").into());
        }
    };
    OutputKind::Replay.check("--out", &args.out)?;
    PendingFile::create(&args.out)?.finish(contents)?;
    print::out(format_args!("{}\nWrote {}", trace.summary(), args.out.display()))
}

pub fn format_of(path: &Path) -> Result<ReplayFormat, Diagnostic> {
    let format = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("html") => Some(ReplayFormat::Page),
        Some("jsonl") => Some(ReplayFormat::Trace),
        _ => PictureFormat::of(path).map(ReplayFormat::Picture),
    };
    format.ok_or_else(|| {
        Diagnostic::new("a replay cannot be written as this type of file")
            .in_flag(format!("--out {}", path.display()))
            .help("end the name with .html for a page that plays it, .png or .svg for a picture, or .jsonl for a trace")
    })
}

/// The one of `choices` that the flag `--<what>` names.
pub fn pick<'a, T>(
    what: &str,
    name: &str,
    choices: impl Iterator<Item = (&'a str, &'a T)>,
) -> Result<&'a T, Diagnostic> {
    let (names, items): (Vec<&str>, Vec<&T>) = choices.unzip();
    names.iter().position(|&known| known == name).map(|index| items[index]).ok_or_else(|| {
        let help = match closest(name, names.iter().copied()) {
            Some(near) => format!("did you mean `{near}`?"),
            None => format!("choose one of: {}", names.join(", ")),
        };
        Diagnostic::new(format!("the experiment has no {what} `{name}`")).in_flag(format!("--{what} {name}")).help(help)
    })
}

/// The indices of a level's sections, or of the one that a name stands for, or with no name of them all.
pub fn pick_levels(experiment: &Experiment, name: Option<&str>) -> Result<Vec<usize>, Diagnostic> {
    let sections = experiment.all_levels().filter(|level| level.section.is_some());
    let named = Level::wholes(experiment.all_levels()).chain(sections).map(|level| (level.name.as_str(), &level.name));
    let name = name.map(|name| pick("level", name, named)).transpose()?;
    let is_picked = |level: &Level| name.is_none_or(|name| [&level.name, &level.whole().name].contains(&name));
    Ok(experiment.all_levels().enumerate().filter(|(_, level)| is_picked(level)).map(|(index, _)| index).collect())
}

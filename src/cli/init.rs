//! `guardtune init`: a new project.

use std::path::{Path, PathBuf};

use super::failure::Failure;
use super::print;
use crate::input::{Diagnostic, parse_count};
use crate::text::counted;
use crate::workflow;
use crate::workflow::{MapSource, NewProject};

#[derive(Debug, clap::Args)]
pub struct InitArgs {
    /// The folder to write experiment.yaml, level.yaml and guard.yaml into
    dir: PathBuf,
    /// Start from this map, such as a Godot .tscn or a Tiled .tmx, instead of a small built-in level
    #[arg(long, value_name = "FILE")]
    map: Option<PathBuf>,
    /// A line of level.yaml to use in place of a guess, such as "terrain: {wall: {layer: Rocks}}"
    #[arg(long, value_name = "LINE", requires = "map")]
    with: Vec<String>,
    /// Start from a generated map, such as for a holdout level
    #[arg(long, value_name = "KIND", conflicts_with = "map")]
    generate: Option<Generator>,
    /// Which map to generate [default: 1]
    #[arg(long, value_name = "N", requires = "generate", conflicts_with = "map", value_parser = parse_count)]
    seed: Option<u64>,
    /// Start from your Unreal guards' numbers, such as SightRadius=1500,PeripheralVisionAngleDegrees=90
    #[arg(long, value_name = "COLUMN=VALUE,...")]
    from_unreal: Option<String>,
}

#[derive(Debug, Clone, Copy, clap::ValueEnum)]
enum Generator {
    /// One connected cave, grown by a cellular automaton
    Caves,
}

pub fn run(args: InitArgs) -> Result<(), Failure> {
    let map = match args.generate {
        Some(Generator::Caves) => MapSource::Caves { seed: args.seed.unwrap_or(1) },
        None => args.map.as_deref().map_or(MapSource::Yard, |path| MapSource::File { path, lines: &args.with }),
    };
    let project = workflow::init(&args.dir, map, args.from_unreal.as_deref())?;
    print::warnings(&project.warnings);
    print::out(summary(&project, args.from_unreal.is_some()))
}

fn summary(project: &NewProject, from_unreal: bool) -> String {
    let NewProject { level, area, scale, time_limit, .. } = project;
    let notes: String = project.notes.iter().map(|note| format!("{}\n", Diagnostic::new(note))).collect();
    let starts = if level.starts.len() == 1 { "a start".into() } else { counted(level.starts.len(), "start") };
    let (guards, goals) = (counted(level.guards.len(), "guard"), counted(level.goals.len(), "goal"));
    let floor = match level.grid.walkable() {
        all if all == *area => format!("{all} cells of floor"),
        all => format!("{area} connected cells of the map's {all}"),
    };
    let (level_path, experiment_path) = (argument(&project.level_path), argument(&project.experiment_path));
    let guard = if from_unreal {
        "your numbers from Unreal, in metres and whole angles".into()
    } else {
        format!("radii at {scale} times the defaults")
    };
    format!(
        "{notes}wrote {}: {guard}\n\
         wrote {level_path}: {guards}, {starts} and {goals} on {floor}\n\
         wrote {experiment_path}: first targets, and a time limit of {time_limit} s\n\
         \n\
         next:\n  \
         guardtune inspect level {level_path} --out level.png\n  \
         guardtune eval {experiment_path}\n  \
         guardtune tune {experiment_path}",
        argument(&project.profile_path)
    )
}

/// A path that can be pasted into a shell even if it holds spaces.
fn argument(path: &Path) -> String {
    let text = path.display().to_string();
    if text.contains(' ') { format!("\"{text}\"") } else { text }
}

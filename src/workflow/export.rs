//! From a run, a profile or an experiment to an export.

use std::ffi::OsStr;
use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use super::error::WorkflowError;
use crate::brain::{Profile, tidy};
use crate::input::{self, Diagnostic, ExperimentFile, Overrides};
use crate::output::{
    Export, ExportFormat, FinishedRun, Provenance, Reading, RunFolder, band, point_file, standing_reason,
};
use crate::tuning::{Registry, Standing, Verdict};
use crate::world::Level;

/// In bytes.
const MOST_SNIFFED: u64 = 1 << 20;

/// Whether an export to Godot is for 3D in metres or for 2D in pixels.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[non_exhaustive]
pub enum Space {
    /// As the folder's last export was. For a first one, pixels if the level has tiles of a known size, or else metres.
    #[default]
    AsLevel,
    /// Metres.
    Metres,
    /// This many pixels to the metre, or as many as the level's tiles have, or as the folder's last export had.
    Pixels(Option<f64>),
}

/// What may be chosen about an export.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct ExportOptions {
    /// What its own files start with, instead of `guard`.
    pub name: Option<String>,
    /// Its unit of length.
    pub space: Space,
    /// The level whose tiles give the scale, instead of a run's own.
    pub level: Option<PathBuf>,
    /// Where it is going, so that it can keep the scale of the export that is there.
    pub folder: Option<PathBuf>,
    /// The number of a point on a run's front, to export instead of the compromise.
    pub point: Option<usize>,
    /// The custom intruders and metrics that the run or experiment may name.
    pub registry: Registry,
}

struct Source {
    tiers: Vec<(Option<String>, Profile)>,
    levels: Vec<Level>,
    provenance: Provenance,
    warnings: Vec<Diagnostic>,
}

/// Reads the finished run, the profile or the experiment at `source`, and returns its export with what its user should know.
pub fn plan_export(
    source: &Path,
    format: ExportFormat,
    options: &ExportOptions,
) -> Result<(Export, Vec<Diagnostic>), WorkflowError> {
    let Source { tiers, mut levels, provenance, warnings } = match (source.is_dir(), options.point) {
        (true, None) => of_run(source, RunFolder::read_finished(source, &options.registry)?),
        (true, Some(number)) => of_point(source, RunFolder::read_finished(source, &options.registry)?, number)?,
        (false, Some(_)) if source.exists() => {
            let refusal = Diagnostic::new("`--point` needs the folder of a run, and this is a file").in_file(source);
            return Err(refusal.help("name the folder that `tune` made with the optimizer `nsga2`").into());
        }
        (false, _) => of_profile(source, &options.registry)?,
    };
    if let Some(level) = &options.level {
        levels = vec![input::load_level(level)?.value];
    }
    let mut export = Export::new(format, tiers, provenance);
    if let Some(name) = &options.name {
        export = export.named(name).map_err(|refusal| refusal.in_flag(format!("--name {name}")))?;
    }
    let is_godot = format == ExportFormat::Godot;
    let last = options.folder.as_deref().and_then(|folder| export.last_scale(folder));
    let pixels = match options.space {
        Space::Pixels(Some(pixels)) => Some(pixels),
        Space::Pixels(None) if !is_godot => Some(1.0),
        Space::Pixels(None) => {
            Some(tile_scale(&levels)?.or(last.flatten().filter(|_| options.level.is_none())).ok_or_else(|| {
                let help = "add `--pixels-per-metre N`, or name a level with a Tiled or LDtk map with `--level`";
                Diagnostic::new("there is no tile size to take the scale from").in_file(source).help(help)
            })?)
        }
        Space::AsLevel if is_godot => last.map_or_else(|| tile_scale(&levels), Ok)?,
        Space::AsLevel | Space::Metres => None,
    };
    if let Some(pixels) = pixels {
        export = export.in_pixels(pixels)?;
    }
    Ok((export, warnings))
}

/// The pixels to the metre of the levels that have tiles.
fn tile_scale(levels: &[Level]) -> Result<Option<f64>, Diagnostic> {
    let mut scales = levels.iter().filter_map(|level| Some((&level.name, pixels_per_metre(level)?)));
    let Some((first, scale)) = scales.next() else { return Ok(None) };
    let Some((second, other)) = scales.find(|&(_, other)| other != scale) else { return Ok(Some(scale)) };
    let message = format!("a metre is {scale} pixels in level `{first}` and {other} in `{second}`");
    Err(Diagnostic::new(message).help("add `--pixels-per-metre N` for 2D, or `--3d`"))
}

fn pixels_per_metre(level: &Level) -> Option<f64> {
    // By way of its text, a cell of 0.1 m stays 0.1 rather than the nearest `f32`.
    let as_written = |number: f32| number.to_string().parse::<f64>().ok();
    Some(tidy(as_written(level.cell_pixels?)? / as_written(level.cell_size)?))
}

/// A run's own `best.yaml` is exported as that run, so that it keeps its provenance and its warnings.
fn of_profile(path: &Path, registry: &Registry) -> Result<Source, WorkflowError> {
    let loaded = match input::load_profile(path) {
        Ok(loaded) => loaded,
        Err(refusal) => {
            return match input::load_experiment(path, &Overrides { registry: registry.clone(), ..Overrides::default() })
            {
                Ok(loaded) => of_experiment(path, loaded.value),
                Err(fault) => Err(if lists_levels(path) { fault } else { refusal }.into()),
            };
        }
    };
    let folder = std::path::absolute(path).ok().and_then(|path| path.parent().map(Path::to_owned)).unwrap_or_default();
    let is_this = |run: &FinishedRun| path.ends_with(input::tier_path(Path::new("best.yaml"), run.tier.as_deref()));
    let runs = name(path).starts_with("best.").then(|| RunFolder::read_finished(&folder, registry));
    if let Some(run) = runs.and_then(Result::ok).into_iter().flatten().find(is_this) {
        // One tier on its own is named as any other profile is.
        return Ok(Source { tiers: vec![(None, loaded.value)], ..of_run(&folder, vec![run]) });
    }
    let provenance = Provenance::new(format!("profile {}", name(path)), Vec::new());
    Ok(Source { tiers: vec![(None, loaded.value)], levels: Vec::new(), provenance, warnings: loaded.warnings })
}

/// Whether a file that cannot be read was meant as an experiment.
fn lists_levels(path: &Path) -> bool {
    path.is_file()
        && fs::File::open(path).is_ok_and(|file| {
            BufReader::new(file.take(MOST_SNIFFED))
                .lines()
                .map_while(Result::ok)
                .any(|line| line.starts_with("levels:"))
        })
}

/// The profiles that `tune --apply` wrote: one, or one for each tier.
fn of_experiment(path: &Path, file: ExperimentFile) -> Result<Source, WorkflowError> {
    let ExperimentFile { experiment, tuned, .. } = file;
    let tuned = tuned.ok_or_else(|| {
        let help = "add a line such as `tuned: tuned.yaml` and run `tune --apply`, or name a run's folder or a profile";
        Diagnostic::new("this is an experiment with no `tuned` profile to export").in_file(path).help(help)
    })?;
    let (mut tiers, mut warnings) = (Vec::new(), Vec::new());
    for tier in experiment.profile_tiers() {
        let applied = input::tier_path(&tuned, tier);
        if !applied.exists() {
            let refusal = Diagnostic::new(format!("the tuned profile {} has not been written", applied.display()));
            return Err(refusal.in_file(path).help("run `tune --apply`, or name a run's folder or a profile").into());
        }
        let loaded = input::load_profile(&applied)?;
        tiers.push((tier.map(str::to_owned), loaded.value));
        warnings.extend(loaded.warnings);
    }
    let provenance = Provenance::new(format!("experiment {}, as tuned", name(path)), Vec::new());
    Ok(Source { tiers, levels: experiment.levels, provenance, warnings })
}

fn of_run(folder: &Path, runs: Vec<FinishedRun>) -> Source {
    let missed = runs.iter().flat_map(|run| {
        let tier = run.tier.as_ref().map(|tier| format!("{tier}: ")).unwrap_or_default();
        let targets = run.result.after.targets.iter();
        let missed = targets.filter(|target| target.goal.is_none() && target.verdict == Verdict::Missed);
        missed.map(move |target| {
            let value = Reading::new(target.metric, &target.estimate).value;
            format!("{tier}{} is {value}, not {}", target.name, band(target))
        })
    });
    let missed: Vec<String> = missed.collect();
    let warning = (!missed.is_empty()).then(|| {
        Diagnostic::new(format!("the run missed its targets: {}", missed.join("; ")))
            .in_file(folder)
            .help("the exported guards will miss them too; the run's report.html says what stood in the way")
    });
    let after = &runs[0].result.after;
    let named = name(&folder.canonicalize().unwrap_or_else(|_| folder.to_owned()));
    let source = match &after.game {
        Some(game) => format!("run {named} (seed {}, played in the game {})", after.seed, game.name),
        None => format!("run {named} (seed {}, simulation version {})", after.seed, after.sim_version),
    };
    let outdated = runs[0].outdated(folder).filter(|_| after.game.is_none());
    Source {
        levels: runs[0].experiment.levels.clone(),
        tiers: runs.into_iter().map(|run| (run.tier, run.best)).collect(),
        provenance: Provenance::new(source, missed),
        warnings: warning.into_iter().chain(outdated).collect(),
    }
}

/// The run as if a point of its front were its result.
fn of_point(folder: &Path, mut runs: Vec<FinishedRun>, number: usize) -> Result<Source, Diagnostic> {
    let mut run = runs.swap_remove(0);
    let front = run.result.front.take().ok_or_else(|| {
        let help = "leave out `--point`, or tune two or three goals with the optimizer `nsga2`";
        Diagnostic::new("this run has no front to take a point from").in_file(folder).help(help)
    })?;
    let point = front.point(number).ok_or_else(|| {
        let help = format!("write a number from 1 to {}; the run's front.csv lists them", front.points.len());
        Diagnostic::new(format!("the run's front has no point {number}"))
            .in_flag(format!("--point {number}"))
            .help(help)
    })?;
    run.best = input::load_profile(&folder.join(point_file(number)))?.value;
    run.result.after.targets.clone_from(&point.targets);
    let mut source = of_run(folder, vec![run]);
    source.provenance.source = format!("point {number} of {}", source.provenance.source);
    if source.warnings.is_empty() && matches!(point.standing, Standing::Dominated | Standing::Outside) {
        let message = format!("in validation, point {number} was {} {}", point.standing, standing_reason(point));
        source.warnings.push(Diagnostic::new(message).in_file(folder).help("the run's front.csv lists the others"));
    }
    Ok(source)
}

fn name(path: &Path) -> String {
    path.file_name().map(OsStr::to_string_lossy).unwrap_or_default().into_owned()
}

//! From a run, a profile or an experiment to an export.

use std::ffi::OsStr;
use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use super::bundle::Export;
use super::format::ExportFormat;
use super::patrols::LevelPatrols;
use super::provenance::Provenance;
use crate::brain::{Profile, tidy};
use crate::input::{self, Diagnostic, ExperimentFile, Overrides};
use crate::render::estimates::status_reason;
use crate::store::run::{FinishedRun, RunError, RunFolder, alternative_file, point_file};
use crate::tuning::{Experiment, PointStatus, Registry};
use crate::workflow::apply::{missed_now, missed_targets, missed_when_applied};
use crate::workflow::error::WorkflowError;
use crate::world::Level;

/// In bytes.
const MOST_SNIFFED: u64 = 1 << 20;

/// Whether an export to Godot is for 3D in metres or for 2D in pixels.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum GodotSpace {
    /// As the folder's last export was. For a first one, pixels if the level has tiles of a known size, or else metres.
    #[default]
    AsLevel,
    Metres,
    /// This many pixels to the metre, or as many as the level's tiles have, or as the folder's last export had.
    Pixels(Option<f64>),
}

/// What may be chosen about an export.
#[derive(Debug, Clone, Default)]
pub struct ExportOptions {
    /// What its own files start with, instead of `guard`.
    pub name: Option<String>,
    /// Its unit of length.
    pub space: GodotSpace,
    /// The level whose tiles give the scale, instead of a run's own.
    pub level: Option<PathBuf>,
    /// Where it is going, so that it can keep the scale of the export that is there.
    pub folder: Option<PathBuf>,
    /// The number of a point on a run's front, to export instead of the compromise.
    pub point: Option<usize>,
    /// The number of one of a run's alternatives, to export instead of its result.
    pub alternative: Option<usize>,
    /// The custom intruders and metrics that the run or experiment may name.
    pub registry: Registry,
}

struct ExportSource {
    tiers: Vec<(Option<String>, Profile)>,
    /// The levels that were tuned for, and the holdout levels.
    levels: [Vec<Level>; 2],
    patrols: Vec<LevelPatrols>,
    provenance: Provenance,
    warnings: Vec<Diagnostic>,
}

/// Reads the finished run, the profile or the experiment at `source`, and returns its export with what its user should know.
pub fn plan_export(
    source: &Path,
    format: &'static ExportFormat,
    options: &ExportOptions,
) -> Result<(Export, Vec<Diagnostic>), WorkflowError> {
    let runs = || RunFolder::read_finished(source, &options.registry);
    let ExportSource { tiers, levels: [mut levels, holdouts], patrols, provenance, mut warnings } =
        match (options.point, options.alternative) {
            (Some(number), _) if source.is_dir() => of_point(source, runs()?, number)?,
            (_, Some(number)) if source.is_dir() => of_alternative(source, &runs()?, number)?,
            _ if source.is_dir() => of_run(source, runs()?),
            (Some(_), _) | (_, Some(_)) if source.exists() => {
                let (flag, how) =
                    options.point.map_or(("--alternative", ""), |_| ("--point", " with the optimizer `nsga2`"));
                let refusal = Diagnostic::new(format!("`{flag}` needs the folder of a run, and this is a file"));
                return Err(refusal.in_file(source).help(format!("name the folder that `tune` made{how}")).into());
            }
            _ => of_profile(source, &options.registry)?,
        };
    let mut export = Export::new(format, tiers, [levels.clone(), holdouts].concat(), patrols, provenance);
    if let Some(level) = &options.level {
        levels = vec![input::load_level(level)?.value];
    }
    if let Some(name) = &options.name {
        export = export.named(name).map_err(|refusal| refusal.in_flag(format!("--name {name}")))?;
    }

    let last = options.folder.as_deref().and_then(|folder| export.last_scale(folder));
    let pixels = match options.space {
        GodotSpace::Pixels(Some(pixels)) => Some(pixels),
        GodotSpace::Pixels(None) if !format.has_2d => Some(1.0),
        GodotSpace::Pixels(None) => {
            Some(tile_scale(&levels)?.or(last.flatten().filter(|_| options.level.is_none())).ok_or_else(|| {
                let help = "add `--pixels-per-metre N`, or name a level with a Tiled, LDtk or Godot map with `--level`";
                Diagnostic::new("there is no tile size to take the scale from").in_file(source).help(help)
            })?)
        }
        GodotSpace::AsLevel if format.has_2d => last.map_or_else(|| tile_scale(&levels), Ok)?,
        GodotSpace::AsLevel | GodotSpace::Metres => None,
    };
    if let Some(pixels) = pixels {
        export = export.in_pixels(pixels)?;
    }
    warnings.extend(export.scene_warnings());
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

/// A run's own `best.yaml`, an alternative or a point of its front is exported as that run, so that it keeps its
/// provenance and its warnings.
fn of_profile(path: &Path, registry: &Registry) -> Result<ExportSource, WorkflowError> {
    let loaded = match input::load_profile(path) {
        Ok(loaded) => loaded,
        Err(refusal) => {
            return match input::load_experiment(path, &Overrides { registry: registry.clone(), ..Overrides::default() })
            {
                Ok(loaded) => of_experiment(path, loaded.value, registry),
                Err(fault) => Err(if lists_levels(path) { fault } else { refusal }.into()),
            };
        }
    };
    input::check_filled(path)?;
    let (mut missed, mut warnings) = (Vec::new(), loaded.warnings);
    if let Some(folder) = RunFolder::holding(path).filter(|folder| folder.join("result.json").exists()) {
        match RunFolder::read_finished(&folder, registry) {
            Ok(runs) => {
                let is_at = |name: PathBuf| input::is_same_file(&folder.join(name), path);
                let points = runs[0].result.front.iter().flat_map(|front| &front.points);
                if let Some(number) = points.map(|point| point.point).find(|&number| is_at(point_file(number))) {
                    return of_point(&folder, runs, number);
                }
                if let Some(number) = (1..=runs[0].result.alternatives.len()).find(|&it| is_at(alternative_file(it))) {
                    return of_alternative(&folder, &runs, number);
                }
                let best = |run: &FinishedRun| input::tier_path(Path::new("best.yaml"), run.tier.as_deref());
                if let Some(run) = runs.into_iter().find(|run| is_at(best(run))) {
                    // One tier on its own is named as any other profile is.
                    let patrols = patrols_of(None, &run.tuned());
                    return Ok(ExportSource {
                        tiers: vec![(None, loaded.value)],
                        patrols,
                        ..of_run(&folder, vec![run])
                    });
                }
            }
            Err(RunError::Refused(problem)) => {
                let message = format!("it is exported without its run's verdicts: {}", problem.message);
                warnings.push(Diagnostic::new(message).in_file(path).help("measure it with `eval --profile`"));
            }
            Err(error) => return Err(error.into()),
        }
    }
    if input::patrols_beside(path).is_file() {
        let warning = Diagnostic::new("a profile names no levels, so the patrols beside it are not exported");
        let help =
            "export its run or its experiment; after `play`, copy the guards of the saved level into yours first";
        warnings.push(warning.in_file(input::patrols_beside(path)).help(help));
    }
    match missed_when_applied(path, &loaded.value) {
        Ok(recorded) => missed = recorded,
        Err(warning) => warnings.push(warning),
    }
    warnings.extend(missed_warning("the profile", &missed, path, "tune again, or change the bands"));
    let provenance = Provenance::new(format!("profile {}", name(path)), missed);
    Ok(ExportSource {
        tiers: vec![(None, loaded.value)],
        levels: Default::default(),
        patrols: Vec::new(),
        provenance,
        warnings,
    })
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

/// The profiles and patrols that `tune --apply` wrote: those of the experiment, or of each tier.
fn of_experiment(path: &Path, file: ExperimentFile, registry: &Registry) -> Result<ExportSource, WorkflowError> {
    let ExperimentFile { experiment, tuned, level_files, .. } = file;
    let has_only_patrols = experiment.patrols.is_some() && experiment.genes.is_empty();
    if tuned.is_none() && !has_only_patrols {
        let help = "add a line such as `tuned: tuned.yaml` and run `tune --apply`, or name a run's folder or a profile";
        return Err(Diagnostic::new("this is an experiment with no `tuned` profile to export")
            .in_file(path)
            .help(help)
            .into());
    }
    let applied = |tier| match &tuned {
        Some(tuned) => input::tier_path(tuned, tier),
        None => input::applied_patrols(&level_files[0], path, tier),
    };
    let (mut tiers, mut patrols, mut missed, mut warnings) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for tier in experiment.profile_tiers() {
        let (applied, what) = (applied(tier), if tuned.is_some() { "tuned profile" } else { "file of patrols" });
        if !applied.exists() {
            let refusal = Diagnostic::new(format!("the {what} {} has not been written", applied.display()));
            return Err(refusal.in_file(path).help("run `tune --apply`, or name a run's folder or a profile").into());
        }
        input::check_filled(&applied)?;
        let (tier, registry) = (tier.map(str::to_owned), registry.clone());
        let overrides = Overrides { prefer_tuned: true, tier: tier.clone(), registry, ..Overrides::default() };
        let loaded = input::load_experiment(path, &overrides)?;
        missed.extend(in_tier(tier.as_deref(), missed_now(&applied, &loaded.value.experiment)?));
        warnings.retain(|known| !loaded.warnings.contains(known));
        warnings.extend(loaded.warnings);
        patrols.extend(patrols_of(tier.as_deref(), &loaded.value.experiment));
        tiers.push((tier, loaded.value.experiment.profile));
    }
    let files: Vec<_> = experiment.profile_tiers().map(|tier| name(&applied(tier))).collect();
    warnings.extend(missed_warning("the applied profile", &missed, path, "tune again, or change the bands"));
    let provenance = Provenance::new(format!("experiment {}, as tuned in {}", name(path), files.join(", ")), missed);
    Ok(ExportSource { tiers, levels: whole_levels(&experiment), patrols, provenance, warnings })
}

fn whole_levels(experiment: &Experiment) -> [Vec<Level>; 2] {
    [&experiment.levels, &experiment.holdout_levels].map(|levels| Level::wholes(levels).cloned().collect())
}

fn patrols_of(tier: Option<&str>, tuned: &Experiment) -> Vec<LevelPatrols> {
    let levels = Level::wholes(&tuned.levels).filter(|_| tuned.patrols.is_some());
    levels.map(|level| LevelPatrols { tier: tier.map(str::to_owned), level: level.clone() }).collect()
}

fn in_tier(tier: Option<&str>, missed: Vec<String>) -> impl Iterator<Item = String> + use<> {
    let tier = tier.map(|tier| format!("{tier}: ")).unwrap_or_default();
    missed.into_iter().map(move |target| format!("{tier}{target}"))
}

fn missed_warning(subject: &str, missed: &[String], path: &Path, next: &str) -> Option<Diagnostic> {
    let warning = Diagnostic::new(format!("{subject} missed its targets: {}", missed.join("; "))).in_file(path);
    (!missed.is_empty()).then(|| warning.help(format!("the exported guards will miss them too; {next}")))
}

fn of_run(folder: &Path, runs: Vec<FinishedRun>) -> ExportSource {
    let missed = runs.iter().flat_map(|run| in_tier(run.tier.as_deref(), missed_targets(&run.result.after.targets)));
    let missed: Vec<String> = missed.collect();
    let warning = missed_warning("the run", &missed, folder, "the run's report.html says what stood in the way");
    let after = &runs[0].result.after;
    let named = name(&folder.canonicalize().unwrap_or_else(|_| folder.to_owned()));
    let source = match &after.game {
        Some(game) => format!("run {named} (seed {}, played in the game {})", after.seed, game.name),
        None => format!("run {named} (seed {}, simulation version {})", after.seed, after.sim_version),
    };
    let outdated = runs[0].outdated(folder).filter(|_| after.game.is_none());
    ExportSource {
        levels: whole_levels(&runs[0].experiment),
        patrols: runs.iter().flat_map(|run| patrols_of(run.tier.as_deref(), &run.tuned())).collect(),
        tiers: runs.into_iter().map(|run| (run.tier, run.best)).collect(),
        provenance: Provenance::new(source, missed),
        warnings: warning.into_iter().chain(outdated).collect(),
    }
}

fn of_alternative(folder: &Path, runs: &[FinishedRun], number: usize) -> Result<ExportSource, WorkflowError> {
    let mut source = of_run(folder, vec![runs[0].with_alternative(number)?]);
    source.provenance.source = format!("alternative {number} of {}", source.provenance.source);
    Ok(source)
}

/// The run as if a point of its front were its result.
fn of_point(folder: &Path, mut runs: Vec<FinishedRun>, number: usize) -> Result<ExportSource, WorkflowError> {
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
    run.best = point.profile(&run.experiment).map_err(|error| Diagnostic::new(error.message).in_file(folder))?;
    run.result.after.targets.clone_from(&point.targets);
    let mut source = of_run(folder, vec![run]);
    source.provenance.source = format!("point {number} of {}", source.provenance.source);
    if source.warnings.is_empty() && matches!(point.standing, PointStatus::Dominated | PointStatus::Outside) {
        let message = format!("in validation, point {number} was {} {}", point.standing, status_reason(point));
        source.warnings.push(Diagnostic::new(message).in_file(folder).help("the run's front.csv lists the others"));
    }
    Ok(source)
}

fn name(path: &Path) -> String {
    path.file_name().map(OsStr::to_string_lossy).unwrap_or_default().into_owned()
}

//! `guardtune export`: the guards and their brain, for a game engine.

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::failure::Failure;
use super::print;
use crate::input::Diagnostic;
use crate::tuning::Registry;
use crate::workflow;
use crate::workflow::{Difference, EXPORT_FORMATS, Export, ExportFormat, ExportOptions, GodotSpace, WrittenFiles};

#[derive(Debug, clap::Args)]
pub struct ExportArgs {
    /// The folder of a finished run, a profile, or an experiment whose tuned profiles have been applied
    #[arg(value_name = "RUN|PROFILE|EXPERIMENT")]
    source: PathBuf,
    /// The engine or format
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = formats())]
    to: &'static ExportFormat,
    /// The folder to write into, such as one inside your game's project
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// What the guards' names start with, so that several exports can share a folder [default: guard]
    #[arg(long)]
    name: Option<String>,
    /// For a run of `nsga2`: this point of its front [default: the compromise]
    #[arg(long, value_name = "N")]
    point: Option<usize>,
    /// For a run: this one of its alternatives, instead of its result
    #[arg(long, value_name = "N", conflicts_with = "point")]
    alternative: Option<usize>,
    /// Write nothing, and exit with 1 if the folder no longer matches
    #[arg(long, conflicts_with = "force")]
    check: bool,
    /// Replace files even if they were edited, and remove tiers that the source lacks
    #[arg(long)]
    force: bool,
    /// For Godot in 2D, at this scale [default: as the folder's last export, or from the level's tile size]
    #[arg(long, value_name = "N", alias = "pixels-per-meter", allow_negative_numbers = true)]
    pixels_per_metre: Option<f64>,
    /// For Godot in 2D, and refuse if no scale is known
    #[arg(long = "2d")]
    is_2d: bool,
    /// For Godot in 3D, in metres, even if the level has tiles
    #[arg(long = "3d", conflicts_with_all = ["is_2d", "pixels_per_metre", "level"])]
    is_3d: bool,
    /// For Godot in 2D, at the scale of this level's tiles
    #[arg(long, value_name = "FILE", conflicts_with = "pixels_per_metre")]
    level: Option<PathBuf>,
}

fn formats() -> impl TypedValueParser<Value = &'static ExportFormat> {
    let named = |name: String| EXPORT_FORMATS.iter().find(|format| format.name.eq_ignore_ascii_case(&name));
    PossibleValuesParser::new(EXPORT_FORMATS.iter().map(|format| format.name))
        .try_map(move |name| named(name).ok_or("no such format"))
}

pub fn run(args: ExportArgs, registry: &Registry) -> Result<(), Failure> {
    let mut options = ExportOptions {
        point: args.point,
        alternative: args.alternative,
        registry: registry.clone(),
        ..ExportOptions::default()
    };
    options.space = match args.pixels_per_metre {
        pixels if pixels.is_some() || args.is_2d || args.level.is_some() => GodotSpace::Pixels(pixels),
        _ if args.is_3d => GodotSpace::Metres,
        _ => GodotSpace::AsLevel,
    };
    (options.name, options.level, options.folder) = (args.name, args.level, Some(args.out.clone()));
    let (export, warnings) = workflow::plan_export(&args.source, args.to, &options)?;
    print::warnings(&warnings);
    if args.check {
        return check(&export, &args.source, &args.out);
    }
    let written = export.write(&args.out, args.force)?;
    let WrittenFiles { changed, unchanged, removed, .. } = written;
    let named: String = removed.iter().map(|path| format!("removed: {}\n", path.escape_debug())).collect();
    print::out(format_args!(
        "exported {} to {}, in {}\nfrom: {}\nfiles: {} written, {} unchanged, {} removed\n{named}next: {}",
        export.guard_names().join(", "),
        args.to.name,
        export.units(),
        Diagnostic::new(export.source()),
        changed.len(),
        unchanged.len(),
        removed.len(),
        args.out.join(export.readme()).display()
    ))
}

fn check(export: &Export, source: &Path, out: &Path) -> Result<(), Failure> {
    let differences = export.check(out)?;
    if differences.is_empty() {
        return print::out(format_args!("{} matches {}", out.display(), source.display()));
    }
    differences.iter().try_for_each(print::out)?;
    export.keeps_tiers(out).map_err(Failure::Check)?;
    let help = match differences.iter().any(|difference| matches!(difference, Difference::Edited(_))) {
        true => "carry any edit that you want to keep over to the profile, then export with `--force`",
        false => "export again, without `--check`",
    };
    let mismatch = Diagnostic::new(format!("the export does not match {}", source.display()));
    Err(Failure::Check(mismatch.in_file(out).help(help)))
}

//! `guardtune inspect`: small questions about one file.

use std::path::{Path, PathBuf};

use serde_json::json;

use super::failure::Failure;
use super::{print, route};
use crate::brain::{Brain, Sighting};
use crate::input;
use crate::input::Diagnostic;
use crate::render::map::level_picture;
use crate::render::picture::PictureFormat;
use crate::store::file::PendingFile;
use crate::workflow::OutputKind;
use crate::world::{BakedLevel, Level, Terrain};

#[derive(Debug, clap::Args)]
pub struct InspectArgs {
    #[command(subcommand)]
    command: InspectCommand,
    /// Print JSON
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Debug, clap::Subcommand)]
enum InspectCommand {
    /// Check a level or a map, and count what is in it
    Level {
        /// A level's YAML file, or a bare map such as a Tiled .tmx
        file: PathBuf,
        /// Draw it to a .png or .svg file
        #[arg(long, value_name = "PICTURE")]
        out: Option<PathBuf>,
        /// For a bare map, a line of a level file to use in place of a guess
        #[arg(long, value_name = "LINE")]
        with: Vec<String>,
        /// List the layers, classes, names and properties of a scene, a model or an editor's map instead
        #[arg(long, conflicts_with = "out")]
        contents: bool,
    },
    /// Find a guard's way between two places, which no door blocks, or for each row of a Moving AI scenario
    Route(route::RouteArgs),
    /// Work out how alarming a sighting is to a guard, from 0 to 1
    Fuzzy {
        /// A profile's YAML file
        profile: PathBuf,
        /// The sighting in metres, degrees and m/s, such as distance=3,bearing=10,light=1,speed=2
        #[arg(long, value_name = "SIGHTING")]
        at: String,
    },
}

pub fn run(InspectArgs { command, json }: InspectArgs) -> Result<(), Failure> {
    match command {
        InspectCommand::Level { file, with, contents: true, .. } => contents(&file, &with, json),
        InspectCommand::Level { file, out, with, .. } => level(&file, &with, out.as_deref(), json),
        InspectCommand::Route(args) => route::run(&args, level_or_map(&args.map, &[])?.0, json),
        InspectCommand::Fuzzy { profile, at } => fuzzy(&profile, &input::parse_sighting(&at)?, json),
    }
}

fn contents(file: &Path, lines: &[String], json: bool) -> Result<(), Failure> {
    let contents = input::map_contents(file, lines)?;
    if json {
        return print::out(json!({"contents": contents}));
    }
    contents.into_iter().try_for_each(|line| print::out(Diagnostic::new(line)))
}

fn level(file: &Path, lines: &[String], picture: Option<&Path>, json: bool) -> Result<(), Failure> {
    let (level, files) = level_or_map(file, lines)?;
    if let Some(path) = picture {
        input::check_not_input("--out", path, &files)?;
        draw(&level, path)?;
    }
    let (width, height, walkable) = (level.grid.width(), level.grid.height(), level.grid.walkable());
    let (guards, starts, goals) = (level.guards.len(), level.starts.len(), level.goals.len());
    if json {
        return print::out(
            json!({"width": width, "height": height, "walkable": walkable, "guards": guards, "floors": level.floors.len().max(1)}),
        );
    }
    let counts =
        Terrain::ALL.iter().map(|terrain| (terrain, level.grid.cells().iter().filter(|&cell| cell == terrain).count()));
    let counts =
        counts.filter(|&(_, count)| count > 0).map(|(terrain, count)| format!("{count} {terrain:?}").to_lowercase());
    let terrain = counts.collect::<Vec<_>>().join(", ");
    let sections = level.checkpoints.len() + usize::from(!level.checkpoints.is_empty());
    let more = [
        ("floors", level.floors.len()),
        ("sections", sections),
        ("doors", level.doors.len()),
        ("lamps", level.light.lamps.len()),
    ];
    let more: String =
        more.iter().filter(|(_, count)| *count > 0).map(|(what, count)| format!("\n{what:<10}{count}")).collect();
    print::out(format_args!(
        "name      {}\n\
         size      {width} x {height} cells of {} m\n\
         walkable  {walkable}\n\
         terrain   {terrain}\n\
         guards    {guards}\n\
         starts    {starts}\n\
         goals     {goals}{more}",
        level.name, level.cell_size
    ))
}

fn draw(level: &Level, path: &Path) -> Result<(), Failure> {
    let format = PictureFormat::of(path).ok_or_else(|| {
        Diagnostic::new("cannot tell what kind of picture to draw")
            .in_flag(format!("--out {}", path.display()))
            .help("end the file's name with `.png` or `.svg`")
    })?;
    OutputKind::Replay.check("--out", path)?;
    let file = PendingFile::create(path)?;
    file.finish(level_picture(&BakedLevel::new(level.clone())).encode(format))?;
    print::note(format_args!("wrote {}", path.display()));
    Ok(())
}

fn fuzzy(profile: &Path, sighting: &Sighting, json: bool) -> Result<(), Failure> {
    let loaded = input::load_profile(profile)?;
    print::warnings(&loaded.warnings);
    let alarm = Brain::new(&loaded.value).alarm(sighting);
    if json { print::out(json!({"alarm": alarm})) } else { print::out(format_args!("alarm {alarm:.3}")) }
}

/// The level, and the files that it was read from. A bare map has only the guards, starts and goals that it marks.
fn level_or_map(file: &Path, lines: &[String]) -> Result<(Level, Vec<PathBuf>), Diagnostic> {
    if input::is_map_file(file) {
        let loaded = input::draft_level(file, lines)?;
        loaded.value.notes.iter().for_each(|note| print::note(Diagnostic::new(note)));
        print::warnings(&loaded.warnings);
        return Ok((loaded.value.level, loaded.files));
    }
    if let Some(line) = lines.first() {
        let refusal = Diagnostic::new("`--with` is for a bare map").in_flag(format!("--with \"{line}\""));
        return Err(refusal.help("write the line in the level file"));
    }
    let loaded = input::load_level(file)?;
    print::warnings(&loaded.warnings);
    Ok((loaded.value, loaded.files))
}

//! `guardtune inspect`: small questions about one file.

use std::path::{Path, PathBuf};

use guardtune::brain::{Brain, Sighting};
use guardtune::input::{self, Diagnostic};
use guardtune::output::{self, PendingFile, PictureFormat};
use guardtune::world::{BakedLevel, Level};
use serde_json::json;

use super::failure::Failure;
use super::{print, route};

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(subcommand)]
    subject: Subject,
    /// Print JSON
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Debug, clap::Subcommand)]
enum Subject {
    /// Check a level or a map, and count what is in it
    Level {
        /// A level's YAML file, or a Moving AI .map
        file: PathBuf,
        /// Draw it to a .png or .svg file
        #[arg(long, value_name = "PICTURE")]
        out: Option<PathBuf>,
    },
    /// Find the way between two places, or for each row of a Moving AI scenario
    Route(route::Args),
    /// Work out how alarming a sighting is to a guard, from 0 to 1
    Fuzzy {
        /// A profile's YAML file
        profile: PathBuf,
        /// The sighting in metres, degrees and m/s, such as distance=3,bearing=10,light=1,speed=2
        #[arg(long, value_name = "SIGHTING")]
        at: String,
    },
}

pub fn run(Args { subject, json }: Args) -> Result<(), Failure> {
    match subject {
        Subject::Level { file, out } => level(&file, out.as_deref(), json),
        Subject::Route(args) => route::run(&args, level_or_map(&args.map)?.0, json),
        Subject::Fuzzy { profile, at } => fuzzy(&profile, &input::parse_sighting(&at)?, json),
    }
}

fn level(file: &Path, picture: Option<&Path>, json: bool) -> Result<(), Failure> {
    let (level, files) = level_or_map(file)?;
    if let Some(path) = picture {
        input::check_not_input("--out", path, &files)?;
        draw(&level, path)?;
    }
    let (width, height, walkable) = (level.grid.width(), level.grid.height(), level.grid.walkable());
    let (guards, starts, goals) = (level.guards.len(), level.starts.len(), level.goals.len());
    if json {
        return print::out(json!({"width": width, "height": height, "walkable": walkable, "guards": guards}));
    }
    print::out(format_args!(
        "name      {}\n\
         size      {width} x {height} cells of {} m\n\
         walkable  {walkable}\n\
         guards    {guards}\n\
         starts    {starts}\n\
         goals     {goals}",
        level.name, level.cell_size
    ))
}

fn draw(level: &Level, path: &Path) -> Result<(), Failure> {
    let format = PictureFormat::of(path).ok_or_else(|| {
        Diagnostic::new("cannot tell what kind of picture to draw")
            .in_flag(format!("--out {}", path.display()))
            .help("end the file's name with `.png` or `.svg`")
    })?;
    let file = PendingFile::create(path)?;
    file.finish(output::level_picture(&BakedLevel::new(level.clone())).encode(format))?;
    print::note(format_args!("wrote {}", path.display()));
    Ok(())
}

fn fuzzy(profile: &Path, sighting: &Sighting, json: bool) -> Result<(), Failure> {
    let loaded = input::load_profile(profile)?;
    print::warnings(&loaded.warnings);
    let alarm = Brain::new(&loaded.value).alarm(sighting);
    if json { print::out(json!({"alarm": alarm})) } else { print::out(format_args!("alarm {alarm:.3}")) }
}

/// The level, and the files that it was read from. A bare map is a level with nobody in it.
fn level_or_map(file: &Path) -> Result<(Level, Vec<PathBuf>), Diagnostic> {
    if input::is_map_file(file) {
        let level = Level::new(file.file_stem().unwrap_or_default().to_string_lossy(), input::load_map(file)?);
        return Ok((level, vec![file.to_owned()]));
    }
    let loaded = input::load_level(file)?;
    print::warnings(&loaded.warnings);
    Ok((loaded.value, loaded.files))
}

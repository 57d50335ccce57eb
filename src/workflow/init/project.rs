//! Writing a new project's folder.

use std::fs;
use std::path::{Path, PathBuf};

use super::caves::caves;
use super::layout::{DraftLayout, lay_out};
use super::text;
use super::unreal::from_unreal;
use crate::brain::Profile;
use crate::input::{Diagnostic, FileKind, LevelDraft, draft_level, path_from};
use crate::store::file::{WriteError, write_file};
use crate::workflow::error::WorkflowError;
use crate::workflow::schema::{add_schemas, schema_line};
use crate::world::{Grid, Level};

/// The experiment is written last, so that it never names a file that is not there.
const FILES: [&str; 3] = ["guard.yaml", "level.yaml", "experiment.yaml"];
/// Not written here, but the experiment would take one that it finds for its own.
const TUNED_FILE: &str = "tuned.yaml";

/// Where a new project's map comes from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum MapSource<'a> {
    Yard,
    /// A file, which the level names rather than copies, with lines of the level file that take the place of guesses.
    File {
        path: &'a Path,
        /// Such as `terrain: {wall: {layer: Rocks}}`.
        lines: &'a [String],
    },
    /// Caves grown from a seed. The level is named after it, so that several can share an experiment.
    Caves {
        /// The same seed gives the same files.
        seed: u64,
    },
}

impl<'a> MapSource<'a> {
    fn file(self) -> Option<&'a Path> {
        if let Self::File { path, .. } = self { Some(path) } else { None }
    }
}

/// What [`init`] wrote, and what it decided.
#[derive(Debug, Clone)]
pub struct NewProject {
    pub profile_path: PathBuf,
    pub level_path: PathBuf,
    pub experiment_path: PathBuf,
    /// The level, with the guards, start and goals that were placed.
    pub level: Level,
    /// The cells of floor that they were spread over: fewer than all on a large or divided map.
    pub area: usize,
    /// The factor on the default radii and on their genes' bounds.
    pub scale: f64,
    /// In seconds.
    pub time_limit: u32,
    /// What was guessed about the map and what could not be told, a line each.
    pub notes: Vec<String>,
    /// What is allowed in the map but probably not meant.
    pub warnings: Vec<Diagnostic>,
}

/// Writes a project into `folder`. No file is ever replaced.
///
/// With `unreal`, such as `SightRadius=1500,HearingRange=900`, its profile exports to Unreal with those numbers.
pub fn init(folder: &Path, map: MapSource, unreal: Option<&str>) -> Result<NewProject, WorkflowError> {
    let paths = FILES.map(|name| folder.join(name));
    let tuned = folder.join(TUNED_FILE);
    if let Some(taken) = paths.iter().chain([&tuned]).find(|path| path.symlink_metadata().is_ok()) {
        let refusal = Diagnostic::new(format!("`{}` already exists", taken.display()));
        return Err(refusal.help("choose another folder, or move that file away; nothing was written").into());
    }
    let (mut draft, mut warnings) = draft(map)?;
    let radius = |profile: Profile| profile.sight.detection_radius;
    let stated = unreal.and_then(|settings| from_unreal(&Profile::default(), settings).ok()).map(radius);
    let layout = complete(&draft, map, stated.filter(|&stated| stated != radius(Profile::default())))?;
    let usual = text::usual_profile(&layout);
    let guard = unreal.map(|settings| from_unreal(&usual, settings)).transpose()?.unwrap_or(usual);
    let unwritable = |cause| WriteError::new(folder, cause);
    fs::create_dir_all(folder).map_err(unwritable)?;
    if let Some(project) = draft.path_setting_mut() {
        *project = path_from(folder, Path::new(&project.as_str().unwrap_or_default().replace('\\', "/")))
            .map_err(unwritable)?
            .into();
    }
    let link = map.file().map(|map| path_from(folder, map)).transpose().map_err(unwritable)?;

    add_schemas(folder)?;
    let texts = [
        text::profile(&layout, &guard),
        text::level(&layout, &draft, link.as_deref()),
        text::experiment(&layout, &guard),
    ];
    let kinds = [FileKind::Profile, FileKind::Level, FileKind::Experiment];
    let texts = kinds.into_iter().zip(texts).map(|(kind, text)| schema_line(kind) + &text);
    for (written, (path, text)) in paths.iter().zip(texts).enumerate() {
        // Half a project would stand in the way of a second try.
        write_file(path, text).inspect_err(|_| paths[..written].iter().for_each(|path| drop(fs::remove_file(path))))?;
    }
    let [profile_path, level_path, experiment_path] = paths;
    let time_limit = text::time_limit(&layout);
    warnings.extend(layout_warnings(&layout).map(|warning| warning.in_file(&level_path)));
    let DraftLayout { level, area, scale, outside, .. } = layout;
    let parts = [
        (!draft.has_guards(), "the guards"),
        (draft.level.starts.is_empty(), "the start"),
        (draft.level.goals.is_empty(), "the goals"),
    ];
    let made_up: Vec<_> = parts.into_iter().filter_map(|(placed, part)| placed.then_some(part)).collect();
    let mut notes = draft.notes;
    if outside > 0 {
        notes
            .push(format!("kept the draft inside the walls, and left the {outside} cells of floor around them unused"));
    }
    if !notes.is_empty() && !made_up.is_empty() {
        notes.push(format!("made up, as a draft to edit: {}", made_up.join(", ")));
    }
    Ok(NewProject { profile_path, level_path, experiment_path, level, area, scale, time_limit, notes, warnings })
}

fn layout_warnings(layout: &DraftLayout) -> impl Iterator<Item = Diagnostic> {
    let split = Diagnostic::new("a doubtful guess: the floor is in separate parts, and the draft is on the largest")
        .help(
            "if doors join them, keep those out of the walls; to use another part, move the start and the rest there",
        );
    let exposed = Diagnostic::new("found no way to keep the start out of the guards' sight")
        .help("move the start or the guards, or raise `cell_size` if the level is larger than it was taken to be");
    [layout.is_split.then_some(split), layout.is_exposed.then_some(exposed)].into_iter().flatten()
}

/// The draft, and the warnings about it.
fn draft(map: MapSource) -> Result<(LevelDraft, Vec<Diagnostic>), Diagnostic> {
    let yard = || Grid::from_drawing(include_str!("templates/yard.txt")).expect("the built-in yard is well drawn");
    let drawn = |name: &str, grid| Ok((LevelDraft::drawn(Level::new(name, grid)), Vec::new()));
    let read = |path, lines| draft_level(path, lines).map(|loaded| (loaded.value, loaded.warnings));
    match map {
        MapSource::Yard => drawn("level", yard()),
        MapSource::Caves { seed } => drawn(&format!("caves-{seed}"), caves(seed)),
        MapSource::File { path, lines } => read(path, lines),
    }
}

fn complete(draft: &LevelDraft, map: MapSource, sight_radius: Option<f64>) -> Result<DraftLayout, Diagnostic> {
    let refuse = |message: String, help: String| {
        Diagnostic::new(message).in_file(map.file().unwrap_or(Path::new(""))).details(draft.notes.clone()).help(help)
    };
    let mut layout = lay_out(draft, sight_radius).ok_or_else(|| {
        let help = "a level needs at least three cells of floor that are joined by their sides";
        refuse("the map has no room for a start, a goal and a guard".into(), help.into())
    })?;
    layout.level.settle().map_err(|error| refuse(error.message, error.help))?;
    Ok(layout)
}

//! A level read from a bare map, by guessing the level file that would describe it.

use std::path::{Path, PathBuf};

use serde_json::{Map, Value, json};

use super::assembly::Assembly;
use super::level_keys::LEVEL;
use super::yaml::{Document, Field, inline, to_value, to_yaml};
use crate::input::import::MapFormat;
use crate::input::import::coordinates::{CellCoordinates, Coordinates};
use crate::input::import::formats::{import, importer_for, is_map_file, scene_noun};
use crate::input::source::{Diagnostic, Loaded, Origin, Reader, Source};
use crate::world::{Level, LevelPart};

/// Stands for the file of keys that are only in memory.
const UNWRITTEN: &str = "--with";
/// When more guards than this cannot walk their routes, the guess was wrong as a whole.
const MOST_LEFT_OUT: usize = 8;

/// What could be made of a map.
pub struct LevelDraft {
    /// It lacks whichever of guards, starts and goals were not found.
    pub level: Level,
    /// What was guessed and what could not be told, a line each.
    pub notes: Vec<String>,
    /// The level file's keys, but for `map`.
    keys: Map<String, Value>,
    /// The coordinates that its points are typed in.
    pub(crate) frame: Box<dyn Coordinates>,
    format: MapFormat,
}

/// Reads a map on its own. Each of `lines` is a line of a level file, which takes the place of a guess.
pub fn draft_level(path: &Path, lines: &[String]) -> Result<Loaded<LevelDraft>, Diagnostic> {
    let blame = |diagnostic: Diagnostic| match &diagnostic.origin {
        Some(Origin::Text(file, _) | Origin::File(file)) if file == Path::new(UNWRITTEN) => match lines {
            [] => diagnostic.in_file(path),
            _ => {
                diagnostic.in_flag(lines.iter().map(|line| format!("--with \"{line}\"")).collect::<Vec<_>>().join(" "))
            }
        },
        _ => diagnostic,
    };
    let mut loaded = Reader::load(|reader| draft(reader, path, lines)).map_err(blame)?;
    // The map is read once to guess and once to check.
    for warning in std::mem::take(&mut loaded.warnings).into_iter().map(blame) {
        if !loaded.warnings.contains(&warning) {
            loaded.warnings.push(warning);
        }
    }
    Ok(loaded)
}

/// Lines that list what a selector could pick on a map, given the map or a level file that names it.
pub fn map_contents(path: &Path, lines: &[String]) -> Result<Vec<String>, Diagnostic> {
    let reader = &mut Reader::default();
    let is_bare = is_map_file(path);
    let document = if is_bare { given(lines)? } else { Document::parse(reader.read(path)?)? };
    let root = document.root();
    let map = if is_bare { Some(path.to_owned()) } else { root.get("map").map(|map| map.file_path()).transpose()? };
    let importer = map.as_deref().and_then(|map| importer_for(map).ok());
    let scene = importer.zip(map).map_or(Ok(None), |(importer, map)| importer.scene(reader, &map, &root))?;
    let refusal = Diagnostic::new(format!("only {} has things to select", scene_noun())).in_file(path);
    Ok(scene.ok_or(refusal.help("leave out `--contents`"))?.contents())
}

fn given(lines: &[String]) -> Result<Document, Diagnostic> {
    unwritten(lines.iter().map(|line| format!("{}\n", line.trim())).collect())
}

fn unwritten(text: String) -> Result<Document, Diagnostic> {
    Document::parse(Source { path: PathBuf::from(UNWRITTEN), text })
}

fn draft(reader: &mut Reader, path: &Path, lines: &[String]) -> Result<LevelDraft, Diagnostic> {
    let importer = importer_for(path)?;
    let given = given(lines)?;
    let given = given.root();
    let mut allowed = LEVEL.names();
    allowed.retain(|key| !["format", "map", "grid"].contains(key));
    given.record(&allowed)?;

    let guessed = importer.guess(reader, path, &given)?;
    let (mut keys, mut notes) = (guessed.keys, guessed.notes);
    for (key, field) in given.entries()? {
        match (keys.entry(key).or_insert(Value::Null), plain(&field)) {
            (Value::Object(guessed), Value::Object(given)) => guessed.extend(given),
            (guessed, given) => *guessed = given,
        }
    }
    let document = unwritten(to_yaml(&keys.clone().into()))?;
    let root = document.root();
    let mut assembly = Assembly::new(&root, import(reader, importer, path, &root)?, path)?;

    // A wrong guess costs only its own part. What the user gave is never dropped.
    for key in ["guards", "starts", "goals", "checkpoints"] {
        let is_given = if key == "guards" { given.get(key) } else { given.towards("intruder").get(key) }.is_some();
        let mut left_out = Vec::new();
        while let Err(error) = assembly.settle_part(reader, key) {
            if matches!(error.part, LevelPart::Door(_)) && given.get("doors").is_none() && keys.contains_key("doors") {
                notes.push(format!("left out the doors that were guessed, because {}", error.message));
                keys.shift_remove("doors");
                assembly.clear("doors");
                continue;
            }
            let owner =
                if key == "guards" { Some(&mut keys) } else { keys.get_mut("intruder").and_then(Value::as_object_mut) };
            let Some(owner) = owner.filter(|owner| !is_given && owner.contains_key(key)) else {
                return Err(assembly.refusal(error));
            };
            if left_out.len() < MOST_LEFT_OUT
                && let Some(id) = assembly.remove_guard(error.part)
            {
                notes.push(format!("left out the guard that is object {id}, because {}", error.message));
                left_out.push(id);
            } else {
                notes.push(format!("left out the {key} that were guessed, because {}", error.message));
                notes.extend(assembly.refusal(error).details.iter().map(|detail| format!("  {detail}")));
                owner.shift_remove(key);
                assembly.clear(key);
            }
        }
        if let Some(guards) = keys.get_mut("guards").filter(|_| !left_out.is_empty()) {
            except(&mut guards[0]["select"], &json!({"id": left_out}));
        }
    }
    let (level, frame) = assembly.into_parts();
    Ok(LevelDraft { level, notes, keys, frame, format: importer.format() })
}

/// Adds an exception to a selector, or to each of a list.
fn except(selectors: &mut Value, exception: &Value) {
    if let Value::Array(selectors) = selectors {
        return selectors.iter_mut().for_each(|selector| except(selector, exception));
    }
    selectors["except"] = match selectors["except"].take() {
        Value::Null => exception.clone(),
        Value::Array(others) => others.into_iter().chain([exception.clone()]).collect(),
        other => json!([other, exception]),
    };
}

/// A value that reads back the same.
fn plain(field: &Field) -> Value {
    if let Some(text) = field.as_text() {
        let bare = serde_json::from_str(text).ok().filter(|bare: &Value| bare.is_number() || bare.is_boolean());
        return bare.filter(|bare| inline(bare) == text).unwrap_or_else(|| text.into());
    }
    if field.is_map() {
        field.entries().unwrap_or_default().iter().map(|(key, field)| (*key, plain(field))).collect()
    } else if field.is_empty() {
        Value::Null
    } else {
        field.items().unwrap_or_default().iter().map(plain).collect()
    }
}

impl LevelDraft {
    /// A level that is all there is to say.
    pub(crate) fn drawn(level: Level) -> Self {
        Self {
            level,
            notes: Vec::new(),
            keys: Map::new(),
            frame: Box::new(CellCoordinates),
            format: MapFormat::default(),
        }
    }

    /// A path among the format's settings, to be spelt anew for the level file's folder.
    pub(crate) fn path_setting_mut(&mut self) -> Option<&mut Value> {
        self.keys.get_mut(self.format.section?.key)?.get_mut(self.format.path_key?)
    }

    /// Whether the level file or a picture's marks say anything of guards, even that there are none.
    pub(crate) fn has_guards(&self) -> bool {
        self.keys.contains_key("guards") || !self.level.guards.is_empty()
    }

    /// The level file's keys, but for its map, with the parts of `whole` that the draft lacks typed in.
    pub(crate) fn keys(&self, whole: &Level) -> Map<String, Value> {
        let points = |points: &[_]| points.iter().map(|&point| self.frame.write(point)).collect::<Value>();
        let mut keys = self.keys.clone();
        keys.entry("guards").or_insert_with(|| {
            whole.guards[self.level.guards.len()..]
                .iter()
                .map(|guard| json!({"route": points(&guard.route), "patrol": to_value(&guard.patrol)}))
                .collect()
        });
        let found = keys.shift_remove("intruder").unwrap_or_default();
        // A picture's marks are in the draft without being in its keys.
        let (starts, goals) = (&whole.starts[self.level.starts.len()..], &whole.goals[self.level.goals.len()..]);
        let typed = |key, places| found.get(key).cloned().unwrap_or_else(|| points(places));
        let mut intruder = json!({"starts": typed("starts", starts), "goals": typed("goals", goals)});
        found.get("checkpoints").into_iter().for_each(|checkpoints| intruder["checkpoints"] = checkpoints.clone());
        keys.insert("intruder".into(), intruder);
        keys
    }
}

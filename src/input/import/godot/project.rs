//! The Godot project that a scene belongs to: its settings, and the files that `res://` and `uid://` lead to.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use tscn::Value;

use super::file::{FileSection, GodotFile};
use super::model::{ModelPart, Models};
use super::script::{Base, MOST_BASES, Script, base, class_name};
use crate::input::source::{Diagnostic, Reader, has_extension};

pub const SAVE_AS_TEXT: &str =
    "open it in Godot, choose Save As, and end its name in .tscn, or in .tres for a resource";
pub const CONVERT: &str = "open a copy of the project in Godot 4, choose Convert Full Project, and save the scene";
/// The files and folders that are looked through for a `uid://` whose file has moved, or for a `class_name`.
const MOST_SEARCHED: usize = 100_000;
/// The bytes of a file that are read for either.
const LARGEST_SEARCHED: u64 = 16 << 20;
/// The classes of Godot's own that most scripts extend, without `2D` or `3D`. The project is not searched for these.
const BUILT_IN: &str = "Node CharacterBody StaticBody RigidBody AnimatableBody Area Marker Path PathFollow Sprite Camera \
                        Control CanvasLayer TileMapLayer";
/// Of the text of nodes and resources, counting each as often as it is gone through.
const MAX_EXPANDED_MIB: usize = 256;

pub struct Project<'a> {
    pub reader: &'a mut Reader,
    /// Where `res://` leads.
    folder: PathBuf,
    /// Those of `project.godot`, by key, as they are written. It is `None` if there is no such file.
    settings: Option<BTreeMap<String, String>>,
    files: BTreeMap<PathBuf, Rc<GodotFile>>,
    /// By their file, and by the byte at which a built-in one is written.
    scripts: BTreeMap<(PathBuf, usize), Rc<Script>>,
    /// The scenes and resources by their `uid://`, once one was not where it was said to be.
    uids: Option<BTreeMap<String, PathBuf>>,
    /// The scripts by their `class_name`, once one was extended by that.
    classes: Option<BTreeMap<String, PathBuf>>,
    models: Models,
    /// The bytes of text that may still be gone through.
    room: usize,
}

impl<'a> Project<'a> {
    /// The nearest at or above a scene. With none, the scene's folder stands for it.
    pub fn around(reader: &'a mut Reader, scene: &Path) -> Result<Self, Diagnostic> {
        let beside = scene.parent().unwrap_or(Path::new(""));
        let depth = reader.file_system.canonical(scene).map_or(0, |path| path.ancestors().count() - 1);
        // Spelt from the scene's own path, so that messages are the same wherever the game is kept.
        let up =
            |folder: &PathBuf| Some(folder.file_name().and(folder.parent()).map_or(folder.join(".."), Path::to_owned));
        let mut above = std::iter::successors(Some(beside.to_owned()), up).take(depth);
        let found = above.find(|folder| reader.file_system.is_file(&folder.join("project.godot")));
        let source = found.as_ref().map(|folder| reader.read(&folder.join("project.godot"))).transpose()?;
        let setting = |line: &str| line.split_once('=').map(|(key, value)| (key.trim().into(), value.trim().into()));
        let settings = source.map(|source| source.text.lines().filter_map(setting).collect());
        let folder = found.unwrap_or(beside.to_owned());
        let (files, scripts, models) = Default::default();
        Ok(Self {
            reader,
            folder,
            settings,
            files,
            scripts,
            uids: None,
            classes: None,
            models,
            room: MAX_EXPANDED_MIB << 20,
        })
    }

    /// Counts a section's text so many more `times`. Without this, small files could multiply a large one without end.
    pub fn count(&mut self, section: &FileSection, times: usize) -> Result<(), Diagnostic> {
        self.room = self.room.checked_sub(section.size().saturating_mul(times)).ok_or_else(|| {
            let message = format!("with every use of this, the scene is past the limit of {MAX_EXPANDED_MIB} MiB");
            section.error(message).help("use it less often or make it smaller, or split the scene")
        })?;
        Ok(())
    }

    /// A setting, without its quotes.
    pub fn setting(&self, key: &str) -> Option<&str> {
        Some(self.settings.as_ref()?.get(key)?.trim_matches('"'))
    }

    /// Reads a text scene or resource, once.
    pub fn file(&mut self, path: &Path) -> Result<Rc<GodotFile>, Diagnostic> {
        let key = self.reader.file_system.canonical(path).unwrap_or(path.to_owned());
        if let Some(file) = self.files.get(&key) {
            return Ok(file.clone());
        }
        if !is_text(path) {
            let message = format!("`{}` is not a text scene or resource", path.display());
            return Err(Diagnostic::new(message).help(SAVE_AS_TEXT));
        }
        let file = GodotFile::parse(self.reader.read(path)?)?;
        // Godot 4 still opens files of the older format that are in its projects.
        let is_old = file.header().attribute("format").and_then(Value::as_num).is_some_and(|format| format < 3.0);
        if is_old && self.setting("config_version").and_then(|version| version.parse().ok()) < Some(5) {
            return Err(file.header().error("this is from Godot 3, and only Godot 4 can be read").help(CONVERT));
        }
        self.files.insert(key, file.clone());
        Ok(file)
    }

    /// The file that an `ext_resource` names.
    pub fn external(&mut self, named: &FileSection) -> Result<Rc<GodotFile>, Diagnostic> {
        let path = self.path_of(named);
        let at_path = self.file(&path);
        at_path.iter().try_for_each(|file| self.count(&file.header(), 1))?;
        let is_other =
            |uid: &&str| !at_path.as_ref().is_ok_and(|file| file.header().text("uid").is_none_or(|own| own == *uid));
        let moved = named.text("uid").filter(is_other).and_then(|uid| self.with_uid(uid));
        moved.map_or(at_path, |path| self.file(&path)).map_err(|error| match error.origin {
            Some(_) => error,
            None if self.reader.file_system.is_file(&path) => named.error(error.message).help(SAVE_AS_TEXT),
            None if self.settings.is_none() => {
                named.error(error.message).help("keep the scene in its Godot project, below project.godot")
            }
            None => {
                named.error(error.message).help("open the scene in Godot, mend what it reports as missing, and save it")
            }
        })
    }

    /// The resource that a value written in `holder` refers to, if it is a reference.
    pub fn resource(&mut self, holder: &FileSection, value: &Value) -> Result<Option<FileSection>, Diagnostic> {
        match holder.referred(value)? {
            Some(named) if named.is_external() => {
                self.count(&named, 1)?;
                Ok(self.external(&named)?.resource())
            }
            own => Ok(own),
        }
    }

    /// The script that a value refers to. One that is not there, or not in GDScript, is known by its name alone.
    pub fn script(&mut self, holder: &FileSection, value: &Value) -> Result<Option<Rc<Script>>, Diagnostic> {
        let Some(named) = holder.referred(value)? else { return Ok(None) };
        if named.is_external() {
            self.count(&named, 1)?;
            return self.script_at(self.path_of(&named), MOST_BASES).map(Some);
        }
        if !self.scripts.contains_key(&named.key()) {
            let text = named.get("script/source").and_then(Value::as_str).unwrap_or_default();
            let base = self.base_of(text, &named.file.source.path, MOST_BASES)?;
            self.scripts.insert(named.key(), Rc::new(Script::new("", text, base.as_deref())));
        }
        Ok(self.scripts.get(&named.key()).cloned())
    }

    /// With at most so many `bases`, since scripts could extend one another in a ring.
    fn script_at(&mut self, path: PathBuf, bases: usize) -> Result<Rc<Script>, Diagnostic> {
        let key = (path, 0);
        if !self.scripts.contains_key(&key) {
            let path = &key.0;
            let is_read = is_gdscript(path) && self.reader.file_system.is_file(path);
            let text = if is_read { self.reader.read(path)?.text } else { String::new() };
            let base = self.base_of(&text, path, bases)?;
            let script = Script::new(&path.file_stem().unwrap_or_default().to_string_lossy(), &text, base.as_deref());
            self.scripts.insert(key.clone(), Rc::new(script));
        }
        Ok(self.scripts[&key].clone())
    }

    /// The script that is extended by one with this text, which is written in `file`.
    fn base_of(&mut self, text: &str, file: &Path, bases: usize) -> Result<Option<Rc<Script>>, Diagnostic> {
        let is_built_in = |class: &str| {
            BUILT_IN.split_whitespace().any(|known| matches!(class.strip_prefix(known), Some("" | "2D" | "3D")))
        };
        let path = match base(text).filter(|_| bases > 0) {
            Some(Base::File(path)) => self.in_project(path).or(file.parent().map(|folder| folder.join(path))),
            Some(Base::Class(class)) if !is_built_in(class) => {
                if self.classes.is_none() {
                    self.classes = Some(self.search(is_gdscript, class_name));
                }
                self.classes.as_ref().and_then(|classes| classes.get(class)).cloned()
            }
            _ => None,
        };
        path.map(|path| self.script_at(path, bases - 1)).transpose()
    }

    /// The root of the model in a file.
    pub fn model(&mut self, path: &Path) -> ModelPart {
        self.models.root(self.reader, path)
    }

    fn in_project(&self, written: &str) -> Option<PathBuf> {
        written.strip_prefix("res://").map(|inside| self.folder.join(inside.trim_start_matches('/')))
    }

    /// Where an `ext_resource` says that its file is.
    pub fn path_of(&self, named: &FileSection) -> PathBuf {
        let written = named.text("path").unwrap_or_default();
        self.in_project(written).unwrap_or_else(|| named.file.source.resolve(written))
    }

    fn with_uid(&mut self, uid: &str) -> Option<PathBuf> {
        if self.uids.is_none() {
            self.uids =
                Some(self.search(is_text, |text| text.lines().next()?.split_once("uid=\"")?.1.split('"').next()));
        }
        self.uids.as_ref()?.get(uid).cloned()
    }

    /// The project's files of one kind, by what each calls itself. With no `project.godot`, there are none.
    fn search(&self, is_wanted: fn(&Path) -> bool, name: fn(&str) -> Option<&str>) -> BTreeMap<String, PathBuf> {
        let files = &self.reader.file_system;
        let name_of =
            |path: &Path| name(&String::from_utf8(files.read(path, LARGEST_SEARCHED).ok()?).ok()?).map(str::to_owned);
        let mut paths: Vec<_> = self.settings.iter().map(|_| self.folder.join(".")).collect();
        let (mut found, mut next) = (BTreeMap::new(), 0);
        while let Some(path) = paths.get(next).filter(|_| next < MOST_SEARCHED).cloned() {
            if let Some(name) = is_wanted(&path).then(|| name_of(&path)).flatten() {
                found.entry(name).or_insert(path.clone());
            }
            let mut inside = files.list(&path);
            inside.retain(|path| !path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b".")));
            inside.sort();
            paths.extend(inside.into_iter().take(MOST_SEARCHED.saturating_sub(paths.len())));
            next += 1;
        }
        found
    }
}

fn is_gdscript(path: &Path) -> bool {
    path.extension().is_some_and(|found| found == "gd")
}

fn is_text(path: &Path) -> bool {
    has_extension(path, &["tscn", "tres"])
}

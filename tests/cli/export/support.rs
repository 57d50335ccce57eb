//! A scratch folder to export into.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

pub use crate::support::assert_has;

pub const FORMATS: [&str; 6] = ["godot", "unity", "unreal", "bevy", "json", "fll"];
pub const AWKWARD: &str = include_str!("../../engines/awkward.yaml");

pub fn checkout(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub struct Scratch(tempfile::TempDir);

pub struct Printed {
    pub out: String,
    pub err: String,
}

impl Scratch {
    /// With this text as `guard.yaml`.
    pub fn new(profile: &str) -> Self {
        let scratch = Self(tempfile::tempdir().unwrap());
        scratch.write("guard.yaml", profile);
        scratch
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    #[track_caller]
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    #[track_caller]
    pub fn json(&self, name: &str) -> Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    #[track_caller]
    pub fn replace(&self, name: &str, from: &str, to: &str) {
        assert!(self.read(name).contains(from), "{name} has no {from}");
        self.write(name, &self.read(name).replace(from, to));
    }

    /// Runs a command line, which must exit with `code`.
    #[track_caller]
    pub fn run(&self, code: i32, line: &str) -> Printed {
        let mut command = Command::new(env!("CARGO_BIN_EXE_guardtune"));
        let output = command.current_dir(self.0.path()).args(line.split(' ')).output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(output.status.code(), Some(code), "{line}\n{out}{err}");
        Printed { out, err }
    }

    pub fn files(&self, folder: &str) -> BTreeMap<String, String> {
        files(&self.path(folder))
    }

    pub fn copy_in(&self, from: &Path, to: &str) {
        files(from).iter().for_each(|(name, text)| self.write(&format!("{to}/{name}"), text));
    }
}

/// Every file under a folder, by its path inside it.
fn files(folder: &Path) -> BTreeMap<String, String> {
    let mut found = BTreeMap::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        if entry.path().is_dir() {
            found.extend(files(&entry.path()).into_iter().map(|(inner, text)| (format!("{name}/{inner}"), text)));
        } else {
            found.insert(name, fs::read_to_string(entry.path()).unwrap());
        }
    }
    found
}

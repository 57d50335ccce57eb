//! A small experiment in a folder of its own.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

use serde_json::Value;

pub use crate::support::assert_has;
pub use crate::support::levels::CORRIDOR;
use crate::support::levels::YARD;

const EXPERIMENT: &str = "\
profile: guard.yaml
levels: [yard.yaml]
intruders:
  rusher: {style: rusher}
  cautious: {style: cautious}
genes:
  sight.fov: {min: 40, max: 150, step: 1}
  awareness.gain: {min: 0.4, max: 6, step: 0.05}
  move.chase_speed: {min: 3, max: 5.5, step: 0.05}
targets:
  - {metric: catch_rate, intruder: rusher, min: 0.3, max: 0.6}
  - {metric: timeout_rate, max: 0.5}
sim: {time_limit: 30}
tuning: {budget: 3000, population: 8, validation: 200, seed: 1}
";

/// The files that threads and interruptions must not change.
const RESULTS: [&str; 5] = ["best.yaml", "result.json", "history.csv", "genomes.csv", "report.html"];

pub struct Project(tempfile::TempDir);

/// What a command printed.
pub struct Printed {
    pub out: String,
    pub err: String,
}

impl Project {
    pub fn new() -> Self {
        let project = Self(tempfile::tempdir().unwrap());
        project.write("experiment.yaml", EXPERIMENT);
        project.write("guard.yaml", "sight: {fov: 90}\n");
        project.write("yard.yaml", YARD);
        project
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn edit(&self, name: &str, old: &str, new: &str) {
        assert!(self.read(name).contains(old), "{name} has no `{old}`");
        self.write(name, &self.read(name).replace(old, new));
    }

    pub fn remove(&self, name: &str) {
        fs::remove_file(self.path(name)).or_else(|_| fs::remove_dir_all(self.path(name))).unwrap();
    }

    pub fn json(&self, name: &str) -> Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    /// Each row of a CSV file, by heading.
    pub fn csv(&self, name: &str) -> Vec<BTreeMap<String, String>> {
        csv::Reader::from_path(self.path(name)).unwrap().deserialize().map(Result::unwrap).collect()
    }

    /// `guardtune` with the words of `line`, in the project's folder.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_guardtune"));
        command.args(line.split_whitespace()).current_dir(self.0.path());
        command
    }

    #[track_caller]
    pub fn run(&self, line: &str) -> Printed {
        Printed::expecting(0, self.command(line).output().unwrap())
    }

    /// Runs a command that must be turned away as bad input, with each of `phrases` in its message.
    #[track_caller]
    pub fn refuses(&self, line: &str, phrases: &[&str]) {
        let Printed { out, err } = Printed::expecting(2, self.command(line).output().unwrap());
        assert_eq!(out, "");
        assert_has(&err, phrases);
    }

    #[track_caller]
    pub fn assert_same_profile(&self, file: &str, other: &str) {
        let [first, second] = [file, other].map(|name| guardtune::input::load_profile(&self.path(name)).unwrap().value);
        assert_eq!(first, second);
    }

    #[track_caller]
    pub fn assert_same_results(&self, run: &str, other: &str) {
        for name in RESULTS {
            let [first, second] = [run, other].map(|folder| self.read(&format!("{folder}/{name}")));
            assert!(first == second, "{name} differs between {run} and {other}");
        }
    }
}

impl Printed {
    #[track_caller]
    pub fn expecting(code: i32, output: Output) -> Self {
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(output.status.code(), Some(code), "{out}{err}");
        Self { out, err }
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap()
    }
}

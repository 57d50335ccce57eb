//! A scratch folder to load files from and run the binary in.

use std::fs;
use std::path::PathBuf;

use proptest::test_runner::{Config as ProptestConfig, RngSeed};

use crate::brain::Profile;
use crate::input::{self, Diagnostic, ExperimentFile, Loaded, Origin, Overrides};
use crate::world::Level;

/// A hall of 7 by 3 cells of floor, less one pillar, with its intruder on line 7.
pub const HALL: &str = "\
grid: |
  #########
  #.......#
  #...#...#
  #.......#
  #########
intruder: {starts: [[1, 1]], goals: [[7, 3]]}
";

pub struct Folder(tempfile::TempDir);

pub struct Ran {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Folder {
    /// Holds the default profile as `guard.yaml` and [`HALL`] as `level.yaml`.
    pub fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write("guard.yaml", "format: 1");
        folder.write("level.yaml", HALL);
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, contents).unwrap();
        path
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn load(&self, name: &str, overrides: &Overrides) -> Result<Loaded<ExperimentFile>, Diagnostic> {
        input::load_experiment(&self.path(name), overrides)
    }

    /// Loads an experiment whose first two lines name `guard.yaml` and `level.yaml`, and which goes on with `rest`.
    pub fn experiment(&self, rest: &str, overrides: &Overrides) -> Result<Loaded<ExperimentFile>, Diagnostic> {
        self.write("experiment.yaml", format!("profile: guard.yaml\nlevels: [level.yaml]\n{rest}"));
        self.load("experiment.yaml", overrides)
    }

    pub fn run(&self, args: &[&str]) -> Ran {
        let mut command = assert_cmd::Command::new(
            std::env::current_exe().unwrap().with_file_name("../guardtune").canonicalize().unwrap(),
        );
        let output = command.current_dir(self.0.path()).args(args).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran { code: output.status.code().unwrap(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    pub fn json(&self, args: &[&str]) -> serde_json::Value {
        let ran = self.run(args);
        assert_eq!(ran.code, 0, "{}", ran.stderr);
        serde_json::from_str(&ran.stdout).unwrap()
    }
}

pub fn profile(contents: impl AsRef<[u8]>) -> Result<Profile, Diagnostic> {
    input::load_profile(&Folder::new().write("guard.yaml", contents)).map(|loaded| loaded.value)
}

pub fn level(contents: impl AsRef<[u8]>) -> Result<Loaded<Level>, Diagnostic> {
    input::load_level(&Folder::new().write("level.yaml", contents))
}

/// For a property test that tries the same cases on every run.
pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::with_cases(cases) }
}

/// The text of a Moving AI map, whose first row is on line 5.
pub fn moving_ai(rows: &[impl AsRef<str>]) -> String {
    let body: String = rows.iter().map(|row| format!("{}\n", row.as_ref())).collect();
    format!("type octile\nheight {}\nwidth {}\nmap\n{body}", rows.len(), rows[0].as_ref().len())
}

/// Checks that a diagnostic points at `place`, given as `file:line:column` or a flag, and offers help, and that its
/// text holds `words`.
#[track_caller]
pub fn assert_points_at(diagnostic: &Diagnostic, place: &str, words: &str) {
    let found = match diagnostic.origin.as_ref().expect("it has an origin") {
        Origin::Text(path, at) => format!("{}:{}:{}", path.file_name().unwrap().display(), at.line, at.column),
        other => other.to_string(),
    };
    assert_eq!(found, place, "{diagnostic}");
    assert!(diagnostic.help.is_some(), "no help in: {diagnostic}");
    assert!(diagnostic.to_string().contains(words), "no `{words}` in: {diagnostic}");
}

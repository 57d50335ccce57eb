//! A scratch folder to load files from.

use std::fs;
use std::path::PathBuf;

use proptest::test_runner::{Config as ProptestConfig, RngSeed};

use crate::brain::Profile;
use crate::input::{self, Diagnostic, ExperimentFile, Loaded, Overrides};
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

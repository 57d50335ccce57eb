//! The reference experiment: four guards on the Moving AI map den312d.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

pub struct Reference {
    folder: tempfile::TempDir,
    pub map: PathBuf,
}

impl Reference {
    /// Copies the experiment to a scratch folder, with the map beside it.
    pub fn new(corpus: &Path) -> Self {
        let (folder, map) = (tempfile::tempdir().expect("a scratch folder"), corpus.join("dao/den312d.map"));
        let files = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/reference");
        for file in [files.join("experiment.yaml"), files.join("level.yaml"), map.clone()] {
            fs::copy(&file, folder.path().join(file.file_name().expect("a file"))).expect("the file can be copied");
        }
        Self { folder, map }
    }

    pub fn experiment(&self) -> PathBuf {
        self.folder.path().join("experiment.yaml")
    }

    /// Runs a command on the experiment as a whole process, and returns what it printed.
    pub fn guardtune(&self, command: &str, options: &[&str]) -> Vec<u8> {
        let mut process = Command::new(env!("CARGO_BIN_EXE_guardtune"));
        process.current_dir(self.folder.path()).arg(command).arg(self.experiment()).args(options);
        let output = process.output().expect("guardtune starts");
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        output.stdout
    }
}

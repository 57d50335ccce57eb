//! The reference experiment: four guards on the Moving AI map den312d.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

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
        self.run(env!("CARGO_BIN_EXE_guardtune"), command, options)
    }

    /// The same with any build.
    pub fn run(&self, program: impl AsRef<OsStr>, command: &str, options: &[&str]) -> Vec<u8> {
        let mut process = Command::new(program);
        process.current_dir(self.folder.path()).arg(command).arg(self.experiment()).args(options);
        let output = process.output().expect("guardtune starts");
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        output.stdout
    }

    /// Fills rectangles of the original map, each given by its first and last column and row.
    pub fn edit_map(&self, rectangles: &[([usize; 4], u8)]) {
        const HEADER_LINES: usize = 4;

        let text = fs::read_to_string(&self.map).expect("the map can be read");
        let mut lines: Vec<Vec<u8>> = text.lines().map(Vec::from).collect();
        for &([left, right, top, bottom], cell) in rectangles {
            lines[HEADER_LINES..][top..=bottom].iter_mut().for_each(|row| row[left..=right].fill(cell));
        }
        fs::write(self.folder.path().join("den312d.map"), lines.join(&b'\n')).expect("the map can be written");
    }

    /// What a run played, and how its result fares on an evaluation's episodes, in words.
    pub fn outcome(&self, run: &str) -> String {
        let parse = |bytes: Vec<u8>| serde_json::from_slice::<Value>(&bytes).expect("it is JSON");
        let result = parse(fs::read(self.folder.path().join(run).join("result.json")).expect("the run is finished"));
        let evaluation = parse(self.guardtune("eval", &["--profile", &format!("{run}/best.yaml"), "--json"]));
        let is_outside = |target: &&Value| {
            let [min, value, max] = ["min", "value", "max"].map(|key| target[key].as_f64());
            value < min || max.is_some_and(|max| value > Some(max))
        };
        let outside = evaluation["targets"].as_array().expect("a list").iter().filter(is_outside).count();
        let (tuning, validated) = (&result["tuning"], &result["episodes"]);
        let (searched, analysed) = (&tuning["episodes"], &tuning["analysis_episodes"]);
        format!(
            "{searched} episodes of search, {validated} of validation, {analysed} of analysis; {outside} targets outside"
        )
    }
}

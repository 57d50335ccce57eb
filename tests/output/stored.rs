//! Files that a user stored in each released format still open. The fixtures are never regenerated.

use std::fs;
use std::path::Path;
use std::process::Command;

const RUN: [&str; 7] = [
    "best.yaml",
    "result.json",
    "history.csv",
    "genomes.csv",
    "inputs/experiment.yaml",
    "inputs/guard.yaml",
    "inputs/levels/1-yard.yaml",
];

#[test]
fn a_run_in_format_1_is_reported_on_and_its_inputs_are_played() {
    let (fixture, folder) =
        (Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/format-1"), tempfile::tempdir().unwrap());
    fs::create_dir_all(folder.path().join("inputs/levels")).unwrap();
    for file in RUN {
        fs::copy(fixture.join(file), folder.path().join(file)).unwrap();
    }
    for command in ["report .", "eval inputs/experiment.yaml --profile best.yaml --episodes 5"] {
        let output = Command::new(env!("CARGO_BIN_EXE_guardtune"))
            .current_dir(&folder)
            .args(command.split(' '))
            .output()
            .unwrap();
        assert!(output.status.success(), "{command}: {}", String::from_utf8_lossy(&output.stderr));
    }
    let stored: serde_json::Value = serde_json::from_slice(&fs::read(fixture.join("result.json")).unwrap()).unwrap();
    let caught = format!("{:.1}%", stored["targets"][0]["value"].as_f64().unwrap() * 100.0);
    assert!(fs::read_to_string(folder.path().join("report.html")).unwrap().contains(&caught));
}

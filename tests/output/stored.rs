//! Files that a user stored in each released format still open. The fixtures are never regenerated.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::project::{Project, assert_has};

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

#[test]
fn a_baseline_and_a_history_in_format_1_are_compared_with_and_plotted() {
    let project = Project::new();
    let fixture = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/format-1/check");
    let mut check = project.command("check yard.yaml --baseline baseline.json --max-episodes 200 --json");
    // Whether it passes depends on today's simulator.
    let result: serde_json::Value =
        serde_json::from_slice(&check.current_dir(&fixture).output().unwrap().stdout).unwrap();
    let stored: serde_json::Value = serde_json::from_slice(&fs::read(fixture.join("baseline.json")).unwrap()).unwrap();
    let checked = &result["experiments"][0];
    for at in 0..5 {
        let unpacked = checked["targets"][at]["shift"]["before"].as_f64().unwrap();
        assert!((unpacked - stored["experiments"][0]["targets"][at]["value"].as_f64().unwrap()).abs() < 1e-9);
    }
    assert!(checked["changed"].as_array().unwrap().iter().all(|change| change["input"] == "sim_version"));

    fs::copy(fixture.join("history.jsonl"), project.path("history.jsonl")).unwrap();
    assert_eq!(project.run("report history.jsonl").err, "");
    assert_has(&project.read("history.html"), &["in 2 commits", "<td>profile</td>"]);
}

#[test]
fn a_run_that_was_interrupted_while_refining_is_finished() {
    let (project, fixture) = (Project::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/format-1"));
    fs::create_dir_all(project.path("old/inputs/levels")).unwrap();
    for file in RUN.iter().filter(|file| file.starts_with("inputs/")).chain(&["checkpoint.json"]) {
        fs::copy(fixture.join("interrupted").join(file), project.path(&format!("old/{file}"))).unwrap();
    }
    let stored = project.json("old/checkpoint.json")["state"]["genomes"][0].as_array().unwrap().clone();
    assert_has(&project.run("tune old/inputs/experiment.yaml --out old --resume").err, &["resuming the run"]);
    let genomes = project.csv("old/genomes.csv");
    assert!(genomes.len() > stored.len());
    for (row, stored) in genomes.iter().zip(&stored) {
        assert_eq!(row["sight.fov"].parse().ok(), stored["genes"][0].as_f64());
    }
}

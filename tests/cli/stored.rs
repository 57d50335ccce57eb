//! Files that a user stored in each released format still open. The fixtures are never regenerated.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::project::{Project, assert_has};
use crate::resume::advance;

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

/// Checks against a stored baseline, whose outcomes must unpack to the values that it lists, and gives the warnings.
fn compare_with(baseline: &str) -> String {
    let (project, fixture) = (Project::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures"));
    let mut check =
        project.command(&format!("check format-1/check/yard.yaml --baseline {baseline} --max-episodes 200 --json"));
    // Whether it passes depends on today's simulator.
    let output = check.current_dir(&fixture).output().unwrap();
    let result: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    let stored: serde_json::Value = serde_json::from_slice(&fs::read(fixture.join(baseline)).unwrap()).unwrap();
    let checked = &result["experiments"][0];
    for at in 0..5 {
        let unpacked = checked["targets"][at]["shift"]["before"].as_f64().unwrap();
        assert!((unpacked - stored["experiments"][0]["targets"][at]["value"].as_f64().unwrap()).abs() < 1e-9);
    }
    assert!(checked["changed"].as_array().unwrap().iter().all(|change| change["input"] == "sim_version"));
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn a_baseline_in_ticks_is_compared_with_and_asks_to_be_renewed() {
    assert_has(&compare_with("format-1/check/baseline.json"), &["from simulation version 2", "renew it"]);
}

#[test]
fn a_baseline_in_steps_is_compared_with() {
    assert!(!compare_with("format-2/baseline.json").contains("from simulation version 2"));
}

#[test]
fn a_history_in_format_1_is_plotted() {
    let (project, fixture) =
        (Project::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/format-1/check"));
    fs::copy(fixture.join("history.jsonl"), project.path("history.jsonl")).unwrap();
    assert_eq!(project.run("report history.jsonl").err, "");
    assert_has(&project.read("history.html"), &["in 2 commits", ">profile</td>", "wider one was not recorded"]);
}

/// Copies files of a fixture's run into the project's `old`.
fn copy_run(project: &Project, fixture: &str, files: &[&str]) {
    let fixture = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(fixture);
    for file in files {
        project.write(&format!("old/{file}"), &fs::read_to_string(fixture.join(file)).unwrap());
    }
}

fn interrupted() -> Project {
    let project = Project::new();
    copy_run(&project, "format-1/interrupted", &[&RUN[4..], &["checkpoint.json"]].concat());
    project
}

#[test]
fn a_run_that_another_simulator_began_starts_again_from_its_inputs() {
    let project = interrupted();
    project.write("old/notes.txt", "mine");
    let kept = ["inputs/experiment.yaml", "inputs/guard.yaml", "notes.txt"];
    let read = || kept.map(|file| project.read(&format!("old/{file}")));
    let (before, checkpoint) = (read(), project.read("old/checkpoint.json"));
    let resume = "tune old/inputs/experiment.yaml --out old --resume";
    project.refuses(&format!("{resume} --seed 2"), &["`tuning.seed` was 1 and is now 2"]);

    assert_has(&project.run(resume).err, &["begun by simulation version 2", "starts again from its stored inputs"]);
    assert_eq!((read(), project.read("old/earlier/sim-2-format-5/checkpoint.json")), (before, checkpoint));
    project.run("tune old/inputs/experiment.yaml --out fresh");
    project.assert_same_results("fresh", "old");
}

#[test]
fn a_reaction_that_was_once_the_default_is_no_change_however_often_the_run_is_resumed() {
    let project = interrupted();
    project.edit("old/inputs/experiment.yaml", "rusher: {style: rusher", "expert: {style: expert");
    project.edit("old/inputs/experiment.yaml", "tick_rate: 60, time_limit: 30", "tick_rate: 10, time_limit: 3");
    project.edit("old/inputs/experiment.yaml", "budget: 2500", "budget: 200");
    let own = project.read("old/inputs/experiment.yaml").replace(" reaction: 0.4,", "");
    project.write(
        "experiment.yaml",
        &own.replace("guard.yaml", "old/inputs/guard.yaml").replace("[levels/", "[old/inputs/levels/"),
    );

    assert!(!advance(&project, "old", 1));
    let resume = "tune experiment.yaml --out old --resume";
    assert_has(&project.run(resume).err, &["resuming the run"]);
    assert_has(&project.run(resume).err, &["already finished"]);
    assert_has(&project.read("old/inputs/experiment.yaml"), &["reaction: 0.4"]);
    project.edit("experiment.yaml", "style: expert", "style: expert, reaction: 2");
    project.refuses(resume, &["was 0.4 and is now 2"]);
}

#[test]
fn a_finished_run_of_another_simulator_is_printed_and_exported_with_a_warning() {
    let project = Project::new();
    copy_run(&project, "format-1", &RUN);
    for command in ["tune old/inputs/experiment.yaml --out old --resume", "export old --to json --out game"] {
        assert_has(&project.run(command).err, &["measured by simulation version 1"]);
    }
}

#[test]
fn patrols_in_format_1_replace_the_guard_that_they_name_and_add_theirs() {
    let project = Project::new();
    project.write("guard.patrols.yaml", include_str!("../fixtures/format-1/yard.patrols.yaml"));
    project.run("replay experiment.yaml --profile guard.yaml --intruder rusher --episode 0 --out trace.jsonl");
    let header: serde_json::Value = serde_json::from_str(project.read("trace.jsonl").lines().next().unwrap()).unwrap();
    let routes = [0, 1].map(|guard| header["level"]["guards"][guard]["route"].to_string().replace(".0", ""));
    assert_eq!(routes, ["[[7,1],[16,1]]", "[[11,5]]"]);
}

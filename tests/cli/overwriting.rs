//! An output replaces an earlier one of its kind, and nothing else.

use crate::project::Project;

const REPLAY: &str = "replay experiment.yaml --intruder rusher --episode 0 --out";
const EVAL: &str = "eval experiment.yaml --episodes 5 --episodes-out";
const CHECK: &str = "check experiment.yaml --max-episodes 40 --set sight.fov=90";

#[test]
fn an_output_replaces_an_earlier_one_but_no_other_file() {
    let project = Project::new();
    project.edit("experiment.yaml", "min: 0.3, max: 0.6", "min: 0");
    project.run(&format!("{CHECK} --history history.jsonl --commit first"));
    let outputs = [
        (REPLAY, "a.jsonl"),
        (REPLAY, "a.html"),
        (REPLAY, "a.svg"),
        (REPLAY, "a.png"),
        (EVAL, "a.csv"),
        ("inspect level yard.yaml --out", "b.svg"),
        ("report history.jsonl --out", "b.html"),
        (&format!("{CHECK} --markdown"), "a.md"),
        (&format!("{CHECK} --markdown"), "NOTES"),
        (&format!("{CHECK} --junit"), "a.xml"),
    ];
    for (command, file) in outputs {
        project.run(&format!("{command} {file}"));
        project.run(&format!("{command} {file}"));
        project.write(file, "mine\n");
        project.refuses(&format!("{command} {file}"), &["a file of another kind"]);
        assert_eq!(project.read(file), "mine\n");
    }
    project.write("attempt.jsonl", include_str!("../fixtures/format-1/traces/attempt.jsonl"));
    std::fs::write(project.path("plan.png"), include_bytes!("../fixtures/maps/plan.png")).unwrap();
    let others = ["history.jsonl", "attempt.jsonl", "plan.png"].map(|file| (REPLAY, file));
    for (command, file) in others.into_iter().chain([(EVAL, "history.jsonl")]) {
        project.refuses(&format!("{command} {file}"), &["a file of another kind"]);
    }
}

#[test]
fn a_run_and_a_study_keep_their_own_files() {
    let project = Project::new();
    project.edit("experiment.yaml", "seed: 1}", "seed: 1, analyze: false}");
    project.run("tune experiment.yaml --out run");
    for (command, file) in [(EVAL, "history.csv"), (REPLAY, "report.html"), (REPLAY, "plots/level-1.png")] {
        project.refuses(&format!("{command} run/{file}"), &["a run's own files"]);
    }
    project.run(&format!("{EVAL} run/episodes.csv"));

    project.write("study.yaml", "experiments: experiment.yaml\nseeds: 1\n");
    project.run("study study.yaml --out study");
    let plot = project.path("study/plots").read_dir().unwrap().flatten().map(|file| file.file_name());
    let plot = plot.filter_map(|name| name.into_string().ok()).find(|name| name.ends_with(".png")).unwrap();
    project.refuses(&format!("{REPLAY} study/plots/{plot}"), &["a study's own files"]);
}

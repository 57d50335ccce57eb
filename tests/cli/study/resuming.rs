//! However a study's runs come to be done, the bytes are the same, and none is done twice.

use std::fs;
use std::ops::ControlFlow;
use std::process::Stdio;

use guardtune::tuning::{Measure, Registry};
use guardtune::workflow::{Study, WorkflowError, perform_task};
use guardtune::world::Outcome;

use super::{assert_same_folders, column, contents, project, run_file};
use crate::project::{Printed, assert_has};

#[test]
fn shards_at_once_or_apart_gather_to_the_bytes_of_one_plain_run() {
    let project = project();
    project.run(&format!("study {} --out whole --threads 1", project.path("study.yaml").display()));

    let start = |k| {
        project
            .command(&format!("study study.yaml --out shared --shard {k}/3"))
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
    };
    for shard in [1, 2, 3, 1].map(start) {
        Printed::expecting(0, shard.unwrap().wait_with_output().unwrap());
    }
    assert!(!project.path("shared/runs.csv").exists());
    assert_has(&project.run("study study.yaml --out shared").err, &["0 of 4 runs"]);
    assert_same_folders(&project, "whole", "shared");

    for k in [2, 1] {
        assert_has(&project.run(&format!("study study.yaml --out apart{k} --shard {k}/2")).err, &["2 of 4 runs"]);
        for (name, bytes) in contents(&project.path(&format!("apart{k}/runs"))) {
            project.write(&format!("copied/runs/{name}"), &String::from_utf8(bytes).unwrap());
        }
    }
    assert_has(&project.run("study study.yaml --out copied").err, &["0 of 4 runs"]);
    assert_same_folders(&project, "whole", "copied");
}

#[test]
fn only_what_is_new_or_changed_is_done_and_old_runs_are_kept() {
    let project = project();
    let again = |phrases: &[&str]| assert_has(&project.run("study study.yaml --out out").err, phrases);
    again(&["4 of 4 runs"]);
    let first = project.read("out/runs.csv");
    project.edit("guard.yaml", "{fov: 90}", "{fov: 90.0}  # as before");
    again(&["0 of 4 runs"]);
    project.edit("study.yaml", "optimizer: ga", "optimizer: cmaes");
    again(&["2 of 4 runs", "no longer the study's: 2"]);
    project.edit("study.yaml", "optimizer: cmaes", "optimizer: ga");
    again(&["0 of 4 runs"]);
    assert_eq!(project.read("out/runs.csv"), first);
    project.edit("study.yaml", "seeds: 2", "seeds: 3");
    again(&["2 of 6 runs"]);
    project.edit("yard.yaml", "[17, 5]", "[16, 5]");
    again(&["6 of 6 runs"]);
}

#[test]
fn a_torn_or_altered_run_is_done_again_and_a_later_format_is_left_alone() {
    let project = project();
    project.run("study study.yaml --out whole");
    project.run("study study.yaml --out out");
    project.write(&run_file(&project, 0, "genomes.csv"), "generation,");
    project.edit(&run_file(&project, 1, "run.json"), "\"episodes\": 30,", "\"episodes\": 31,");
    project.remove(&run_file(&project, 2, "result.json"));
    project.write(&run_file(&project, 2, "inputs/.unfinished-a1b2c3"), "what a killed process was writing");
    let phrases = ["3 of 4 runs", "genomes.csv has changed", "run.json has changed", "result.json is missing"];
    assert_has(&project.run("study study.yaml --out out").err, &phrases);
    assert_same_folders(&project, "whole", "out");

    project.edit(&run_file(&project, 3, "run.json"), "\"format\": 1", "\"format\": 2");
    project.refuses("study study.yaml --out out", &["run.json", "newer guardtune"]);
    project.write("out/study.json", "{\"format\": 2}");
    project.refuses("study study.yaml --out out", &["study.json", "newer guardtune"]);
}

#[test]
fn a_run_that_fails_does_not_lose_the_others() {
    let project = project();
    project.run("study study.yaml --out out");
    let (whole, place) = (project.read("out/runs.csv"), run_file(&project, 0, ""));
    project.remove("out");
    project.write(place.trim_end_matches('/'), "a file where the run's folder belongs");
    let printed = Printed::expecting(3, project.command("study study.yaml --out out").output().unwrap());
    assert_has(&printed.err, &["experiment, ga, seed 1 failed", "1 of 4 runs failed"]);
    assert_has(&printed.out, &["Incomplete: 1 of 4"]);
    assert_eq!(column(&project, "out/runs.csv", "seed"), ["2", "1", "2"]);
    assert_eq!(column(&project, "out/comparisons.csv", "pairs"), ["1"]);
    assert_eq!(project.json("out/manifest.json")["variants"][0]["missing_seeds"], serde_json::json!([1]));

    project.remove(place.trim_end_matches('/'));
    assert_has(&project.run("study study.yaml --out out").err, &["1 of 4 runs"]);
    assert_eq!(project.read("out/runs.csv"), whole);
}

#[test]
fn a_task_stands_alone_can_be_stopped_and_is_stored_only_as_its_own_run() {
    let (project, registry) = (project(), Registry::default());
    project.run("study study.yaml --out whole");
    let study = Study::open(&project.path("study.yaml"), Some(&project.path("out")), &registry).unwrap();
    ["study.yaml", "experiment.yaml", "guard.yaml", "yard.yaml"].iter().for_each(|name| project.remove(name));
    assert_eq!(study.gather().unwrap().missing.len(), 4);

    let runs = study.missing(None).unwrap();
    let perform = |task: &[u8], flow| perform_task(task, &registry, |_, _| flow);
    assert!(matches!(perform(&study.task(&runs[0]), ControlFlow::Break(())), Err(WorkflowError::Interrupted)));
    assert!(matches!(perform(b"{}", ControlFlow::Continue(())), Err(WorkflowError::Input(_))));
    for (at, run) in runs.iter().enumerate().rev() {
        let result = perform(&study.task(run), ControlFlow::Continue(())).unwrap();
        assert!(study.store(&runs[(at + 1) % 4], &result).is_err() && study.store(run, &result[1..]).is_err());
        study.store(run, &result).unwrap();
    }
    assert_eq!(study.gather().unwrap().finished, 4);
    assert_same_folders(&project, "whole", "out");
}

struct Broken;

impl Measure for Broken {
    fn finish(self, _: &Outcome) -> Vec<f64> {
        panic!("a slip in a metric")
    }
}

#[test]
fn a_panic_in_a_custom_metric_fails_only_its_own_runs() {
    let (project, mut registry) = (project(), Registry::default());
    registry.add_metric("broken", |_| Broken).unwrap();
    project.edit("study.yaml", "ga: {tuning", "ga: {targets: [{metric: broken, max: 1}], tuning");
    let study = Study::open(&project.path("study.yaml"), Some(&project.path("out")), &registry).unwrap();
    let perform = |at: usize| perform_task(&study.task(&study.runs()[at]), &registry, |_, _| ControlFlow::Continue(()));
    assert_has(&perform(0).unwrap_err().to_string(), &["a slip in a metric"]);
    study.store(&study.runs()[2], &perform(2).unwrap()).unwrap();
    assert_eq!(study.gather().unwrap().finished, 1);
    assert_eq!(fs::read_dir(project.path("out/runs")).unwrap().count(), 1);
}

use std::ops::ControlFlow;

use guardtune::input::{Overrides, load_experiment};
use guardtune::tuning::Experiment;
use guardtune::workflow::{WorkflowError, tune_into};

use crate::project::{Project, assert_has};

fn experiment(project: &Project) -> Experiment {
    load_experiment(&project.path("experiment.yaml"), &Overrides::default()).unwrap().value.experiment
}

/// Takes the run in `folder` on by `steps`, and tells whether that finished it.
pub fn advance(project: &Project, folder: &str, steps: usize) -> bool {
    let experiment = experiment(project);
    let mut allowed = 0..steps;
    let watch = |_, _| allowed.next().map_or(ControlFlow::Break(()), |_| ControlFlow::Continue(()));
    match tune_into(&experiment, &project.path("experiment.yaml"), &project.path(folder), true, |_| (), watch) {
        Err(WorkflowError::Interrupted) => false,
        finished => finished.map(|_| true).unwrap(),
    }
}

#[test]
fn a_run_stopped_after_every_step_ends_as_one_never_stopped() {
    let project = Project::new();
    project.run("tune experiment.yaml --out whole");
    let stops = (0..1000).take_while(|_| !advance(&project, "pieces", 1)).count();
    assert!(stops >= project.csv("whole/history.csv").len());
    project.assert_same_results("whole", "pieces");
}

#[test]
fn a_run_cut_short_before_its_first_checkpoint_begins_again() {
    let project = Project::new();
    project.run("tune experiment.yaml --out whole");
    for name in [".lock", ".unfinished-a", "inputs/guard.yaml", "inputs/.unfinished-b"] {
        project.write(&format!("cut/{name}"), "");
    }
    assert_has(&project.run("tune experiment.yaml --out cut --resume").err, &["nothing was saved"]);
    project.assert_same_results("whole", "cut");
    assert!(!project.path("cut/.unfinished-a").exists() && !project.path("cut/inputs/.unfinished-b").exists());
}

#[test]
fn a_run_cut_short_in_its_last_writes_makes_them_again() {
    let project = Project::new();
    project.run("tune experiment.yaml --out whole");
    project.run("tune experiment.yaml --out cut");
    ["cut/result.json", "cut/report.html", "cut/plots", "cut/genomes.csv"].iter().for_each(|name| project.remove(name));
    project.run("tune experiment.yaml --out cut --resume");
    project.assert_same_results("whole", "cut");
}

#[test]
fn resuming_a_finished_run_says_so_and_prints_its_results() {
    let project = Project::new();
    let first = project.run("tune experiment.yaml");
    let again = project.run("tune experiment.yaml --resume");
    assert_has(&again.err, &["experiment-1 is already finished"]);
    assert_eq!(first.out, again.out);
    project.refuses("tune experiment.yaml --resume --seed 2", &["`tuning.seed` was 1 and is now 2"]);
}

#[test]
fn with_no_folder_named_it_finds_the_latest_run_of_this_experiment() {
    let project = Project::new();
    advance(&project, "reports/experiment-2", 1);
    advance(&project, "reports/experiment-10", 1);
    let namesake = project.read("experiment.yaml").replace("guard.yaml", "../guard.yaml").replace("yard.", "../yard.");
    project.write("other/experiment.yaml", &namesake);
    assert_has(&project.run("tune other/experiment.yaml").err, &["experiment-11"]);
    assert_has(&project.run("tune experiment.yaml --resume").err, &["resuming", "experiment-10"]);
}

#[test]
fn changed_inputs_are_refused_by_name_and_changed_comments_are_not() {
    let project = Project::new();
    advance(&project, "run", 2);
    let (resume, saved) = ("tune experiment.yaml --out run --resume", project.read("run/checkpoint.json"));
    let edits = [
        ("guard.yaml", "fov: 90", "fov: 95", "`profile.sight.fov` was 90 and is now 95"),
        ("yard.yaml", "..,,,..##", "..,,...##", "`levels.yard.grid` has changed"),
        ("yard.yaml", "[17, 5]", "[16, 5]", "`levels.yard.guards.1.route` was"),
        ("experiment.yaml", "max: 0.6", "max: 0.7", "`targets.catch_rate/rusher.max` was 0.6 and is now 0.7"),
    ];
    for (file, old, new, named) in edits {
        project.edit(file, old, new);
        project.refuses(resume, &[named]);
        project.edit(file, new, old);
    }
    project.refuses(&format!("{resume} --budget 4000"), &["`tuning.budget` was 3000 and is now 4000"]);
    assert_eq!(project.read("run/checkpoint.json"), saved);

    project.edit("experiment.yaml", "\n", " # a remark\r\n");
    assert_has(&project.run(resume).err, &["resuming"]);
}

#[test]
fn a_damaged_or_newer_checkpoint_is_refused() {
    let project = Project::new();
    advance(&project, "run", 2);
    let saved = project.read("run/checkpoint.json");
    let spoilt = [
        (saved[..saved.len() / 2].to_owned(), "cannot be read"),
        (saved.replace("\"generation\":1", "\"generation\":7"), "checksum"),
        (r#"{"format": 999, "sim_version": 1, "state": "unheard of"}"#.to_owned(), "a newer guardtune"),
    ];
    for (text, reason) in spoilt {
        project.write("run/checkpoint.json", &text);
        project.refuses("tune experiment.yaml --out run --resume", &["checkpoint.json", reason]);
        assert_eq!(project.read("run/checkpoint.json"), text);
    }
}

#[test]
fn two_processes_cannot_work_on_one_run() {
    let project = Project::new();
    let experiment = experiment(&project);
    let meanwhile = |_, _| {
        project.refuses("tune experiment.yaml --out run --resume", &["another guardtune"]);
        ControlFlow::Break(())
    };
    let first =
        tune_into(&experiment, &project.path("experiment.yaml"), &project.path("run"), false, |_| (), meanwhile);
    assert!(matches!(first, Err(WorkflowError::Interrupted)));
    project.run("tune experiment.yaml --out run --resume");
}

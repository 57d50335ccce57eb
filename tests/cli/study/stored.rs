//! A study that was finished in format 1. The fixture is never regenerated.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::{column, contents, run_file};
use crate::project::{Printed, Project, assert_has};

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/format-1/study").join(name)
}

/// A project with a copy of the finished folder as `out`, and that folder's files.
fn finished() -> (Project, BTreeMap<String, String>) {
    let project = Project::new();
    let files = contents(&fixture("finished")).into_iter();
    let files: BTreeMap<_, _> = files.map(|(name, bytes)| (name, String::from_utf8(bytes).unwrap())).collect();
    files.iter().for_each(|(name, text)| project.write(&format!("out/{name}"), text));
    (project, files)
}

fn study(project: &Project) -> Printed {
    Printed::expecting(0, project.command("study --out out").arg(fixture("study.yaml")).output().unwrap())
}

/// Whether `new` has every key that `old` has, at any depth.
fn keeps_keys(old: &Value, new: &Value) -> bool {
    match old {
        Value::Object(map) => map.iter().all(|(key, old)| new.get(key).is_some_and(|new| keeps_keys(old, new))),
        Value::Array(items) => items.first().is_none_or(|old| keeps_keys(old, &new[0])),
        _ => true,
    }
}

#[test]
fn its_runs_are_used_or_left_whole_and_can_be_reported_on_and_exported() {
    let (project, old) = finished();
    let (run, folders) = (run_file(&project, 0, ""), column(&project, "out/runs.csv", "folder"));
    let printed = study(&project);
    let is_used = column(&project, "out/runs.csv", "folder") == folders;
    assert_has(&printed.err, if is_used { &["0 of 4 runs"] } else { &["4 of 4 runs", "no longer the study's: 4"] });
    for (name, text) in old.iter().filter(|(name, _)| name.starts_with("runs/")) {
        assert_eq!(project.read(&format!("out/{name}")), *text, "{name}");
    }
    project.run(&format!("report {run}"));
    project.run(&format!("export {run} --to json --out game"));
}

#[test]
fn its_outputs_keep_their_keys_and_columns() {
    let (stored, new) = (finished().0, Project::new());
    study(&new);
    assert!(keeps_keys(&stored.json("out/manifest.json"), &new.json("out/manifest.json")));
    let [old_record, new_record] = [&stored, &new].map(|project| project.json(&run_file(project, 0, "run.json")));
    assert!(keeps_keys(&old_record, &new_record));
    for name in ["out/runs.csv", "out/summary.csv", "out/comparisons.csv", "out/convergence.csv"] {
        let row = &new.csv(name)[0];
        assert!(stored.csv(name)[0].keys().all(|heading| row.contains_key(heading)), "{name}");
    }
}

#[test]
fn the_results_of_another_version_are_kept() {
    let (project, old) = finished();
    project.edit("out/manifest.json", "\"version\": \"0.1.0\"", "\"version\": \"0.0.9\"");
    project.write("out/summary.md", "as in the paper");
    let manifest = project.read("out/manifest.json");
    assert_has(&study(&project).err, &["from guardtune 0.0.9", "earlier/0.0.9-sim-2/"]);
    assert!(!study(&project).err.contains("0.0.9"));
    // As after a crash between the new tables and the new manifest.
    project.write("out/manifest.json", &manifest);
    study(&project);

    let kept = |name| project.read(&format!("out/earlier/0.0.9-sim-2/{name}"));
    assert_eq!((kept("runs.csv"), kept("manifest.json")), (old["runs.csv"].clone(), manifest));
    assert_eq!(kept("summary.md"), "as in the paper");
    assert_has(&project.read("out/summary.md"), &["median loss"]);
}

#[test]
fn a_study_that_another_simulator_left_unfinished_starts_again_and_says_so() {
    let (project, old) = finished();
    project.remove("out/manifest.json");
    assert_has(&study(&project).err, &["begun by simulation version 2", "4 of 4 runs"]);
    for (name, text) in old.iter().filter(|(name, _)| name.starts_with("runs/")) {
        assert_eq!(project.read(&format!("out/{name}")), *text, "{name}");
    }
}

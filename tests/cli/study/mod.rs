//! `study`.

mod files;
mod results;
mod resuming;
mod stored;

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use crate::project::Project;

const STUDY: &str = "\
experiments: [experiment.yaml]
seeds: 2
common: {tuning: {budget: 300, validation: 20}}
variants:
  ga: {tuning: {optimizer: ga}}
  random: {tuning: {optimizer: random}}
";

fn project() -> Project {
    let project = Project::new();
    project.write("study.yaml", STUDY);
    project
}

/// The bytes of every file under a folder, by its path from there.
fn contents(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let mut found = BTreeMap::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        if entry.path().is_dir() {
            found.extend(contents(&entry.path()).into_iter().map(|(inner, bytes)| (format!("{name}/{inner}"), bytes)));
        } else {
            found.insert(name, fs::read(entry.path()).unwrap());
        }
    }
    found
}

#[track_caller]
fn assert_same_folders(project: &Project, first: &str, second: &str) {
    let [first, second] = [first, second].map(|folder| contents(&project.path(folder)));
    assert!(first.keys().eq(second.keys()), "{:?}\n{:?}", first.keys(), second.keys());
    first.iter().for_each(|(name, bytes)| assert!(*bytes == second[name], "{name} differs"));
}

/// The path of a file of the run in a row of `out/runs.csv`.
fn run_file(project: &Project, row: usize, name: &str) -> String {
    format!("out/{}/{name}", project.csv("out/runs.csv")[row]["folder"])
}

fn column(project: &Project, file: &str, heading: &str) -> Vec<String> {
    project.csv(file).iter().map(|row| row[heading].clone()).collect()
}

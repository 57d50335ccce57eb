//! `--history`, and `report` on its file.

use std::process::Stdio;

use serde_json::Value;

use super::{CHECK, hall, post_guard};
use crate::project::{Project, assert_has};

fn adding(commit: &str) -> String {
    format!("{CHECK} --history log/history.jsonl --commit {commit}")
}

fn commits(project: &Project) -> Vec<String> {
    let commit = |line: &str| Some(serde_json::from_str::<Value>(line).ok()?["commit"].as_str()?.to_owned());
    project.read("log/history.jsonl").lines().map(|line| commit(line).unwrap_or("torn".into())).collect()
}

#[test]
fn jobs_that_run_at_once_leave_one_line_for_each_commit() {
    let project = hall();
    let start = |commit| project.command(&adding(commit)).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    for mut job in ["a", "b", "c", "a", "b", "c", "d", "d"].map(start) {
        assert!(job.wait().unwrap().success());
    }
    let mut found = commits(&project);
    found.sort();
    assert_eq!(found, ["a", "b", "c", "d"]);
}

#[test]
fn a_torn_line_costs_only_itself() {
    let project = hall();
    project.write("log/history.jsonl", r#"{"format":1,"com"#);
    project.run(&adding("a"));
    project.run(&adding("b"));
    let text = project.read("log/history.jsonl");
    project.write("log/history.jsonl", &text[..text.len() - 40]);
    project.run(&adding("c"));
    assert_eq!(commits(&project), ["torn", "a", "torn", "c"]);
    assert_has(&project.run("report log/history.jsonl").err, &["history.jsonl:1:1", "history.jsonl:3:1"]);
    assert_has(&project.read("log/history.html"), &["0 shifts in 2 commits", "2 lines of the history"]);
}

#[test]
fn the_page_marks_a_shift_once_and_names_its_cause() {
    let project = hall();
    project.edit("hall.yaml", "  - {metric: episode_time, max: 30}\n", "");
    project.edit("hall.yaml", "  - {metric: episode_time, percentile: 90, min: 0.1}\n", "");
    project.run(&adding("first"));
    post_guard(&project);
    project.run(&adding("<i>second"));
    project.run(&adding("third"));
    project.run("report log/history.jsonl --out page.html");
    let page = project.read("page.html");
    assert_has(&page, &["1 shift in 3 commits", "&lt;i&gt;second</code>", "<td>0.0%</td>", "<td>level corridor</td>"]);
    assert!(!page.contains("<i>") && !page.contains("NaN"));
}

#[test]
fn another_kind_of_file_is_neither_added_to_nor_plotted() {
    let project = hall();
    project.write("log/history.jsonl", "Notes\n");
    project.refuses(&adding("a"), &["not a history"]);
    assert_eq!(project.read("log/history.jsonl"), "Notes\n");
    project.refuses("report log/history.jsonl", &["holds no history"]);
    project.refuses("report none.jsonl", &["cannot read the history"]);
    project.refuses("report log/history.jsonl --out log/history.jsonl", &["which is an input"]);
    project.write("log/history.jsonl", "{\"format\":2,\"commit\":\"a\"}\n");
    project.refuses("report log/history.jsonl", &["needs a newer guardtune"]);
}

#[test]
fn a_commit_fails_if_any_of_its_jobs_did() {
    let project = hall();
    project.write("annex.yaml", &super::HALL.replace("episode_time, max: 30", "episode_time, max: 0.5"));
    super::fails(&project, "check annex.yaml --max-episodes 200 --history both.jsonl --commit a");
    project.run("check hall.yaml --max-episodes 200 --history both.jsonl --commit a");
    project.run("report both.jsonl --out both.html");
    assert!(project.read("both.html").contains("The latest check failed"));
}

//! `--history`, and `report` on its file.

use std::process::Stdio;

use serde_json::{Value, json};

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
    assert_has(&page, &["1 shift in 3 commits", "&lt;i&gt;second</code>", ">0.0%</td>", ">level corridor</td>"]);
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

/// The page for one catch rate over some nights, each given as its value, its baseline and the verdict on its shift.
/// The intervals are too wide for any step to be sure without a baseline.
fn nights(checks: &[(f64, f64, &str)]) -> String {
    let line = |(night, &(value, baseline, shift)): (usize, &(f64, f64, &str))| {
        let target = json!({
            "name": "caught", "metric": "catch_rate", "min": 0.1, "max": 0.9, "value": value, "low": value - 0.05,
            "high": value + 0.05, "samples": 400, "verdict": "met", "corrected": [value - 0.08, value + 0.08],
            "tolerance": 0.03, "shift": shift, "baseline": baseline,
        });
        let hall =
            json!({"experiment": "hall", "seed": 1, "episodes": 400, "loss": 0, "inputs": {}, "targets": [target]});
        let commit = format!("nightly-2026-12-{:02}", night + 1);
        json!({"format": 1, "commit": commit, "sim_version": 3, "passed": true, "experiments": [hall]}).to_string()
            + "\n"
    };
    let project = Project::new();
    project.write("history.jsonl", &checks.iter().enumerate().map(line).collect::<String>());
    project.run("report history.jsonl");
    project.read("history.html")
}

/// The start of each row of the table of shifts, without its markup.
fn shifts(page: &str) -> Vec<String> {
    let table = page.split_once("<tbody>").map_or("", |(_, rest)| rest.split_once("</tbody>").unwrap().0);
    let text = |row: &str| {
        let words =
            row.split('<').flat_map(|part| part.split_once('>').map_or(part, |(_, text)| text).split_whitespace());
        words
            .take_while(|&word| word != "none" && word != "not")
            .collect::<Vec<_>>()
            .join(" ")
            .replace("nightly-2026-12-", "")
    };
    table.split("<tr>").skip(1).map(text).collect()
}

#[test]
fn a_revert_is_a_shift_whether_or_not_the_baseline_was_renewed() {
    let rise = "02 hall&#x2f;caught 40.0% 46.0% the baseline";
    let kept = nights(&[(0.4, 0.4, "steady"), (0.46, 0.4, "shifted"), (0.46, 0.4, "shifted"), (0.4, 0.4, "steady")]);
    assert_eq!(shifts(&kept), ["04 revert hall&#x2f;caught 46.0% 40.0% 03", rise]);
    let renewed = nights(&[(0.4, 0.4, "steady"), (0.46, 0.4, "shifted"), (0.4, 0.46, "shifted")]);
    assert_eq!(shifts(&renewed), ["03 revert hall&#x2f;caught 46.0% 40.0% the baseline", rise]);
    let accepted = nights(&[(0.4, 0.4, "steady"), (0.46, 0.4, "shifted"), (0.46, 0.46, "steady")]);
    assert_eq!(shifts(&accepted), [rise]);
}

#[test]
fn a_drift_is_measured_from_the_baseline_even_at_the_first_commit() {
    let drift = nights(&[(0.42, 0.4, "steady"), (0.44, 0.4, "unclear"), (0.46, 0.4, "shifted")]);
    assert_eq!(shifts(&drift), ["03 hall&#x2f;caught 40.0% 46.0% the baseline"]);
    assert_has(&drift, &["baseline: 40.0%", "38.0–54.0", "2026-12-01</text>", "2026-12-03</text>"]);
    assert_eq!(shifts(&nights(&[(0.46, 0.4, "shifted")])).len(), 1);
}

#[test]
fn a_line_keeps_the_baseline_and_the_interval_that_the_check_judged_by() {
    let project = hall();
    project.run(&format!("{CHECK} --save-baseline base.json"));
    post_guard(&project);
    let printed = super::fails(&project, &format!("{} --baseline base.json --json", adding("a")));
    let (judged, line) = (&printed.json()["experiments"][0]["targets"][0], project.json("log/history.jsonl"));
    let kept = &line["experiments"][0]["targets"][0];
    assert_eq!([&kept["corrected"], &kept["baseline"]], [&json!([judged["low"], judged["high"]]), &json!(0.0)]);
    project.run("report log/history.jsonl");
    assert_has(&project.read("log/history.html"), &[">the baseline</td>", ">level corridor</td>"]);
}

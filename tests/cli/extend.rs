//! The example that adds an intruder and a metric, run as its own program.

use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;

use crate::project::{Printed, Project, assert_has};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// A whole `cargo test` has built it already. Asking again keeps it fresh when this test program is run alone.
static PROGRAM: LazyLock<String> = LazyLock::new(|| {
    let mut build = Command::new(env!("CARGO"));
    build.args(["build", "--offline", "--example", "extend", "--message-format", "json"]).current_dir(ROOT);
    let built = Printed::expecting(0, build.output().unwrap()).out;
    let path = |line| Some(serde_json::from_str::<serde_json::Value>(line).ok()?["executable"].as_str()?.to_owned());
    built.lines().filter_map(path).next_back().unwrap()
});

fn project() -> Project {
    let project = Project::new();
    let copy = |from: &str, to: &str| project.write(to, &std::fs::read_to_string(Path::new(ROOT).join(from)).unwrap());
    copy("examples/extend/experiment.yaml", "experiment.yaml");
    copy("configs/guards/sentry.yaml", "guards/sentry.yaml");
    copy("configs/levels/warehouse.yaml", "levels/warehouse.yaml");
    project.edit("experiment.yaml", "../../configs/", "");
    project
}

#[track_caller]
fn example(project: &Project, code: i32, line: &str) -> Printed {
    let output = Command::new(&*PROGRAM).args(line.split_whitespace()).current_dir(project.path("")).output();
    Printed::expecting(code, output.unwrap())
}

#[test]
fn a_run_is_tuned_reported_resumed_and_exported_by_the_example_and_refused_by_the_stock_program() {
    let project = project();
    let tune = "tune experiment.yaml --budget 3000 --validation 100 --out run";
    assert_has(&example(&project, 0, tune).out, &["seen_time/timid", "3–4 s", "seen_time/rusher/p90"]);
    let (result, report) = (project.json("run/result.json"), project.read("run/report.html"));
    assert!(result["after"]["loss"].as_f64() < result["before"]["loss"].as_f64());
    assert_has(&report, &["seen_time", "timid"]);

    example(&project, 0, "report run");
    assert!(project.read("run/report.html") == report);
    assert_has(&example(&project, 0, &format!("{tune} --resume")).err, &["already finished"]);
    example(&project, 0, "export run --to json --out exported");
    project.refuses("report run", &["unknown intruder style `freezer`", "the program that made this run"]);
    project.run("export run/best.yaml --to json --out plain");
}

#[test]
fn eval_and_replay_agree_on_the_time_in_view_whatever_the_threads() {
    let project = project();
    let eval = "eval experiment.yaml --episodes 40 --episodes-out all.csv --threads";
    let [one, three] = [1, 3].map(|threads| example(&project, 0, &format!("{eval} {threads}")).out);
    assert_eq!(one, three);
    assert_has(one.lines().next().unwrap(), &["seen_time"]);

    let episodes = project.csv("all.csv");
    let seen = |row: &std::collections::BTreeMap<String, String>| row["total_seen_time"].parse::<f64>().unwrap();
    let row = episodes.iter().find(|row| row["intruder"] == "timid" && seen(row) > 0.0).unwrap();
    example(
        &project,
        0,
        &format!("replay experiment.yaml --intruder timid --episode {} --out a.jsonl", row["episode"]),
    );
    let in_view = project.read("a.jsonl").lines().filter(|line| line.contains("\"sees\":true")).count();
    assert_eq!(seen(row), in_view as f64 / f64::from(guardtune::world::Sim::default().tick_rate));
}

#[test]
fn the_stock_program_names_what_it_lacks_and_the_examples_schema_allows_it() {
    let project = project();
    project.refuses("eval experiment.yaml", &["unknown intruder style `freezer`", "experiment.yaml:5", "registers it"]);
    project.edit("experiment.yaml", "style: freezer", "style: expert");
    project.refuses("eval experiment.yaml", &["unknown metric `seen_time`", "experiment.yaml:14", "registers it"]);
    assert_has(&example(&project, 0, "schema experiment").out, &["\"freezer\"", "\"seen_time\""]);

    project.edit("experiment.yaml", "seen_time", "seen_tmie");
    assert_has(&example(&project, 2, "eval experiment.yaml").err, &["did you mean `seen_time`?"]);
}

#[test]
fn a_game_is_not_asked_for_a_custom_metric() {
    let refusal = example(&project(), 2, "eval experiment.yaml --evaluator true").err;
    assert_has(&refusal, &["a game cannot measure `seen_time`", "--evaluator"]);
}

#[test]
fn a_study_has_a_column_for_a_target_on_a_custom_metric() {
    let project = project();
    project.edit("experiment.yaml", "budget: 20000", "budget: 1000, population: 8, validation: 40");
    let variants = "{ga: {}, sly: {intruders: {timid: {takedowns: true}}}}";
    project.write("study.yaml", &format!("experiments: [experiment.yaml]\nseeds: 2\nvariants: {variants}"));
    example(&project, 0, "study study.yaml --out study");
    let runs = project.csv("study/runs.csv");
    assert_eq!(runs.len(), 4);
    assert!(runs.iter().all(|run| run["seen_time/timid"].parse::<f64>().unwrap() > 0.0));
    project.refuses("study study.yaml --out study", &["unknown intruder style `freezer`"]);
}

//! A run of `nsga2`, from its table to the export of a point.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::project::{Project, assert_has};
use crate::resume::advance;

const BAND: &str = "  - {metric: catch_rate, intruder: rusher, min: 0.3, max: 0.6}\n";
const GOALS: &str = "  - {name: '=<b>stopped', metric: catch_rate, intruder: rusher, goal: maximize}
  - {metric: warning_time, goal: maximize}
";

fn project() -> Project {
    let project = Project::new();
    project.edit("experiment.yaml", BAND, GOALS);
    project.edit("experiment.yaml", "seed: 1", "optimizer: nsga2, nsga2: {points: 4}, analyze: false");
    project
}

fn exported_fov(project: &Project, line: &str) -> Value {
    project.run(&format!("export {line} --to json --out game"));
    project.json("game/guard.json")["guards"][0]["sight"]["fov"].clone()
}

#[test]
fn each_point_is_printed_listed_drawn_and_exported() {
    let project = project();
    let printed = project.run("tune experiment.yaml --out run").out;
    let (front, rows) = (project.json("run/result.json")["front"].clone(), project.csv("run/front.csv"));
    let (page, plot) = (project.read("run/report.html"), project.read("run/plots/front.svg"));
    assert!(rows.len() > 1 && rows.len() == front["points"].as_array().unwrap().len());
    for ((number, row), point) in (1..).zip(&rows).zip(front["points"].as_array().unwrap()) {
        let stopped = &point["targets"][0];
        for (column, value) in [("'=<b>stopped", &stopped["value"]), ("'=<b>stopped:high", &stopped["high"])] {
            assert_eq!(row[column].parse().ok(), value.as_f64());
        }
        let reading = format!("{:.1}%", stopped["value"].as_f64().unwrap() * 100.0);
        assert!(printed.lines().any(|line| line.starts_with(&format!("{number} ")) && line.contains(&reading)));
        assert!(page.contains(&reading) && plot.contains(&format!(">{number}</text>")));

        let is_best = project.read(&format!("run/front/point-{number}.yaml")) == project.read("run/best.yaml");
        assert_eq!([is_best, row["compromise"] == "1"], [front["compromise"] == number; 2]);
        assert_eq!(exported_fov(&project, &format!("run --point {number}")).as_f64(), row["sight.fov"].parse().ok());
        assert_has(&project.read("game/README.md"), &[&format!("point {number} of run run")]);
    }
    assert!(plot.contains(">start</text>") && !plot.contains("<b>") && !page.contains("<b>stopped"));

    ["run/plots", "run/report.html", "run/checkpoint.json"].iter().for_each(|name| project.remove(name));
    project.run("report run");
    assert!(page == project.read("run/report.html") && plot == project.read("run/plots/front.svg"));
    for number in [0, 5] {
        let range = format!("from 1 to {}", rows.len());
        project.refuses(&format!("export run --point {number} --to json --out game"), &["has no point", &range]);
    }
}

#[test]
fn a_front_of_three_goals_is_the_same_however_often_it_is_stopped() {
    let project = project();
    project.edit("experiment.yaml", "{metric: timeout_rate, max: 0.5}", "{metric: episode_time, goal: maximize}");
    project.run("tune experiment.yaml --out whole --threads 1");
    assert!((0..1000).any(|_| advance(&project, "pieces", 1)));
    project.assert_same_results("whole", "pieces");
    for name in ["front.csv", "front/point-1.yaml", "plots/front.svg"] {
        assert!(project.read(&format!("whole/{name}")) == project.read(&format!("pieces/{name}")), "{name}");
    }
    assert_eq!(project.read("whole/plots/front.svg").matches(">start</text>").count(), 3);
}

#[test]
fn what_has_no_front_is_refused_with_its_place() {
    let project = Project::new();
    project.refuses("tune experiment.yaml --optimizer nsga2", &["the experiment has none", "experiment.yaml:11"]);
    project.refuses("export guard.yaml --point 1 --to json --out game", &["needs the folder of a run"]);
    project.run("tune experiment.yaml --budget 100 --out run");
    project.refuses("export run --point 1 --to json --out game", &["this run has no front"]);
}

#[test]
fn a_front_in_format_1_is_drawn_and_exported() {
    let (project, fixture) =
        (Project::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/format-1/front"));
    for folder in ["", "front", "inputs", "inputs/levels"] {
        let files =
            fs::read_dir(fixture.join(folder)).unwrap().map(Result::unwrap).filter(|file| file.path().is_file());
        for file in files {
            let name = format!("run/{folder}/{}", file.file_name().display());
            project.write(&name, &fs::read_to_string(file.path()).unwrap());
        }
    }
    project.run("report run");
    let row = &project.csv("run/front.csv")[0];
    let reading = format!("{:.1}%", row["catch_rate/rusher"].parse::<f64>().unwrap() * 100.0);
    assert_has(&project.read("run/report.html"), &["Pareto front", &reading]);
    assert_eq!(exported_fov(&project, "run --point 1").as_f64(), row["sight.fov"].parse().ok());
}

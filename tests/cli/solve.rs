//! `guardtune solve`, and `solvable_rate` as a target.

use serde_json::{Value, json};

use crate::project::{CORRIDOR, Printed, Project, assert_has};

/// A still camera looks up a shaft at the only way, from 6 m. The second start is past it.
const SHAFT: &str = "\
grid: |
  ...........
  #####.#####
  #####.#####
  #####.#####
  #####.#####
  #####.#####
  #####.#####
guards: [{route: [[5, 6]], facing: 270}]
intruder: {starts: [[0, 0], [8, 0]], goals: [[10, 0]]}
";

const CAMERA: &str = "\
sight: {fov: 60, near_radius: 0, chase_radius: 1, detection_radius: 9}
hearing: {radius: 0}
awareness: {model: instant}
patrol: {sweep: 0}
";

const EXPERIMENT: &str = "\
profile: guard.yaml
levels: [shaft.yaml]
intruders: {rusher: {}, cautious: {}}
genes: {sight.detection_radius: {min: 3, max: 10, step: 0.5}}
targets: [{metric: solvable_rate, min: 0.8}]
sim: {time_limit: 6, caught_when: chased}
tuning: {budget: 2000, population: 8, validation: 60}
";

fn shaft() -> Project {
    let project = Project::new();
    project.write("experiment.yaml", EXPERIMENT);
    project.write("guard.yaml", CAMERA);
    project.write("shaft.yaml", SHAFT);
    project
}

fn codes(result: &Value) -> Vec<&str> {
    result["warnings"].as_array().unwrap().iter().map(|warning| warning["code"].as_str().unwrap()).collect()
}

#[test]
fn moments_are_the_episodes_of_eval_and_the_target_agrees_with_the_command() {
    let project = shaft();
    let solve = |options: &str| project.run(&format!("solve experiment.yaml --moments 40 --json {options}"));
    let printed = solve("--threads 1");
    assert_eq!(printed.out, solve("--threads 5").out);
    let found = &printed.json()["levels"]["shaft"];

    let evaluation = project.run("eval experiment.yaml --episodes 40 --json --episodes-out rows.csv").json();
    // From the second start the rusher is there in half a second, and from the first it needs two.
    let rows = project.csv("rows.csv");
    let is_short = |time: &str| time.parse::<f64>().unwrap() < 0.7;
    let rushes = rows.iter().filter(|row| row["intruder"] == "rusher");
    let expected: Vec<_> =
        rushes.map(|row| if is_short(&row["episode_time"]) { "solved" } else { "unsolvable" }).collect();
    assert!(expected.contains(&"solved") && expected.contains(&"unsolvable"));
    assert_eq!(found["moments"], json!(expected));
    for key in ["value", "low", "high", "samples"] {
        assert_eq!(found["solvable_rate"][key], evaluation["targets"][0][key]);
    }
    assert_eq!(found["free_route"]["points"], json!([[8.0, 0.0], [10.0, 0.0]]));
}

#[test]
fn a_way_is_drawn_or_replayed_by_the_files_extension() {
    let project = shaft();
    project.write("shaft.yaml", CORRIDOR);
    let printed = project.run("solve experiment.yaml --moments 2 --out way.svg");
    assert_has(&printed.out, &["18 m in 4 s", "100.0%", "no patrol ever sees or hears", "Wrote way.svg"]);
    // Wilson's interval for 2 in 2 starts at 2 / 5.84.
    assert_has(&printed.out, &["34.2–100.0", "The free route, from starting moment 0. A ghost run"]);
    assert_has(&project.read("way.svg"), &["free route on shaft"]);
    project.run("solve experiment.yaml --moments 2 --moment 7 --json --out way.jsonl").json();
    assert_has(&project.run("replay way.jsonl --out way.html").out, &["A ghost run: finished in"]);
}

#[test]
fn with_no_way_nothing_is_written_and_bad_options_are_refused() {
    let project = shaft();
    project.edit("shaft.yaml", ", [8, 0]", "");
    let printed = project.run("solve experiment.yaml --moments 2 --out way.png");
    assert_has(&printed.out, &["none", "0.0%", "No route through `shaft` was found"]);
    assert_has(&printed.err, &["way.png was not written"]);
    assert!(!project.path("way.png").exists());

    project.refuses("solve experiment.yaml --level shft", &["did you mean `shaft`?"]);
    project.refuses("solve experiment.yaml --moments 0", &["from 1 to"]);
    project.refuses("solve experiment.yaml --out way.txt", &[".png or .svg"]);
    project.edit("experiment.yaml", "min: 0.8", "min: 0.8, intruder: rusher");
    project.refuses("solve experiment.yaml", &["`solvable_rate` is the same for every intruder"]);
}

#[test]
fn tuning_for_a_solvable_level_shortens_the_cone_and_warns_of_the_free_route_that_opens() {
    let project = shaft();
    project.edit("shaft.yaml", ", [8, 0]", "");
    project.run("tune experiment.yaml --out run");
    let result = project.json("run/result.json");
    assert_eq!(json!([result["before"]["targets"][0]["value"], result["targets"][0]["verdict"]]), json!([0.0, "met"]));
    // The corridor's far wall is 6.2 m from the camera.
    assert!(result["tuning"]["genes"][0]["after"].as_f64().unwrap() <= 6.0);

    project.edit("experiment.yaml", "max: 10", "max: 5");
    project.edit("experiment.yaml", "validation: 60", "validation: 60, analyze: false");
    project.edit("guard.yaml", "radius: 9", "radius: 5");
    let printed = project.run("tune experiment.yaml --budget 200 --out open");
    assert_has(&printed.err, &["`shaft` has a free route: a way of 10 m", "[free_route]"]);
    assert_has(&project.read("open/report.html"), &["A free route", "Catch rate against skill", ">expert<"]);
}

#[test]
fn a_level_that_cannot_be_ghosted_is_warned_of_without_a_target() {
    let project = shaft();
    project.edit("shaft.yaml", ", [8, 0]", "");
    project.edit("experiment.yaml", "min: 3,", "min: 8,");
    project.edit("experiment.yaml", "solvable_rate, min: 0.8", "timeout_rate, intruder: rusher, max: 0.5");
    let printed = project.run("tune experiment.yaml --budget 200 --out run");
    assert_has(&printed.err, &["`shaft` cannot be ghosted", "none of 8 starting moments"]);
    assert!(codes(&project.json("run/result.json")).contains(&"unsolvable"));
    assert_has(&project.read("run/report.html"), &["No way to ghost"]);
}

#[test]
fn a_baseline_compares_moments_in_pairs() {
    let project = shaft();
    project.edit("experiment.yaml", "min: 0.8", "min: 0.1");
    let check = "check experiment.yaml --max-episodes 100 --json";
    let before = project.run(&format!("{check} --save-baseline base.json")).json();
    let before = before["experiments"][0]["targets"][0]["value"].as_f64().unwrap();
    let same = project.run(&format!("{check} --baseline base.json")).json();
    assert_eq!(same["experiments"][0]["targets"][0]["shift"]["value"], 0.0);

    let shortened = project.command(&format!("{check} --baseline base.json --set sight.detection_radius=4")).output();
    let shift = &Printed::expecting(1, shortened.unwrap()).json()["experiments"][0]["targets"][0]["shift"];
    assert!((shift["value"].as_f64().unwrap() - (1.0 - before)).abs() < 1e-9, "{shift}");
    assert_eq!(shift["verdict"], "shifted");

    let mut baseline = project.json("base.json");
    baseline["experiments"][0]["targets"][0]["moments"]["shaft"] = json!("10x");
    project.write("base.json", &baseline.to_string());
    project.refuses(&format!("{check} --baseline base.json"), &["solvable_rate"]);
}

//! A campaign from its run to its export, with sections, cones, doors and a guard that has values of its own.

use serde_json::Value;

use crate::project::{Project, assert_has};

const GUARD: &str = "\
sight.cones.side: {fov: 200, radius: 3, gain: 0.5}
kinds: {dog: {hearing.radius: {times: 2}}, ghost: {sight.fov: 360}}
";
const QUEST: &str = "\
grid: |
  ....................
  .......#....#.......
  ....................
doors: [{at: [[12, 0], [12, 2]], key: [9, 2]}]
light: {ambient: 0.4, lamps: [{at: [9, 1], radius: 4}]}
guards:
  - {route: [[8, 0], [11, 0]], kind: dog}
  - {name: Old Tom, route: [[17, 0]], facing: 90, set: {sight.fov: {times: 0.5}}}
intruder: {starts: [[0, 1]], checkpoints: [[5, 1]], goals: [[19, 2]]}
";
const EXPERIMENT: &str = "\
profile: guard.yaml
tuned: tuned.yaml
levels: [yard.yaml, quest.yaml]
intruders: {rusher: {}}
genes: {sight.fov: {min: 100, max: 150, step: 2, per_level: true}}
targets: [{metric: catch_rate, trend: rise, min: -1}, {metric: attempts, section: 1, max: 50}]
sim: {time_limit: 30}
tuning: {budget: 600, population: 8, validation: 50, analyze: false, alternatives: 0}
";

pub fn campaign(project: Project) -> Project {
    for (name, text) in [("guard.yaml", GUARD), ("quest.yaml", QUEST), ("experiment.yaml", EXPERIMENT)] {
        project.write(name, text);
    }
    project
}

#[test]
fn an_export_has_a_guard_for_each_level_and_each_with_its_own_values_and_no_unused_kind() {
    let project = campaign(Project::new());
    project.run("tune experiment.yaml --out run --apply");
    assert_has(
        &project.read("run/report.html"),
        &["id=\"campaign\"", "from one checkpoint to the next", "key to the doors"],
    );
    for (source, out) in [("run", "of-run"), ("experiment.yaml", "applied")] {
        project.run(&format!("export {source} --to json --out {out}"));
        let Value::Array(guards) = project.json(&format!("{out}/guard.json"))["guards"].take() else { panic!() };
        let names: Vec<_> = guards.iter().map(|guard| guard["name"].as_str().unwrap()).collect();
        assert_eq!(
            names,
            ["guard", "guard_dog", "guard_yard", "guard_quest", "guard_quest_dog", "guard_quest_old_tom"]
        );
        let fovs: Vec<_> = guards.iter().map(|guard| guard["sight"]["fov"].as_f64().unwrap()).collect();
        assert!(fovs[0] == 90.0 && fovs[3] >= 100.0 && fovs[4] == fovs[3] && fovs[5] == fovs[3] / 2.0, "{fovs:?}");
        assert_eq!([&guards[5]["level"], &guards[5]["guard"]], ["quest", "Old Tom"]);
    }
}

#[test]
fn a_section_is_replayed_and_solved_by_name_and_its_trace_draws_the_same_picture() {
    let project = campaign(Project::new());
    let replay = "replay experiment.yaml --level quest/2 --intruder rusher --episode 0 --out";
    for line in [format!("{replay} played.svg"), format!("{replay} a.jsonl"), "replay a.jsonl --out traced.svg".into()]
    {
        project.run(&line);
    }
    assert_eq!(project.read("played.svg"), project.read("traced.svg"));
    assert_has(&project.read("a.jsonl"), &["\"unlocked\":[0]", "\"cones\":[{"]);
    let solved = project.run("solve experiment.yaml --level quest --moments 2 --json").json();
    assert_eq!(solved["levels"].as_object().unwrap().keys().collect::<Vec<_>>(), ["quest/1", "quest/2"]);
}

#[test]
fn a_flag_sets_a_number_on_every_level_and_a_section_cannot_have_its_own() {
    let project = campaign(Project::new());
    let signature = |flags: &str| {
        project.run(&format!("eval experiment.yaml --episodes 20 --json {flags}")).json()["signature"].take()
    };
    let wide = signature("--set sight.fov=360");
    project.write("guard.yaml", &format!("{GUARD}levels: {{yard: {{sight.fov: 20}}, quest: {{sight.fov: 20}}}}"));
    assert!(signature("") != wide && signature("--set sight.fov=360") == wide);

    project.write("guard.yaml", &format!("{GUARD}levels: {{quest/1: {{sight.fov: 20}}}}"));
    project.refuses("eval experiment.yaml", &["guard.yaml:3:", "`quest/1` is a section", "write `quest`"]);
}

#[test]
fn levels_are_listed_in_order_and_a_holdout_is_judged_as_a_whole() {
    let project = campaign(Project::new());
    let table = project.run("eval experiment.yaml --episodes 5").out;
    assert!(table.find("\nyard ").unwrap() < table.find("\nquest ").unwrap(), "{table}");

    let project = Project::new();
    project.write("guard.yaml", GUARD);
    project.write("quest.yaml", QUEST);
    project.edit("experiment.yaml", "levels:", "holdout_levels: [quest.yaml]\nlevels:");
    project.run("tune experiment.yaml --out run");
    let result = project.json("run/result.json");
    assert_eq!(result["holdouts"].as_object().unwrap().keys().collect::<Vec<_>>(), ["quest"]);
    assert_eq!(result["holdouts"]["quest"][0]["value"], result["levels"]["quest"]["rusher"]["catch_rate"]["value"]);
}

#[test]
fn a_guard_can_have_a_cone_of_its_own_but_not_half_of_one() {
    let project = campaign(Project::new());
    project.edit("quest.yaml", "sight.fov: {times: 0.5}", "sight.cones.nose: {radius: 9}");
    project.refuses("eval experiment.yaml", &["quest.yaml:9:", "cone `nose` has no `fov`"]);
    project.edit("quest.yaml", "{radius: 9}", "{radius: 9, fov: 360}");
    project.run("replay experiment.yaml --level quest/2 --intruder rusher --episode 0 --out a.jsonl");
    let frame: Value = serde_json::from_str(project.read("a.jsonl").lines().nth(1).unwrap()).unwrap();
    assert_eq!([0, 1].map(|guard| frame["guards"][guard]["cones"].as_array().unwrap().len()), [1, 2]);
}

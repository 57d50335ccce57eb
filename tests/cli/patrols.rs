//! Evolved patrols, from the experiment to the export.

use guardtune::input::load_level;
use serde_json::json;

use crate::project::{Printed, Project, assert_has};
use crate::resume::advance;

/// The rusher runs along the top row, and the guard paces a side room from which it sees nothing.
const WING: &str = "\
grid: |
  ##########################
  #........................#
  #........................#
  #........................#
  ###########..#############
  #........................#
  #........................#
  ##########################
guards:
  - {name: porter, route: [[2, 6], [7, 6]], patrol: ping_pong}
intruder: {starts: [[1, 1]], goals: [[24, 1]]}
";

const EXPERIMENT: &str = "\
profile: guard.yaml
levels: [wing.yaml]
intruders: {rusher: {}}
patrols: {evolve: [routes, waits, facing]}
targets: [{metric: catch_rate, min: 0.3}]
sim: {time_limit: 30}
tuning: {budget: 3000, population: 8, validation: 200, analyze: false}
";

const APPLIED: &str = "wing.experiment.patrols.yaml";

fn wing() -> Project {
    let project = Project::new();
    project.write("wing.yaml", WING);
    project.write("experiment.yaml", EXPERIMENT);
    project
}

fn caught(project: &Project, source: &str) -> f64 {
    let found = project.run(&format!("eval {source} --intruder rusher --episodes 200 --json")).json();
    found["intruders"]["rusher"]["catch_rate"]["value"].as_f64().unwrap()
}

#[test]
fn a_guard_is_moved_to_where_it_matters_and_the_runs_level_plays_alone() {
    let project = wing();
    assert_eq!(caught(&project, "experiment.yaml"), 0.0);
    assert_has(&project.run("tune experiment.yaml --out run").out, &["Guard 1 (`porter`) ", "run/levels/wing.yaml"]);
    assert_eq!(project.json("run/result.json")["targets"][0]["verdict"], "met");
    let rate = caught(&project, "run/levels/wing.yaml");
    assert!(rate >= 0.3, "{rate}");
    assert_eq!(caught(&project, "experiment.yaml --profile run/best.yaml"), rate);
    assert_has(&project.read("run/report.html"), &["id=\"patrols\"", "as it was before"]);
    assert_eq!(project.read("wing.yaml"), WING);
}

#[test]
fn patrols_that_meet_the_bands_are_left_as_they_are() {
    let project = wing();
    project.edit("experiment.yaml", "min: 0.3", "max: 0.3");
    project.run("tune experiment.yaml --out run");
    let [drawn, kept] = ["wing.yaml", "run/levels/wing.yaml"].map(|file| load_level(&project.path(file)).unwrap());
    assert_eq!(drawn.value.guards, kept.value.guards);
}

#[test]
fn threads_and_interruptions_change_nothing_with_genes_too() {
    let project = wing();
    project.edit("experiment.yaml", "targets:", "genes: {sight.fov: {min: 60, max: 120, step: 1}}\ntargets:");
    project.run("tune experiment.yaml --out one --threads 1");
    project.run("tune experiment.yaml --out three --threads 3");
    assert!((0..1000).take_while(|_| !advance(&project, "pieces", 1)).count() > 2);
    for other in ["three", "pieces"] {
        project.assert_same_results("one", other);
        assert_eq!(project.read("one/levels/wing.yaml"), project.read(&format!("{other}/levels/wing.yaml")));
    }
}

#[test]
fn applied_patrols_are_checked_and_exported_and_give_way_to_the_designer() {
    let project = wing();
    Printed::expecting(1, project.command("check experiment.yaml --max-episodes 200").output().unwrap());
    project.run("tune experiment.yaml --out run --apply");
    assert_eq!(project.read("wing.yaml"), WING);
    assert_has(&project.run("check experiment.yaml --max-episodes 400").err, &[APPLIED]);

    project.run("export experiment.yaml --to unreal --out game");
    let route = &load_level(&project.path("run/levels/wing.yaml")).unwrap().value.guards[0].route;
    let stops = &project.json("game/guard.patrols.json")["levels"][0]["guards"][0]["stops"];
    // Unreal has centimetres, with X to the right and Y down the map. A cell's centre is half a metre from its corner.
    assert_eq!(stops[0]["at"], json!([100.0 * route[0][0] + 50.0, 100.0 * route[0][1] + 50.0, 0.0]));

    project.edit("wing.yaml", "[7, 6]", "[8, 6]");
    assert_has(&project.run("eval experiment.yaml --episodes 1").err, &["has been edited, so its change is left out"]);
    project.edit(APPLIED, "format: 1", "format: 1  # mine");
    project.refuses("tune experiment.yaml --out again --apply", &["edited by hand", APPLIED]);
}

#[test]
fn applied_patrols_keep_to_their_guard_and_their_experiment_and_are_not_added_twice() {
    let project = wing();
    project.edit("wing.yaml", "  - {name", "  - {route: [[2, 6], [7, 6]], patrol: ping_pong}\n  - {name");
    project.edit("experiment.yaml", "facing]}", "facing], keep: [1]}");
    project.run("tune experiment.yaml --out run --apply");
    let exported = |source: &str| {
        project.run(&format!("export {source} --to json --out game --force"));
        project.json("game/guard.patrols.json")["levels"][0]["guards"].clone()
    };
    assert_eq!(exported("experiment.yaml"), exported("run"));

    project.write("other/experiment.yaml", &EXPERIMENT.replace("guard.", "../guard.").replace("wing.", "../wing."));
    assert_eq!(caught(&project, "other/experiment.yaml"), 0.0);
    project.refuses("tune other/experiment.yaml --apply", &["would replace the patrols of", "another file name"]);

    project.edit("experiment.yaml", "evolve: [routes, waits, facing]", "add: {base: 1}");
    project.remove(APPLIED);
    project.run("tune experiment.yaml --out added --apply");
    project.write("wing.yaml", &project.read("added/levels/wing.yaml"));
    assert_eq!(exported("experiment.yaml").as_array().unwrap().len(), 3);
}

#[test]
fn applied_patrols_still_play_once_they_no_longer_evolve() {
    let project = wing();
    project.run("tune experiment.yaml --out run --apply");
    let (rate, applied) = (caught(&project, "experiment.yaml"), project.read(APPLIED));
    let genes = "tuned: tuned.yaml\ngenes: {sight.fov: {min: 60, max: 120, step: 1}}";
    project.edit("experiment.yaml", "patrols: {evolve: [routes, waits, facing]}", genes);
    assert_eq!(caught(&project, "experiment.yaml"), rate);
    assert_has(&project.run("tune experiment.yaml --out genes --apply").err, &[APPLIED]);
    assert_eq!(project.json("genes/result.json")["before"]["targets"][0]["verdict"], "met");
    assert_eq!(project.read(APPLIED), applied);

    project.write("wing.yaml", &format!("name: annex\n{WING}"));
    let printed = project.run("eval experiment.yaml --episodes 10");
    assert!(
        printed.err.contains("no level named `wing`") && !printed.err.contains("with the patrols"),
        "{}",
        printed.err
    );
    let printed = project.run("tune experiment.yaml --from genes --out renamed");
    assert_has(&printed.err, &["genes/best.patrols.yaml:", "leave out `--from`"]);
    assert_has(&printed.out, &["ended outside a band"]);
}

#[test]
fn a_post_that_takes_a_target_out_of_its_band_does_not_help() {
    let project = wing();
    project.edit("experiment.yaml", "min: 0.3", "max: 0.1");
    let printed = project.run("suggest experiment.yaml --episodes 50 --out map.svg");
    assert!(printed.out.contains("inside its band as it is") && !printed.out.contains("route:"), "{}", printed.out);
}

#[test]
fn where_no_change_helps_none_is_made_or_suggested() {
    let project = wing();
    project.edit(
        "experiment.yaml",
        "{metric: catch_rate, min: 0.3}",
        "{metric: ghost_rate, min: 1}, {metric: episode_time, min: 25}",
    );
    project.run("tune experiment.yaml --out run");
    assert_eq!(project.json("run/result.json")["patrols"]["changes"], json!([]));
    let printed = project.run("suggest experiment.yaml --target episode_time --episodes 50 --out map.png");
    assert!(
        printed.out.contains("None of them measurably helps") && !printed.out.contains("route:"),
        "{}",
        printed.out
    );
}

#[cfg(unix)]
#[test]
fn a_refinement_in_a_game_keeps_and_applies_the_patrols_that_it_began_from() {
    let project = wing();
    project.write("worker.sh", include_str!("worker.sh"));
    project.edit("experiment.yaml", "targets:", "tuned: tuned.yaml\ngenes: {sight.fov: {min: 80, max: 100}}\ntargets:");
    project.run("tune experiment.yaml --out run");
    let mut command =
        crate::game::command(&project, "tune experiment.yaml --from run --out refined --apply --validation 100", "");
    Printed::expecting(0, command.env("FEATURES", "\"patrols\", \"facings\"").output().unwrap());
    assert_eq!(project.read("refined/best.patrols.yaml"), project.read("run/best.patrols.yaml"));
    assert!(caught(&project, "experiment.yaml") > 0.1);
}

#[test]
fn an_exported_godot_scene_has_a_path_for_each_patrol() {
    let project = wing();
    project.edit("experiment.yaml", "min: 0.3", "max: 0.3");
    project.run("tune experiment.yaml --out run");
    project.run("export run --to godot --out game --pixels-per-metre 10");
    // The stops are at [2, 6] and [7, 6], and each has two handles before it.
    let points = "PackedVector2Array(0, 0, 0, 0, 25, 65, 0, 0, 0, 0, 75, 65)";
    assert_has(&project.read("game/guard_wing_patrols.tscn"), &["type=\"Path2D\"", points, "\"porter\""]);
}

#[test]
fn one_added_guard_closes_a_free_route_and_the_level_can_still_be_ghosted() {
    let project = wing();
    project.edit("experiment.yaml", "{evolve: [routes, waits, facing]}", "{add: {base: 2}}");
    let targets = "{metric: free_routes, max: 0}, {metric: solvable_rate, min: 0.5}";
    project.edit("experiment.yaml", "{metric: catch_rate, min: 0.3}", targets);
    project.edit("experiment.yaml", "validation: 200", "validation: 40");
    project.run("tune experiment.yaml --out run");
    let guards = load_level(&project.path("run/levels/wing.yaml")).unwrap().value.guards;
    assert_eq!((guards.len(), &guards[0].route[..]), (2, &[[2.0, 6.0], [7.0, 6.0]][..]));
    let solve =
        |level: &str| project.run(&format!("solve {level} --moments 20 --json")).json()["levels"]["wing"].clone();
    assert!(solve("wing.yaml")["free_route"].is_object());
    let after = solve("run/levels/wing.yaml");
    assert!(after["free_route"].is_null() && after["solvable_rate"]["value"].as_f64() >= Some(0.5), "{after}");
}

#[test]
fn a_study_compares_the_sizes_of_the_changes() {
    let project = wing();
    let variants = "variants: {ga: {}, random: {tuning: {optimizer: random}}}\nmetrics: [patrol_change]";
    project.write("study.yaml", &format!("experiments: [experiment.yaml]\nseeds: 2\n{variants}"));
    project.run("study study.yaml --out study");
    for run in project.csv("study/runs.csv") {
        let result = project.json(&format!("study/{}/result.json", run["folder"]));
        let [loss, start_loss] = ["loss", "start_loss"].map(|key| run[key].parse::<f64>().unwrap());
        assert!(result["patrols"]["size"].as_f64() > Some(0.0) && loss < start_loss, "{run:?}");
    }
    assert_has(&project.read("study/comparisons.csv"), &["patrol_change"]);
}

#[test]
fn a_suggested_post_does_what_it_is_said_to() {
    let project = wing();
    let found = project.run("suggest experiment.yaml --episodes 200 --out map.svg --json").json();
    assert_eq!((&found["before"][0]["value"], found["best"].as_array().unwrap().len()), (&json!(0.0), 3));
    // No post in the side room sees the top row, unless it is by the doorway.
    let is_aside =
        |place: &&serde_json::Value| place["at"][1].as_f64() > Some(4.0) && place["at"][0].as_f64() > Some(19.0);
    let aside: Vec<_> = found["places"].as_array().unwrap().iter().filter(is_aside).collect();
    assert!(!aside.is_empty() && aside.iter().all(|place| place["change"] == 0.0), "{aside:?}");

    let best = &found["best"][0];
    project.edit("wing.yaml", "intruder:", &format!("  - {}\nintruder:", best["guard"]));
    assert_eq!(json!(caught(&project, "experiment.yaml")), best["targets"][0]["value"]);
    assert_eq!(best["targets"][0]["verdict"], "met");
    assert_has(&project.read("map.svg"), &["best places"]);
}

#[test]
fn eval_draws_the_heat_maps_of_a_level_file() {
    let project = wing();
    project.run("eval wing.yaml --episodes 30 --out maps.html");
    assert_has(&project.read("maps.html"), &["Noticed", "Caught", "Walked", "Never seen"]);
    project.refuses("eval wing.yaml --out maps.gif", &["--out maps.gif", ".png"]);
}

#[test]
fn mistakes_in_the_section_are_named() {
    for (section, phrases) in [
        ("{keep: [portr]}", ["experiment.yaml:4:", "`porter`"]),
        ("{keep: [porter]}", ["experiment.yaml:4:", "no guard has anything"]),
        ("{add: {camera: 1}}", ["experiment.yaml:4:", "`camera`"]),
        ("{evolve: [route]}", ["experiment.yaml:4:", "`routes`"]),
    ] {
        let project = wing();
        project.edit("experiment.yaml", "{evolve: [routes, waits, facing]}", section);
        project.refuses("tune experiment.yaml", &phrases);
    }
}

#[cfg(unix)]
#[test]
fn a_game_is_sent_each_candidates_guards_if_it_can_place_them() {
    let project = crate::game::project();
    project.edit("experiment.yaml", "targets:", "patrols: {}\ntargets:");
    let tune = "tune experiment.yaml --budget 600 --validation 50 --out";
    assert_has(&crate::game::play(&project, 2, &format!("{tune} refused"), "").err, &["`patrols`"]);
    let mut command = crate::game::command(&project, &format!("{tune} run"), "");
    Printed::expecting(0, command.env("FEATURES", "\"patrols\", \"facings\"").output().unwrap());
    let heard = crate::game::take(&project, "heard");
    let requests = heard.iter().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
    let routes: std::collections::BTreeSet<_> = requests.map(|it| it["guards"][0]["route"].to_string()).collect();
    assert!(routes.len() > 3 && routes.contains("null"), "{routes:?}");
}

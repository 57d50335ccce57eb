//! `inspect`.

use guardtune::input::Overrides;
use serde_json::json;

use crate::support::folder::{Folder, HALL, moving_ai};

#[test]
fn a_level_or_a_bare_map_is_counted() {
    let folder = Folder::new();
    folder.write("level.yaml", format!("{HALL}guards: [{{route: [[2, 2]]}}]"));
    folder.write("a.map", moving_ai(&["..@", "STW"]));
    let counts = |file| folder.json(&["inspect", "level", file, "--json"]);
    assert_eq!(counts("level.yaml"), json!({"width": 9, "height": 5, "walkable": 20, "guards": 1, "floors": 1}));
    assert_eq!(counts("a.map"), json!({"width": 3, "height": 2, "walkable": 3, "guards": 0, "floors": 1}));
}

#[test]
fn a_level_or_a_bare_map_is_drawn_in_the_format_that_the_extension_names() {
    let folder = Folder::new();
    folder.write("a.map", moving_ai(&["..@"]));
    let draw = |file, picture| folder.run(&["inspect", "level", file, "--out", picture]).code;
    assert_eq!([draw("level.yaml", "a.PNG"), draw("a.map", "a.svg"), draw("a.map", "a.gif")], [0, 0, 2]);
    assert!(std::fs::read(folder.path("a.PNG")).unwrap().starts_with(b"\x89PNG"));
    assert!(folder.read("a.svg").starts_with("<svg"));
}

#[test]
fn routes_cut_no_corners_and_are_null_where_there_is_none() {
    let folder = Folder::new();
    folder.write("a.map", moving_ai(&["...@.", "..@@."]));
    let rows = ["0 0 1 1", "1 1 2 0", "0 0 4 0", "0 0 9 9"].map(|trip| format!("0 a.map 5 2 {trip} 0\n"));
    folder.write("a.scen", format!("version 1\n{}", rows.concat()));
    let found = folder.json(&["inspect", "route", "a.map", "--scen", "a.scen", "--json"]);
    assert_eq!(found, json!({"lengths": [2.0_f64.sqrt(), 2.0, null, null]}));
}

#[test]
fn one_rule_that_holds_fully_gives_the_middle_of_its_term() {
    let folder = Folder::new();
    folder.write("guard.yaml", "fuzzy: {calm: 0, rules: {only: {if: distance is near, then: alarm is medium}}}");
    let alarm = |at| folder.json(&["inspect", "fuzzy", "guard.yaml", "--at", at, "--json"])["alarm"].as_f64().unwrap();
    assert!((alarm("distance=1,bearing=10,light=1,speed=2") - 0.6).abs() < 1e-9);
    assert_eq!(alarm("distance=10"), 0.0);
}

#[test]
fn a_mistake_in_a_sighting_names_the_flag() {
    for (at, words) in [
        ("distance=3,lihgt=1", "did you mean `light`?"),
        ("distance=3,5", "decimals with a point"),
        ("distance=3,light=2", "from 0 to 1"),
        ("light=1", "no `distance`"),
    ] {
        let ran = Folder::new().run(&["inspect", "fuzzy", "guard.yaml", "--at", at]);
        assert!(ran.code == 2 && ran.stderr.contains(words) && ran.stderr.contains("--> --at"), "{}", ran.stderr);
    }
}

#[test]
fn bad_input_exits_2_with_the_file_the_line_and_the_fix_on_standard_error() {
    let folder = Folder::new();
    folder.write("guard.yaml", "sight:\n  chase_radius: 14\n");
    let ran = folder.run(&["inspect", "fuzzy", "guard.yaml", "--at", "distance=1"]);
    let expected = "\
error: `sight.chase_radius` (14 m) is larger than `sight.detection_radius` (11 m)
  --> guard.yaml:2:17
help: a guard cannot chase what it cannot see; lower the first or raise the second
";
    assert_eq!((ran.code, &*ran.stdout, &*ran.stderr), (2, "", expected));
}

#[test]
fn a_closed_pipe_is_no_failure() {
    let folder = Folder::new();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_guardtune"));
    let output = command.args(["inspect", "level"]).arg(folder.path("level.yaml")).stdout(writer).output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_exits_3() {
    let folder = Folder::new();
    let full = std::fs::OpenOptions::new().write(true).open("/dev/full").unwrap();
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_guardtune"));
    let output = command.args(["inspect", "level"]).arg(folder.path("level.yaml")).stdout(full).output().unwrap();
    assert_eq!(output.status.code(), Some(3));
}

#[test]
fn inspect_route_shows_each_algorithms_path_length_and_work() {
    let folder = Folder::new();
    let network = "network:
  waypoints: {west: [1, 1], east: [7, 1], south: [1, 3]}
  edges: [{from: west, to: east, weight: 2}, [west, south], [south, east]]";
    folder.write("level.yaml", format!("{HALL}{network}"));
    let route = |from, to, algorithm| {
        folder.json(&["inspect", "route", "level.yaml", "--from", from, "--to", to, "--algorithm", algorithm, "--json"])
    };
    assert_eq!(
        route("west", "east", "bfs"),
        json!({"length": 6.0, "cost": 12.0, "expanded": 1, "path": ["west", "east"]})
    );
    assert_eq!(route("west", "east", "A*")["path"], json!(["west", "south", "east"]));
    assert_eq!(
        route("1,1", "3,1", "a_star"),
        json!({"length": 2.0, "expanded": 2, "path": [[1.0, 1.0], [2.0, 1.0], [3.0, 1.0]]})
    );
    assert_eq!(folder.run(&["inspect", "route", "level.yaml", "--from", "west", "--to", "north"]).code, 2);
}

#[test]
fn every_command_that_reads_a_profile_warns_of_its_terms() {
    let folder = Folder::new();
    folder.write("guard.yaml", "fuzzy: {terms: {distance: {far: [6, 9, 11, 11]}}}");
    assert_eq!(folder.experiment("", &Overrides::default()).unwrap().warnings.len(), 1);
    let ran = folder.run(&["inspect", "fuzzy", "guard.yaml", "--at", "distance=3"]);
    assert!(ran.code == 0 && ran.stderr.contains("divide metres"), "{}", ran.stderr);
}

#[test]
fn bad_input_stops_tuning_with_exit_code_2_before_anything_is_written() {
    let folder = Folder::new();
    folder.write("experiment.yaml", "levels: [level.yaml]\ngenes: {sight.fov: {min: 90, max: 50}}");
    let ran = folder.run(&["tune", "experiment.yaml", "--out", "run"]);
    assert!(ran.code == 2 && ran.stderr.contains("--> experiment.yaml:2:26"), "{}", ran.stderr);
    assert!(!folder.path("run").exists());
}

//! What `init --map` makes of the conventions of different games.

use super::{drafted, from_text, layer, objects, rows, tmx, with_fixtures};
use crate::input::{Overrides, load_level};
use crate::tests::input::folder::Folder;

/// A row of the tiles 1, 2 and 3 and an empty cell, where the first two have these properties.
fn tiles(first: &[(&str, bool)], second: &[(&str, bool)]) -> String {
    let tile = |(id, properties): (u32, &[(&str, bool)])| {
        let properties: String =
            properties.iter().map(|(name, value)| format!("<property name='{name}' value='{value}'/>")).collect();
        format!("<tile id='{id}'><properties>{properties}</properties></tile>")
    };
    let set = format!("<tileset firstgid='1'>{}</tileset>", [(0, first), (1, second)].map(tile).concat());
    rows(&from_text(&tmx(4, 1, &format!("{set}{}", layer("Layer 1", "1230"))), &[]).unwrap())
}

#[test]
fn walls_are_found_by_the_usual_properties() {
    assert_eq!(tiles(&[("collides", true)], &[("collides", false)]), "#...");
    assert_eq!(tiles(&[("isWalkable", false)], &[("isWalkable", true)]), "#...");
    assert_eq!(tiles(&[("walkable", true)], &[("walkable", true)]), "..##");
    assert_eq!(tiles(&[("solid", true), ("transparent", true)], &[("solid", true)]), "=#..");
    assert_eq!(tiles(&[("blocks_movement", true), ("blocks_sight", true)], &[("blocks_sight", true)]), "#\"..");
}

#[test]
fn terrain_is_found_by_the_usual_names_of_layers_and_decoration_is_not() {
    let layers = [
        ("Water", "11111111"),
        ("Collision", "10000000"),
        ("Wall shadows", "01000000"),
        ("wall_tops", "01000000"),
        ("Fences", "00100000"),
        ("HidingSpots", "00010000"),
        ("darkness", "00001000"),
        ("Swamp", "00000100"),
    ];
    let body: String = layers.iter().map(|(name, rows)| layer(name, rows)).collect();
    assert_eq!(rows(&from_text(&tmx(8, 1, &body), &[]).unwrap()), "#.=\",~..");
}

#[test]
fn guards_take_the_lines_that_they_stand_by_and_the_prize_comes_before_the_exit() {
    let body = [
        layer("Walls", "100000 000000 000000 000000"),
        objects("Paths", "<object x='15' y='15'><polyline points='0,0 30,0'/></object>"),
        objects("Enemies", "<object x='15' y='15'/><object name='player' x='5' y='35'/>"),
        objects("Other", "<object name='level_exit' x='55' y='5'/><object name='Treasure' x='55' y='35'/>"),
        objects("More", "<object name='enemy zone' x='0' y='0' width='20' height='20'/>"),
    ];
    let level = from_text(&tmx(6, 4, &body.concat()), &[]).unwrap();
    assert_eq!(level.guards.iter().map(|guard| &guard.route[..]).collect::<Vec<_>>(), [[[1.0, 1.0], [4.0, 1.0]]]);
    assert_eq!((level.starts, level.goals), (vec![[0.0, 3.0]], vec![[5.0, 3.0], [5.0, 0.0]]));
}

#[test]
fn waypoints_belong_to_the_guard_that_they_are_named_after() {
    let names = ["guard1", "guard12", "guard1_wp1", "guard12_wp1", "guard1_wp2"];
    let things: String = (0..).zip(names).map(|(x, name)| format!("<object name='{name}' x='{x}5' y='15'/>")).collect();
    let level =
        from_text(&tmx(5, 2, &[layer("Walls", "10000 00000"), objects("Things", &things)].concat()), &[]).unwrap();
    let columns: Vec<Vec<f32>> =
        level.guards.iter().map(|guard| guard.route.iter().map(|stop| stop[0]).collect()).collect();
    assert_eq!(columns, [vec![0.0, 2.0, 4.0], vec![1.0, 3.0]]);
}

#[test]
fn a_bare_path_is_a_guard_and_a_layer_that_was_passed_over_is_named() {
    let path = objects("Paths", "<object x='15' y='5'><polyline points='0,0 20,0'/></object>");
    let folder = Folder::new();
    folder.write("a.tmx", tmx(4, 1, &[layer("Walls", "1000"), layer("Wall tops", "0100"), path].concat()));
    let ran = folder.run(&["inspect", "level", "a.tmx"]);
    assert!(ran.stdout.contains("guards    1") && ran.stderr.contains("took the layer `Wall tops`"), "{}", ran.stderr);
}

#[test]
fn init_writes_and_says_its_guesses_and_the_project_runs() {
    let folder = with_fixtures();
    let ran = folder.run(&["init", "game", "--map", "office.tmx"]);
    assert!(ran.stdout.contains("guessed intruder.goals: {class: Exit}  (1 object)"), "{}", ran.stdout);
    let text = folder.read("game/level.yaml");
    assert!(text.contains("map: ../office.tmx") && text.contains("wall: {property: solid}"), "{text}");
    let loaded = folder.load("game/experiment.yaml", &Overrides::default()).unwrap();
    assert_eq!(loaded.value.experiment.profile.kinds[0].name, "camera");
    assert_eq!(loaded.value.experiment.levels[0], drafted(&folder.path("office.tmx"), &["name: level"]).unwrap());
}

#[test]
fn a_run_needs_no_map_once_it_is_written() {
    let folder = with_fixtures();
    folder.run(&["init", "game", "--map", "shapes.tmx"]);
    let experiment = folder.load("game/experiment.yaml", &Overrides::default()).unwrap().value.experiment;
    let alone = Folder::new();
    crate::input::experiment_files(&experiment).into_iter().for_each(|(name, text)| drop(alone.write(&name, text)));
    assert_eq!(
        alone.load("experiment.yaml", &Overrides::default()).unwrap().value.experiment.levels,
        experiment.levels
    );
}

#[test]
fn a_map_with_no_sign_of_walls_is_listed_and_the_line_that_it_asks_for_works() {
    let folder = Folder::new();
    folder.write("a.tmx", tmx(4, 2, &layer("Top", "0100 0000")));
    let ran = folder.run(&["init", "game", "--map", "a.tmx"]);
    assert!(ran.code == 2 && !folder.path("game").exists());
    assert!(
        ran.stderr.contains("layer `Top`: 1 tile") && ran.stderr.contains("--with \"terrain: {wall: "),
        "{}",
        ran.stderr
    );
    assert!(folder.run(&["inspect", "level", "a.tmx", "--contents"]).stdout.contains("tileset: plain (1)"));

    assert_eq!(folder.run(&["init", "game", "--map", "a.tmx", "--with", "terrain: {wall: {layer: Top}}"]).code, 0);
    assert_eq!(rows(&load_level(&folder.path("game/level.yaml")).unwrap().value), ".#.. ....");
    let wrong = folder.run(&["init", "other", "--map", "a.tmx", "--with", "terain: 1"]);
    assert!(wrong.stderr.contains("--> --with \"terain: 1\""), "{}", wrong.stderr);
}

#[test]
fn a_guard_or_a_goal_that_cannot_work_is_left_out_aloud() {
    let things = "<object id='1' type='guard' x='5' y='5'><polyline points='0,0 50,0'/></object>\
                  <object id='2' type='guard' x='5' y='15'><polyline points='0,0 20,0'/></object>\
                  <object id='3' type='start' x='5' y='25'/><object id='4' type='goal' x='55' y='25'/>";
    let folder = Folder::new();
    folder.write("a.tmx", tmx(6, 3, &[layer("Walls", "000010 000010 000010"), objects("Things", things)].concat()));
    let said = folder.run(&["init", "game", "--map", "a.tmx"]).stdout;
    for words in ["left out the guard that is object 1", "left out the goals", "made up, as a draft to edit: the goals"]
    {
        assert!(said.contains(words), "{said}");
    }
    let level = load_level(&folder.path("game/level.yaml")).unwrap().value;
    assert_eq!((level.guards.len(), level.guards[0].route[0], level.starts[0]), (1, [0.0, 1.0], [0.0, 2.0]));
}

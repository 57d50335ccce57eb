//! `init` and `inspect` on an editor's map.

use guardtune::input::{Overrides, load_level};

use crate::support::folder::Folder;
use crate::support::tiled::{layer, objects, rows, tmx, with_fixtures};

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
    assert!(loaded.value.experiment.profile.of_kind("camera").is_some());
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

#[test]
fn an_edit_in_the_editor_is_picked_up_and_every_file_counts_as_an_input() {
    let folder = with_fixtures();
    assert_eq!(folder.run(&["init", "game", "--map", "office.tmx"]).code, 0);
    folder.write("office.tmx", folder.read("office.tmx").replace(r#"x="24" y="24""#, r#"x="40" y="24""#));
    let loaded = load_level(&folder.path("game/level.yaml")).unwrap();
    assert_eq!(loaded.value.starts, [[2.0, 1.0]]);
    let names: Vec<_> = loaded.files.iter().map(|file| file.file_name().unwrap()).collect();
    assert_eq!(names, ["level.yaml", "office.tmx", "office.tsx", "guard.tx"]);
}

#[test]
fn init_says_that_it_left_out_a_number_that_no_project_names() {
    let facing = "<properties><property name='facing' type='int' propertytype='Way' value='7'/></properties>";
    let guard = format!("<object type='Guard' x='10' y='0' width='10' height='10'>{facing}</object>");
    let folder = Folder::new();
    folder.write("a.tmx", tmx(6, 2, &objects("Things", &guard)));
    let said = folder.run(&["init", "game", "--map", "a.tmx", "--with", "terrain: {wall: []}"]).stdout;
    assert!(said.contains("left out the property `facing`") && said.contains(".tiled-project"), "{said}");
}

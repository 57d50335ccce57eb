//! What `init --map` makes of the conventions of different games.

use super::{drafted, from_text, layer, objects, rows, tmx, with_fixtures};
use crate::input::Overrides;
use crate::tests::support::folder::Folder;
use crate::workflow::{MapSource, init};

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
fn a_run_needs_no_map_once_it_is_written() {
    let folder = with_fixtures();
    init(&folder.path("game"), MapSource::File { path: &folder.path("shapes.tmx"), lines: &[] }, None).unwrap();
    let experiment = folder.load("game/experiment.yaml", &Overrides::default()).unwrap().value.experiment;
    let alone = Folder::new();
    crate::input::experiment_files(&experiment).into_iter().for_each(|(name, text)| drop(alone.write(&name, text)));
    assert_eq!(
        alone.load("experiment.yaml", &Overrides::default()).unwrap().value.experiment.levels,
        experiment.levels
    );
}

#[test]
fn a_new_project_has_the_level_that_was_guessed() {
    let folder = with_fixtures();
    init(&folder.path("game"), MapSource::File { path: &folder.path("office.tmx"), lines: &[] }, None).unwrap();
    let loaded = folder.load("game/experiment.yaml", &Overrides::default()).unwrap();
    assert_eq!(loaded.value.experiment.levels[0], drafted(&folder.path("office.tmx"), &["name: level"]).unwrap());
}

//! LDtk projects.

use serde_json::{Value, json};

use super::warnings::{entity, project};
use super::{drafted, fixture, rows, with_fixtures};
use crate::brain::Profile;
use crate::input::{level_yaml, load_level};
use crate::tests::input::assert_points_at;
use crate::tests::support::folder::Folder;
use crate::world::{BakedLevel, Intruder, Level, Patrol, Placement, Player, Setup, Sim, Style};

#[test]
fn int_grid_values_are_terrain_and_a_patrol_begins_at_its_entity() {
    let level = drafted(&fixture("keep.ldtk"), &[]).unwrap();
    assert_eq!(rows(&level), r#"####### ...",.. ..=.... #######"#);
    let guard = &level.guards[0];
    assert_eq!((&guard.route[..], guard.patrol), (&[[3.0, 2.0], [5.0, 2.0], [5.0, 1.0]][..], Patrol::PingPong));
    assert_eq!((guard.waits.as_deref(), guard.kind.as_deref()), (Some(&[2.0, 0.0, 0.5][..]), Some("Dog")));
    assert_eq!((level.starts[0], level.goals[0], level.cell_pixels), ([0.0, 1.0], [6.0, 2.0], Some(8.0)));
}

#[test]
fn a_level_in_another_world_is_read_from_its_own_file() {
    for choice in ["ldtk: {level: cellar}", "ldtk: {world: Below}"] {
        let level = drafted(&fixture("keep.ldtk"), &[choice]).unwrap();
        assert_eq!(rows(&level), "..#. ....");
        assert_eq!(level.guards[0].route, [[1.0, 1.0], [3.0, 1.0]]);
        assert_eq!(level.guards[0].waits, Some(vec![0.0, 4.0]));
    }
}

#[test]
fn a_level_file_must_say_which_of_several_levels_it_means() {
    let folder = with_fixtures();
    let refusal = |rest: &str| load_level(&folder.write("level.yaml", format!("map: keep.ldtk\n{rest}"))).unwrap_err();
    assert_points_at(&refusal(""), "level.yaml:1:6", "ldtk: {world: Below, level: Cellar}");
    assert_points_at(&refusal("ldtk: {level: Celar}"), "level.yaml:2:7", "did you mean `Cellar`?");
    std::fs::remove_file(folder.path("keep/Cellar.ldtkl")).unwrap();
    assert!(refusal("ldtk: {level: Cellar}").to_string().contains("keep.ldtk:"));
}

#[test]
fn a_coarser_layer_and_tagged_tiles_can_be_selected() {
    let json = serde_json::json!({
        "defs": {"tilesets": [{"uid": 7, "identifier": "Props", "enumTags": [{"enumValueId": "Crate", "tileIds": [5]}]}]},
        "levels": [{"identifier": "A", "pxWid": 32, "pxHei": 16, "layerInstances": [
            {"__identifier": "Things", "__type": "Tiles", "__gridSize": 16, "__tilesetDefUid": 7, "__pxTotalOffsetX": -8,
                "gridTiles": [{"px": [16, 0], "t": 5}, {"px": [0, 0], "t": 6}]},
            {"__identifier": "Marks", "__type": "IntGrid", "__gridSize": 8, "__cWid": 4, "__cHei": 2,
                "intGridCsv": [0, 0, 0, 2, 1, 0, 0, 0]}]}]});
    let path = with_fixtures();
    let terrain = "terrain: {wall: {class: crate, tileset: props}, slow: {layer: Marks, tile: 2}}";
    assert_eq!(rows(&drafted(&path.write("a.ldtk", json.to_string()), &[terrain]).unwrap()), ".##~ .##.");
}

/// Guards of a level of 5 by 3 cells, the first at [0, 1], whose `waits` has a `default` if one is given.
fn patrol(fields: Value, others: &[Value], default: &str) -> Level {
    let entities = [&[entity("Guard", [0, 1], fields)], others].concat();
    let folder = Folder::new();
    folder.write("a.ldtk", project("Map", &["wall"], "11111 00000 00000", &entities));
    let keys = format!(
        "map: a.ldtk\nterrain: {{wall: {{name: wall}}}}\nintruder: {{starts: [[0, 2]], goals: [[1, 2]]}}\n\
         guards: [{{select: {{class: Guard}}, route: {{property: route}}, waits: {{property: waits{default}}}}}]"
    );
    load_level(&folder.write("level.yaml", keys)).unwrap().value
}

fn field(name: &str, kind: &str, value: Value) -> Value {
    json!({"__identifier": name, "__type": kind, "__value": value})
}

#[test]
fn a_null_in_a_list_keeps_the_items_after_it_in_their_places() {
    let [first, second] = [2, 4].map(|column| json!({"cx": column, "cy": 1}));
    let (whole, gapped, usual) = (json!([first, second]), json!([first, null, second]), Placement::PROFILE_WAIT);
    for (route, waits, default, expected) in [
        (&whole, json!([3, null, 5]), "", Some([3.0, usual, 5.0])),
        (&whole, json!([3, null]), "", Some([0.0, 3.0, usual])),
        (&whole, json!([null, 3, null]), ", default: 7", Some([7.0, 3.0, 7.0])),
        (&whole, json!([null, null]), "", None),
        (&whole, json!(null), "", None),
        (&gapped, json!([1, 2, 3]), "", Some([0.0, 1.0, 3.0])),
        (&gapped, json!([1, 2, null, 4]), "", Some([1.0, 2.0, 4.0])),
    ] {
        let fields =
            json!([field("route", "Array<Point>", route.clone()), field("waits", "Array<Float>", waits.clone())]);
        let guard = &patrol(fields, &[], default).guards[0];
        assert_eq!(guard.route, [[0.0, 1.0], [2.0, 1.0], [4.0, 1.0]]);
        assert_eq!(guard.waits, expected.map(Vec::from), "{waits}");
    }
}

#[test]
fn a_waypoint_whose_wait_is_null_takes_the_profiles() {
    let links = json!([{"entityIid": "A"}, null, {"entityIid": "B"}]);
    let stop = |name, column, wait| entity(name, [column, 1], json!([field("waits", "Float", wait)]));
    let stops = [stop("A", 2, json!(null)), stop("B", 4, json!(6))];
    let level = patrol(json!([field("route", "Array<EntityRef>", links)]), &stops, "");
    assert_eq!(level.guards[0].waits, Some(vec![0.0, Placement::PROFILE_WAIT, 6.0]));
}

#[test]
fn a_wait_that_is_left_to_the_profile_is_saved_as_null_and_plays_as_the_profiles() {
    let level = |waits: &str| {
        let guards = format!("guards: [{{route: [[1, 3], [3, 3], [5, 3]], waits: {waits}}}]");
        crate::tests::support::folder::level(format!("{}{guards}", crate::tests::support::folder::HALL)).unwrap().value
    };
    let saved = level_yaml(&level("[1, null, 0]"));
    assert!(saved.contains("waits: [1, null, 0]"), "{saved}");
    assert_eq!(crate::tests::support::folder::level(saved).unwrap().value, level("[1, null, 0]"));

    let mut profile = Profile::default();
    profile.patrol.wait = 3.0;
    let outcomes = |waits| {
        let baked = BakedLevel::new(level(waits));
        let setup = Setup::new(&baked, &profile, &Player::default(), &Sim::default());
        (0..30).map(|seed| setup.play(&Intruder::new("rusher", Style::Rusher), seed)).collect::<Vec<_>>()
    };
    assert_eq!(outcomes("[1, null, 0]"), outcomes("[1, 3, 0]"));
    assert_ne!(outcomes("[1, null, 0]"), outcomes("[1, 0, 0]"));
}

#[test]
fn a_tile_larger_than_its_layers_grid_covers_the_cells_around_its_pivot() {
    for (pivot, expected) in [(0, "... .## .##"), (1, "##. ##. ...")] {
        let json = json!({
            "defs": {"layers": [{"uid": 1, "tilePivotX": pivot, "tilePivotY": pivot}], "tilesets": [{"uid": 7, "tileGridSize": 16}]},
            "levels": [{"identifier": "A", "pxWid": 24, "pxHei": 24, "layerInstances": [{"__identifier": "Walls",
                "__type": "Tiles", "__gridSize": 8, "layerDefUid": 1, "__tilesetDefUid": 7, "gridTiles": [{"px": [8, 8], "t": 0}]}]}]});
        assert_eq!(rows(&drafted(&Folder::new().write("a.ldtk", json.to_string()), &[]).unwrap()), expected);
    }
}

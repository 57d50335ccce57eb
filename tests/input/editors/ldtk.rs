//! LDtk projects.

use guardtune::input::load_level;
use guardtune::world::Patrol;

use super::{drafted, fixture, rows, with_fixtures};
use crate::folder::assert_points_at;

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

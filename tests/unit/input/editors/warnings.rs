//! Maps that tempt a wrong guess, and what is said of whatever is left out.

use serde_json::{Value, json};

use super::{layer, level_on, objects, rows, tmx};
use crate::input::draft_level;
use crate::tests::input::assert_points_at;
use crate::tests::support::folder::Folder;
use crate::world::Level;

/// The level, and all the notes and warnings.
pub fn guessed(name: &str, text: &str) -> (Level, String) {
    let loaded = draft_level(&Folder::new().write(name, text), &[]).unwrap();
    let said = loaded.value.notes.into_iter().chain(loaded.warnings.iter().map(ToString::to_string));
    (loaded.value.level, said.collect::<Vec<_>>().join("\n"))
}

/// A map of 6 by 2 tiles with a wall at the top left.
fn hall(rest: &str) -> (Level, String) {
    guessed("a.tmx", &tmx(6, 2, &format!("{}{rest}", layer("Walls", "100000 000000"))))
}

pub fn point(name: &str, column: u32, row: u32) -> String {
    format!("<object name='{name}' x='{column}5' y='{row}5'/>")
}

pub fn entity(name: &str, [column, row]: [u32; 2], fields: Value) -> Value {
    json!({"__identifier": name, "iid": name, "__grid": [column, row], "__pivot": [0, 0], "px": [column * 8, row * 8],
        "width": 8, "height": 8, "fieldInstances": fields})
}

pub fn ldtk(name: &str, values: &[&str], cells: &str, entities: &[Value]) -> (Level, String) {
    guessed("a.ldtk", &project(name, values, cells, entities))
}

/// A level of 5 by 3 cells, whose IntGrid is called `name`.
pub fn project(name: &str, values: &[&str], cells: &str, entities: &[Value]) -> String {
    let values: Vec<_> = (1..).zip(values).map(|(value, name)| json!({"value": value, "identifier": name})).collect();
    let cells: Vec<_> = cells.chars().filter_map(|digit| digit.to_digit(10)).collect();
    let project = json!({"defs": {"layers": [{"uid": 1, "intGridValues": values}]},
        "levels": [{"identifier": "A", "pxWid": 40, "pxHei": 24, "layerInstances": [
            {"__identifier": "Things", "__type": "Entities", "__gridSize": 8, "entityInstances": entities},
            {"__identifier": name, "__type": "IntGrid", "layerDefUid": 1, "__gridSize": 8, "__cWid": 5, "__cHei": 3,
                "intGridCsv": cells}]}]});
    project.to_string()
}

#[test]
fn walls_that_block_almost_nothing_bring_up_the_unused_layers() {
    let block = objects("Things", "<object name='block' x='0' y='0' width='10' height='10'/>");
    let body = [layer("Layer 2", "00000000 01111110 00000000"), block].concat();
    let (_, said) = guessed("a.tmx", &tmx(8, 3, &body));
    assert!(said.contains("`Layer 2` was not used, and has 6 tiles"), "{said}");
    assert!(said.contains("--with \"terrain: {wall: {layer: "), "{said}");
}

#[test]
fn walls_may_be_dark_or_share_a_layer_with_doors() {
    for name in ["Dark Walls", "Walls and Doors"] {
        let (level, _) = guessed("a.tmx", &tmx(4, 1, &[layer(name, "1100"), layer("Trees", "0001")].concat()));
        assert_eq!(rows(&level), "##..", "{name}");
    }
}

#[test]
fn numbered_waypoints_are_walked_by_number() {
    let things = [("guard1", 1), ("guard1_wp10", 2), ("guard1_wp1", 3), ("guard1_wp2", 4)];
    let (level, _) = hall(&objects("Things", &things.map(|(name, column)| point(name, column, 1)).concat()));
    assert_eq!(level.guards[0].route, [[1.0, 1.0], [3.0, 1.0], [4.0, 1.0], [2.0, 1.0]]);
}

#[test]
fn a_property_that_cannot_be_read_is_named_with_its_fault() {
    let faults = [
        ("wait", "1,5", "decimals with a point"),
        ("wait", "1500", "write seconds"),
        ("wait", "1, 2", "its 3 stops"),
        ("facing", "lefft", "write degrees"),
    ];
    for (name, value, fault) in faults {
        let guard = format!(
            "<object id='7' name='guard' x='15' y='5'><properties><property name='{name}' value='{value}'/>\
             </properties><polyline points='0,0 20,0 20,10'/></object>"
        );
        let (level, said) = hall(&objects("Things", &guard));
        let blame = format!("left out the property `{name}` of every guard, because object 7 has `{value}`");
        assert!(level.guards.len() == 1 && said.contains(&blame) && said.contains(fault), "{said}");
        assert_eq!(said.contains("names no waits"), name != "wait", "{said}");
    }
}

#[test]
fn waypoints_that_nobody_walks_are_counted() {
    let (_, said) = hall(&objects("Things", &[point("guard", 1, 1), point("wp1", 2, 1), point("wp2", 3, 1)].concat()));
    assert!(said.contains("left out 2 of the waypoints"), "{said}");
}

#[test]
fn a_list_of_waits_may_leave_out_the_guards_own_cell() {
    let fields = json!([
        {"__identifier": "patrol", "__type": "Array<Point>", "__value": [{"cx": 3, "cy": 1}, {"cx": 3, "cy": 2}]},
        {"__identifier": "waits", "__type": "Array<Float>", "__value": [1, 2]}]);
    let (level, _) = ldtk("Map", &["wall"], "11111 00000 00000", &[entity("Guard", [1, 1], fields)]);
    assert_eq!(level.guards[0].waits, Some(vec![0.0, 1.0, 2.0]));
}

#[test]
fn what_holds_the_start_and_the_goal_is_the_floor_or_is_doubted() {
    let ends = [entity("Player", [1, 1], json!([])), entity("Exit", [3, 1], json!([]))];
    assert_eq!(rows(&ldtk("IntGrid", &[""], "00000 01110 00000", &ends).0), "##### #...# #####");

    let ends = objects("Things", &[point("Player", 1, 1), point("Exit", 3, 1)].concat());
    let shapes = "<object id='1' x='10' y='10'><polygon points='0,0 30,0 30,20 0,20'/></object>\
                  <object id='2' x='20' y='10' width='10' height='10'/>";
    let (level, _) = guessed("a.tmx", &tmx(5, 4, &format!("{}{ends}", objects("Collision", shapes))));
    assert_eq!(rows(&level), "##### #.#.# #...# #####");

    let (_, said) = guessed("a.tmx", &tmx(5, 3, &format!("{}{ends}", layer("Walls", "00000 01110 00000"))));
    assert!(said.contains("inside out") && said.contains("terrain: {floor: {layer: Walls}}"), "{said}");
}

#[test]
fn a_passage_clears_what_blocks_and_a_bridge_is_taken_for_one() {
    let body = [layer("Water", "000100 000100"), layer("Bridge", "000000 001110")].concat();
    assert_eq!(rows(&hall(&body).0), "#..=.. ......");

    let map = tmx(4, 1, &[layer("Walls", "1110"), layer("Doors", "0110"), layer("Dark", "0010")].concat());
    let rest = "terrain: {wall: {layer: Walls}, passage: {layer: Doors}, shadow: {layer: Dark}}\n\
                intruder: {starts: [[1, 0]], goals: [[3, 0]]}";
    assert_eq!(rows(&level_on(&map, rest).unwrap().value), "#.,.");
}

#[test]
fn pickups_notes_exits_and_fittings_are_not_starts_guards_or_walls() {
    let switch = "<object name='wall switch' x='30' y='0' width='10' height='10'/>";
    let note = "<object x='40' y='0' width='10' height='10'><text>move him</text></object>";
    let things = objects("Things", &[point("spawn", 1, 0), point("coin_spawn", 2, 0), switch.into()].concat());
    let guards = objects("Guards", &[point("Bob", 2, 1), point("Exit", 5, 1), note.into()].concat());
    let (level, _) = hall(&[things, guards].concat());
    assert_eq!(rows(&level), "#..... ......");
    assert_eq!(level.guards.iter().map(|guard| guard.route[0]).collect::<Vec<_>>(), [[2.0, 1.0]]);
    assert_eq!((level.starts, level.goals), (vec![[1.0, 0.0]], vec![[5.0, 1.0]]));
}

#[test]
fn beside_a_value_named_wall_the_others_block_only_if_they_sound_solid() {
    let (level, _) = ldtk("Collisions", &["wall", "carpet", "stone"], "12300 00000 00000", &[]);
    assert_eq!(rows(&level), "#.#.. ..... .....");
}

#[test]
fn a_hidden_layer_that_is_used_is_named() {
    let (_, said) = hall(&format!("<group name='Upstairs' visible='0'>{}</group>", layer("Walls", "000001 000000")));
    assert!(said.contains("hidden layer `Upstairs/Walls`") && !said.contains("hidden layer `Walls`"), "{said}");
}

#[test]
fn a_misspelt_item_of_a_list_gets_a_warning() {
    let map = tmx(4, 1, &[layer("Walls", "1000"), layer("Pillars", "0100")].concat());
    let rest = "terrain: {wall: {layer: [Walls, Pilars]}}\nintruder: {starts: [[2, 0]], goals: [[3, 0]]}";
    let warnings = level_on(&map, rest).unwrap().warnings;
    assert_eq!(warnings.len(), 1);
    assert_points_at(&warnings[0], "level.yaml:2:33", "`layer: Pilars` picks nothing");
}

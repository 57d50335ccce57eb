//! Selectors in a level file.

use super::{fixture, from_text, layer, level_on, objects, rows, tmx};
use crate::input::{level_yaml, load_level};
use crate::tests::input::assert_points_at;
use crate::tests::support::folder::{self, Folder, HALL};
use crate::world::{Level, Patrol};

const OBJECTIVES: &str = "terrain: {wall: []}\nintruder: {starts: [[0, 0]], goals: [[5, 5]]}\n";

fn property(name: &str, value: &str) -> String {
    let kind = if name == "next" || name == "route" { "object" } else { "string" };
    format!("<property name='{name}' type='{kind}' value='{value}'/>")
}

/// A point in the middle of a cell.
fn point(id: u32, class: &str, [column, row]: [u32; 2], properties: &[(&str, &str)]) -> String {
    let properties: String = properties.iter().map(|(name, value)| property(name, value)).collect();
    format!(
        "<object id='{id}' class='{class}' x='{column}5' y='{row}5'><properties>{properties}</properties><point/></object>\n"
    )
}

fn with_guards(body: &str, guards: &str) -> Level {
    level_on(&tmx(6, 6, &objects("Things", body)), &format!("{OBJECTIVES}guards: {guards}")).unwrap().value
}

#[test]
fn each_key_picks_its_own_things() {
    let things = [
        "<object id='1' name='Rock 1' type='stone' x='0' y='0' width='10' height='10'/>".to_owned(),
        "<object id='2' name='rock 2' x='10' y='0' width='10' height='10'><ellipse/></object>".to_owned(),
        point(3, "wood", [2, 0], &[("Height", "2.0"), ("hard", "false")]),
        point(4, "wood", [3, 0], &[("height", "1"), ("hard", "true")]),
    ];
    let map = tmx(7, 1, &format!("{}{}", objects("Things", &things.concat()), layer("Tiles", "0000120")));
    for (selector, expected) in [
        ("{layer: things}", "####..."),
        ("{class: [STONE, wood]}", "#.##..."),
        ("{name: 'rock *'}", "##....."),
        ("{id: [2, 4]}", ".#.#..."),
        ("{property: hard}", "...#..."),
        ("{property: {hard: false}}", "..#...."),
        ("{property: {height: 2}}", "..#...."),
        ("{shape: ellipse}", ".#....."),
        ("{tileset: plain}", "....##."),
        ("{tile: 1}", ".....#."),
        ("{layer: Things, class: wood}", "..##..."),
        ("[{tile: 0}, {layer: Things, except: {shape: point}}]", "##..#.."),
    ] {
        assert_eq!(
            rows(&from_text(&map, &[&format!("terrain: {{wall: {selector}}}")]).unwrap()),
            expected,
            "{selector}"
        );
    }
}

#[test]
fn a_thing_takes_its_most_particular_terrain_and_overlapping_things_add_up() {
    let map = tmx(7, 1, &[layer("a", "1234000"), layer("b", "0300550"), layer("ground", "1111110")].concat());
    let terrain = "terrain: {wall: {layer: a}, barrier: {tile: [1, 3]}, cover: {tile: 2}, slow: {tile: 4}, floor: {layer: ground}}";
    assert_eq!(rows(&from_text(&map, &[terrain]).unwrap()), r##"##"=~~#"##);
}

#[test]
fn a_line_is_a_route_whose_points_are_centres_or_corners() {
    let lines = "<object class='g' x='10' y='10'><polyline points='0,0 20,0'/></object>\
                 <object class='g' x='10' y='30'><polyline points='0,0 20,0 20,10 0,0'/></object>";
    let level = with_guards(lines, "[{select: {class: g}}]");
    assert_eq!((&level.guards[0].route[..], level.guards[0].patrol), (&[[0.5, 0.5], [2.5, 0.5]][..], Patrol::PingPong));
    assert_eq!((level.guards[1].route.len(), level.guards[1].patrol), (3, Patrol::Loop));
    assert_eq!(
        with_guards(lines, "[{select: {class: g}}]\nmap_points: Corners").guards[0].route,
        [[1.0, 1.0], [3.0, 1.0]]
    );
}

#[test]
fn a_route_may_be_a_chain_of_waypoints_or_a_line_by_name_or_nearby() {
    let things = [
        point(1, "chained", [0, 0], &[("route", "2")]),
        point(2, "stop", [2, 0], &[("next", "3"), ("wait", "3")]),
        point(3, "stop", [2, 2], &[("next", "2")]),
        point(4, "named", [5, 0], &[("path", "Beat")]),
        point(5, "near", [1, 4], &[]),
        point(6, "near", [5, 1], &[]),
        "<object id='7' name='beat' x='5' y='55'><polyline points='0,0 30,0'/></object>".into(),
    ];
    let guards = "\n- {select: {class: chained}, route: {property: route}, waits: {property: wait, default: 1}}\n\
                  - {select: {class: named}, route: {property: path}}\n\
                  - {select: {class: near}, route: {select: {name: beat}}}";
    let level = with_guards(&things.concat(), guards);
    let routes: Vec<_> = level.guards.iter().map(|guard| guard.route.clone()).collect();
    let beat = vec![[0.0, 5.0], [3.0, 5.0]];
    assert_eq!(routes, [vec![[2.0, 0.0], [2.0, 2.0]], beat.clone(), beat, vec![[5.0, 1.0]]]);
    assert_eq!((level.guards[0].patrol, level.guards[0].waits.clone()), (Patrol::Loop, Some(vec![3.0, 1.0])));
}

#[test]
fn settings_come_from_properties_with_defaults_and_typed_guards_stand_beside() {
    let things = [
        point(1, "g", [1, 1], &[("dir", "South-West"), ("mode", "Wander")]),
        point(2, "g", [2, 2], &[("dir", "0")]),
        "<object class='g' x='35' y='35' rotation='-90'><point/></object>".into(),
    ];
    let guards = "\n- {route: [[0, 5], [1, 5]], waits: 2, facing: up}\n\
                  - {select: {class: g}, facing: {property: dir, default: rotation}, patrol: {property: mode}, kind: dog}";
    let level = with_guards(&things.concat(), guards);
    let facings: Vec<_> = level.guards.iter().map(|guard| guard.facing.unwrap()).collect();
    assert_eq!(facings, [270.0, 135.0, 0.0, 270.0]);
    assert_eq!((level.guards[0].waits.clone(), level.guards[0].kind.clone()), (Some(vec![2.0, 2.0]), None));
    assert_eq!((level.guards[1].patrol, level.guards[3].kind.as_deref()), (Patrol::Wander, Some("dog")));
}

#[test]
fn goals_are_in_the_order_of_their_list_and_a_finer_grid_moves_nothing() {
    let map = tmx(6, 6, &objects("Things", &[point(1, "exit", [5, 5], &[]), point(2, "gem", [3, 0], &[])].concat()));
    let rest = "terrain: {wall: []}\nintruder: {starts: [[0, 0]], goals: [{class: gem}, [1, 1], {class: exit}]}\ncell_size: 1.5";
    assert_eq!(level_on(&map, rest).unwrap().value.goals, [[3.0, 0.0], [1.0, 1.0], [5.0, 5.0]]);
    let fine = level_on(&map, &format!("{rest}\ncells_per_tile: 3")).unwrap().value;
    assert_eq!((fine.grid.width(), fine.cell_size), (18, 0.5));
    assert_eq!(fine.goals, [[10.0, 1.0], [4.0, 4.0], [16.0, 16.0]]);
    assert_eq!(load_level(&Folder::new().write("alone.yaml", level_yaml(&fine))).unwrap().value, fine);
}

#[test]
fn a_mistake_points_at_the_level_file_or_at_the_object() {
    let things =
        [point(1, "g", [1, 1], &[("wait", "1,5"), ("route", "9"), ("dir", "inward")]), point(2, "far", [90, 1], &[])];
    let map = tmx(6, 6, &objects("Things", &format!("\n{}", things.concat())));
    let guard = |guard: &str| format!("{OBJECTIVES}guards: [{guard}]");
    let walker = "{select: {class: g}, patrol: wander, waits: {property: wait}}";
    for (rest, place, words) in [
        ("intruder: {}".into(), "level.yaml:1:6", "layer `Things`: 2 objects"),
        ("terrain: {wall: {layer: Wals}}".into(), "level.yaml:2:17", "`terrain.wall` picks nothing"),
        ("terrain: {wall: Things}".into(), "level.yaml:2:17", "{layer: Walls}"),
        ("terrain: {wall: {}}".into(), "level.yaml:2:17", "says nothing"),
        ("terrain: {wall: {layr: a}}".into(), "level.yaml:2:18", "did you mean `layer`?"),
        (guard("{select: {class: h}}"), "level.yaml:4:19", "class: far (1), g (1)"),
        (guard("{select: {class: g}, kind: {property: sort}}"), "level.yaml:4:48", "has the property `sort`"),
        (guard("{select: {class: g}, facing: {property: dir}}"), "a.tmx:3:1", "cannot be `inward`"),
        (guard("{select: {class: g}, route: {property: route}}"), "a.tmx:3:1", "object 9"),
        (guard(walker), "a.tmx:3:1", "decimals with a point"),
        (guard("{select: {class: far}}"), "a.tmx:4:1", "outside the map"),
    ] {
        assert_points_at(&level_on(&map, &rest).unwrap_err(), place, words);
    }
    let idle = level_on(&map, &OBJECTIVES.replace("[]}", "[], cover: {class: bush}}")).unwrap();
    assert_points_at(&idle.warnings[0], "level.yaml:2:28", "picks nothing");
}

#[test]
fn walls_that_all_lie_off_the_map_get_a_warning() {
    let map = tmx(6, 6, &objects("Walls", "<object x='100' y='0' width='10' height='10'/>"));
    let loaded = level_on(&map, &OBJECTIVES.replace("[]}", "{layer: Walls}}")).unwrap();
    assert_points_at(&loaded.warnings[0], "level.yaml:2:10", "the level has no walls");
}

#[test]
fn a_level_in_format_1_keeps_its_meaning() {
    let level = load_level(&fixture("../format-1/selectors.yaml")).unwrap().value;
    assert_eq!((level.grid.width(), level.cell_size, level.grid.walkable()), (24, 0.75, 4 * 43));
    assert_eq!((level.guards.len(), level.guards[0].route[0], level.goals[1]), (3, [14.5, 4.5], [20.5, 10.5]));
    // Its passage clears two of the solid tiles.
    assert_eq!(load_level(&fixture("../format-1/passage.yaml")).unwrap().value.grid.walkable(), 43 + 2);
}

#[test]
fn a_drawn_grid_has_nothing_to_select() {
    let refusal = |rest| folder::level(format!("{HALL}{rest}")).unwrap_err();
    assert_points_at(&refusal("terrain: {wall: []}"), "level.yaml:8:1", "only for a Tiled, LDtk, Godot or glTF map");
    assert_points_at(
        &refusal("guards: [{select: {class: g}}]"),
        "level.yaml:8:19",
        "only a Tiled, LDtk, Godot or glTF map",
    );
}

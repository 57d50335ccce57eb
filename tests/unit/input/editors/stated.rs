//! What a map states counts for more than what a word in a name suggests.

use serde_json::json;

use super::warnings::{entity, guessed, ldtk, point};
use super::{layer, objects, rows, tmx};

fn square(attributes: &str, column: u32) -> String {
    format!("<object {attributes} x='{column}0' y='0' width='10' height='10'/>")
}

#[test]
fn a_tiles_property_marks_the_start_a_guard_or_the_goal() {
    let properties = ["isPlayer true", "enemy up", "exit true", "enemy_speed 3", "target cellar.tmx"];
    let tile = |(id, property): (u32, &str)| {
        let (name, value) = property.split_once(' ').unwrap();
        format!("<tile id='{id}'><properties><property name='{name}' value='{value}'/></properties></tile>")
    };
    let set = format!("<tileset firstgid='2'>{}</tileset>", (0..).zip(properties).map(tile).collect::<String>());
    let (level, said) =
        guessed("a.tmx", &tmx(7, 1, &[set, layer("Walls", "1000000"), layer("Main", "0256304")].concat()));
    assert_eq!((level.starts, level.goals), (vec![[1.0, 0.0]], vec![[6.0, 0.0]]));
    assert_eq!(
        level.guards.iter().map(|guard| (guard.route[0], guard.facing)).collect::<Vec<_>>(),
        [([4.0, 0.0], Some(270.0))]
    );
    assert!(!said.contains("doubtful"), "{said}");
}

#[test]
fn monsters_and_pickups_among_the_obstacles_are_no_walls() {
    let things = ["name='wall'", "name='zombie'", "type='potion'", "name='table'", "", "name='grue'"];
    let things: String = (0..).zip(things).map(|(column, attributes)| square(attributes, column)).collect();
    let (level, said) = guessed("a.tmx", &tmx(6, 2, &objects("Obstacles", &things)));
    assert_eq!((rows(&level).as_str(), &level.guards[0].route[..]), ("#..##. ......", &[[1.0, 0.0]][..]));
    assert!(said.contains("took {name: grue} (1 object) not to block"), "{said}");
    assert!(said.contains("took {name: zombie} (1 object) for guards"), "{said}");

    // With nothing called a wall to tell it from, a stranger blocks like the rest.
    let (level, said) = guessed("a.tmx", &tmx(6, 2, &objects("Obstacles", &things.replace("name='wall'", ""))));
    assert_eq!(rows(&level), "#..### ......");
    assert!(said.contains("took {name: grue} (1 object) for walls"), "{said}");
}

#[test]
fn furniture_that_is_named_after_a_pickup_still_blocks() {
    let rack = "<object name='weapon rack' x='10' y='0' width='40' height='10'/>";
    let (level, _) = guessed("a.tmx", &tmx(6, 2, &objects("Collision", rack)));
    assert_eq!(rows(&level), ".####. ......");
}

#[test]
fn an_event_or_a_person_is_not_what_a_word_of_its_name_suggests() {
    let things = [
        "name='Hide' type='event'",
        "name='Smoke clears' type='Trigger'",
        "name='Talk to guard' type='script'",
        "name='Dark one' type='NPC'",
        "name='Hiding spot' type='Trigger'",
        "name='Bob hides here'",
        "name='Player returns' type='event'",
    ];
    let things: String = (1..).zip(things).map(|(column, attributes)| square(attributes, column)).collect();
    let (level, said) =
        guessed("a.tmx", &tmx(8, 1, &[layer("Walls", "10000000"), objects("Things", &things)].concat()));
    assert_eq!((rows(&level).as_str(), level.guards.len(), level.starts.len()), ("#....\"\".", 0, 0));
    assert!(said.contains("took {name: Bob hides here} (1 object) for `cover`"), "{said}");
}

#[test]
fn an_int_grids_floor_outranks_the_art() {
    let tiles = [[0, 0], [8, 8]].map(|px| json!({"px": px, "t": 0}));
    let values =
        [(1, "floor"), (2, "door"), (3, "stone")].map(|(value, name)| json!({"value": value, "identifier": name}));
    let project = json!({"defs": {"layers": [{"uid": 1, "intGridValues": values}],
            "tilesets": [{"uid": 2, "enumTags": [{"enumValueId": "Wall", "tileIds": [0]}]}]},
        "levels": [{"identifier": "A", "pxWid": 48, "pxHei": 16, "layerInstances": [
            {"__identifier": "Art", "__type": "AutoLayer", "__gridSize": 8, "__tilesetDefUid": 2, "autoLayerTiles": tiles},
            {"__identifier": "Cells", "__type": "IntGrid", "layerDefUid": 1, "__gridSize": 8, "__cWid": 6, "__cHei": 2,
                "intGridCsv": [0, 0, 0, 0, 0, 0, 0, 1, 2, 1, 3, 0]}]}]});
    let (level, said) = guessed("a.ldtk", &project.to_string());
    assert_eq!(rows(&level), "###### #...##");
    assert!(said.contains("took {class: Wall} (2 tiles) not to block"), "{said}");
}

#[test]
fn beside_walls_a_floor_value_is_all_the_floor_only_if_it_is_most_of_it() {
    assert_eq!(rows(&ldtk("Map", &["wall", "floor"], "01221 01221 01221", &[]).0), "##..# ##..# ##..#");
    assert_eq!(rows(&ldtk("Map", &["wall", "floor"], "10001 10201 10001", &[]).0), "#...# #...# #...#");
    let (_, said) = ldtk("Map", &["floor"], "00000 00000 11111", &[entity("Player", [1, 1], json!([]))]);
    assert!(said.contains("for all the floor, but no start is on it"), "{said}");
}

#[test]
fn tiles_that_fill_the_walls_are_the_floor_whatever_their_layer_is_called() {
    let walls = layer("Walls", "0111110 0100010 0100000 0100010 0111110");
    let drawn = |rest: &str| rows(&guessed("a.tmx", &tmx(7, 5, &format!("{walls}{rest}"))).0);
    let filled = layer("Layer 1", "0000000 0011100 0011110 0011100 0000000");
    assert_eq!(drawn(&filled), "####### ##...## ##....# ##...## #######");
    let open = ".#####. .#...#. .#..... .#...#. .#####.";
    assert_eq!(drawn(&layer("Layer 1", "0000000 0010000 0000100 0000000 0000000")), open);
    assert_eq!(drawn(&format!("{filled}{}", objects("Things", &point("Player", 6, 0)))), open);
}

#[test]
fn walls_that_nothing_names_and_a_level_that_may_be_seen_from_the_side_are_doubted() {
    let (_, said) = ldtk("IntGrid", &[""], "11111 00000 00000", &[]);
    assert!(said.contains("for walls, though nothing says that they block"), "{said}");
    let (_, said) = ldtk("Collisions", &["wall", "ladder"], "00200 00200 11111", &[]);
    assert!(said.contains("seen from above, though it has {name: ladder}"), "{said}");
    let people =
        [("Player", 0), ("Guard", 1), ("Guard", 3), ("Exit", 4)].map(|(name, x)| entity(name, [x, 1], json!([])));
    assert!(ldtk("Map", &["wall"], "00000 00000 11111", &people).1.contains("(4 objects) stand on walls"));
    assert!(!ldtk("Map", &["wall"], "11111 00000 11111", &people).1.contains("doubtful"));
}

//! Doors, light, checkpoints and a guard's own values, from the objects of a map.

use super::{level_on, objects, tmx};
use crate::brain::Change;
use crate::tests::input::assert_points_at;
use crate::world::{Door, Lamp, Level, Zone};

const HEAD: &str = "terrain: {wall: []}\nintruder: {starts: [[0, 0]], goals: [[9, 0]]}\n";

/// An object of a class, with its attributes, its properties as `name=value`, and any shape.
fn object(class: &str, attributes: &str, properties: &[&str], shape: &str) -> String {
    let property = |text: &&str| {
        let (name, value) = text.split_once('=').unwrap();
        format!("<property name='{name}' value='{value}'/>")
    };
    let properties: String = properties.iter().map(property).collect();
    format!("<object type='{class}' {attributes}><properties>{properties}</properties>{shape}</object>")
}

fn map(things: &[String]) -> String {
    tmx(10, 4, &objects("Things", &things.concat()))
}

fn read(things: &[String], rest: &str) -> Level {
    level_on(&map(things), &format!("{HEAD}{rest}")).unwrap().value
}

#[test]
fn a_guards_own_values_come_from_its_properties_in_our_units() {
    let guards = [
        object("guard", "id='1' name='Al' x='25' y='25'", &["speed=250", "scale=150", "team=a"], "<point/>"),
        object("guard", "id='2' x='55' y='25'", &["start=50%"], "<point/>"),
    ];
    let keys = "guards:
  - select: {class: guard}
    sync: {property: team}
    phase: {property: start}
    set:
      move.patrol_speed: {property: speed, scale: 0.01, default: 1}
      sight.fov: {times: {property: scale, scale: 0.01}}";
    let [first, second] = &read(&guards, keys).guards[..] else { panic!("expected two guards") };
    let own =
        |guard: &crate::world::Placement| ["move.patrol_speed", "sight.fov"].map(|key| guard.set.get(key).cloned());
    assert_eq!(own(first), [Some(Change::Value(2.5)), Some(Change::Times(1.5))]);
    assert_eq!(own(second), [Some(Change::Value(1.0)), None]);
    assert_eq!((first.sync.as_deref(), second.phase), (Some("a"), Some(0.5)));
    assert_eq!((first.name.as_deref(), second.name.as_deref()), (Some("Al"), None));

    let unscaled =
        format!("{HEAD}guards: [{{select: {{class: guard}}, set: {{awareness.chase: {{property: speed}}}}}}]");
    assert_points_at(&level_on(&map(&guards), &unscaled).unwrap_err(), "a.tmx:2:28", "cannot be 250");
}

#[test]
fn each_waypoint_can_have_its_own_facing() {
    let things = [
        object("guard", "id='1' name='g' x='15' y='25'", &[], "<point/>"),
        object("stop", "id='2' name='g_1' x='45' y='25'", &["look=up"], "<point/>"),
        object("stop", "id='3' name='g_2' x='75' y='25'", &["look=45"], "<point/>"),
    ];
    let keys = "guards: [{select: {class: guard}, route: {select: {class: stop}}, facing: {property: look}}]";
    assert_eq!(read(&things, keys).guards[0].facings, [None, Some(270.0), Some(45.0)]);
}

#[test]
fn doors_lamps_and_zones_take_their_places_and_sizes_from_their_shapes() {
    let things = [
        object("door", "id='1' x='50' y='0' width='10' height='20'", &["key=brass", "ms=1500"], ""),
        object("door", "id='2' x='70' y='30' width='10' height='10'", &[], ""),
        object("key", "id='3' name='brass' x='15' y='35'", &[], "<point/>"),
        object("lamp", "id='4' x='5' y='-5' width='40' height='40'", &[], "<ellipse/>"),
        object("dim", "id='5' x='60' y='10' width='30' height='20'", &["light=0.4"], ""),
    ];
    let keys = "cell_size: 0.5
doors: [{select: {class: door}, key: {property: key}, time: {property: ms, scale: 0.001}}]
light: {ambient: 0.2, lamps: [{select: {class: lamp}}], zones: [{select: {class: dim}, level: {property: light}}]}";
    let Level { doors, light, .. } = read(&things, keys);
    assert_eq!(doors[0], Door { at: vec![[5.0, 0.0], [5.0, 1.0]], key: Some([1.0, 3.0]), time: 1.5 });
    assert_eq!(doors[1], Door { at: vec![[7.0, 3.0]], key: None, time: 1.0 });
    // Two tiles of half a metre.
    assert_eq!(light.lamps, [Lamp { at: [2.0, 1.0], radius: 1.0, level: 1.0 }]);
    assert_eq!(light.zones, [Zone { from: [6.0, 1.0], to: [8.0, 2.0], level: 0.4 }]);
}

#[test]
fn a_typed_door_fills_its_whole_tile_however_fine_the_cells() {
    let doors = read(&[], "cells_per_tile: 2\ndoors: [{at: [[3, 1]]}]").doors;
    assert_eq!(doors[0].at, [[6.0, 2.0], [7.0, 2.0], [6.0, 3.0], [7.0, 3.0]]);
}

#[test]
fn selected_checkpoints_are_played_from_the_nearest_whatever_order_they_were_drawn_in() {
    let things =
        [7, 2, 5].map(|column| object("flag", &format!("id='{column}' x='{column}5' y='15'"), &[], "<point/>"));
    let keys = HEAD.replace("goals:", "checkpoints: {class: flag}, goals:");
    assert_eq!(level_on(&map(&things), &keys).unwrap().value.checkpoints, [[2.0, 1.0], [5.0, 1.0], [7.0, 1.0]]);
}

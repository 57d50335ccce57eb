//! The ways in which games give their guards routes.

use super::{body, level_of, node, project, scene};
use crate::workflow::{MapSource, init};

const LINE: &str = "[sub_resource type='Curve2D' id='line']\n\
                    _data = {'points': PackedVector2Array(0, 0, 0, 0, 48, 208, 0, 0, 0, 0, 176, 208)}\n";

/// A level of 12 by 12 tiles.
fn yard(nodes: &[String]) -> String {
    let rocks = [("Rock", [16, 16]), ("Stone", [368, 368])].map(|(name, at)| body(name, "StaticBody2D", at, ""));
    scene(LINE, &(rocks.concat() + &nodes.concat()))
}

/// The columns and rows of each guard's stops.
fn routes(nodes: &[String]) -> Vec<Vec<[i32; 2]>> {
    let guards = level_of(&yard(nodes), &[]).unwrap().guards;
    guards.iter().map(|guard| guard.route.iter().map(|stop| stop.map(|it| it as i32)).collect()).collect()
}

fn guard(path: &str, [column, row]: [i32; 2], more: &str) -> String {
    node(path, "CharacterBody2D", &format!("position = Vector2({}, {})\n{more}", 32 * column + 16, 32 * row + 16))
}

/// Markers in a row, two tiles apart, from a place in pixels.
fn markers(parent: &str, names: &[&str], [x, y]: [i32; 2]) -> String {
    let marker = |(at, name)| {
        node(&format!("{parent}/{name}"), "Marker2D", &format!("position = Vector2({}, {y})", x + 64 * at))
    };
    (0..).zip(names).map(marker).collect()
}

fn folder(path: &str, first: [i32; 2]) -> String {
    node(path, "Node2D", "") + &markers(path, &["Marker2D", "Marker2D2"], first)
}

/// From tile (1, 6) to tile (5, 6).
fn path() -> String {
    node("Way", "Path2D", "curve = SubResource('line')") + &node("Way/Follow", "PathFollow2D", "")
}

#[test]
fn a_guard_walks_the_markers_in_it_however_they_are_told_apart() {
    let walked = |inside: String| routes(&[guard("Enemy", [1, 1], ""), inside]).remove(0);
    for names in [["Marker2D", "Marker2D2"], ["PointA", "PointB"], ["RightPoint", "LeftPoint"], ["Point", "Point2"]] {
        assert_eq!(walked(markers("Enemy", &names, [64, 0])), [[1, 1], [3, 1], [5, 1]], "{names:?}");
    }
    assert_eq!(walked(markers("Enemy", &["Point10", "Point9"], [64, 0])), [[1, 1], [5, 1], [3, 1]]);
    for name in ["Enemy/PatrolPoints", "Enemy/Markers", "Enemy/Path"] {
        assert_eq!(walked(folder(name, [64, 0])), [[1, 1], [3, 1], [5, 1]], "{name}");
    }
    for names in [&["Marker2D"][..], &["MuzzlePoint1", "MuzzlePoint2"], &["HandMarker", "HeadMarker"]] {
        assert_eq!(walked(markers("Enemy", names, [64, 0])), [[1, 1]], "{names:?}");
    }
}

#[test]
fn a_folder_of_waypoints_is_for_the_only_guard_or_the_one_that_it_names_or_that_stands_there() {
    let (near, far) = ([48, 48], [48, 304]);
    assert_eq!(routes(&[guard("Enemy", [8, 4], ""), folder("Waypoints", near)]), [[[8, 4], [1, 1], [3, 1]]]);
    assert_eq!(
        routes(&[guard("Enemy", [8, 4], ""), guard("Enemy2", [1, 1], ""), folder("Waypoints", near)]),
        [vec![[1, 1], [3, 1]], vec![[8, 4]]]
    );
    let guards = guard("Enemy", [8, 4], "") + &guard("Enemy2", [9, 4], "");
    assert_eq!(
        routes(&[guards, folder("EnemyRoute", far), folder("Enemy2Route", near)]),
        [[[8, 4], [1, 9], [3, 9]], [[9, 4], [1, 1], [3, 1]]]
    );
}

#[test]
fn each_guard_finds_its_route_in_its_own_way_and_a_post_beside_anothers_path_stays() {
    let nodes = [
        folder("Stops", [48, 48]),
        guard("Enemy", [8, 1], "metadata/points = [NodePath('../Stops/Marker2D2'), NodePath('../Stops/Marker2D')]"),
        guard("Enemy2", [3, 7], ""),
        path(),
        guard("Way/Follow/Enemy", [1, 6], ""),
    ];
    assert_eq!(routes(&nodes), [vec![[8, 1], [3, 1], [1, 1]], vec![[3, 7]], vec![[1, 6], [5, 6]]]);
}

#[test]
fn a_guard_walks_the_path_whose_follower_it_names_or_is_moved_by() {
    let tow = node("Way/Follow/Tow", "RemoteTransform2D", "remote_path = NodePath('../../../Enemy')");
    for (link, more) in [("metadata/follow_path = NodePath('../Way/Follow')", String::new()), ("", tow)] {
        assert_eq!(routes(&[guard("Enemy", [9, 1], link), path(), more]), [[[1, 6], [5, 6]]], "{link}");
    }
}

#[test]
fn a_path_to_the_player_is_no_route() {
    let nodes = [guard("Player", [5, 5], ""), guard("Enemy", [1, 1], "metadata/player_path = NodePath('../Player')")];
    assert_eq!(routes(&nodes), [[[1, 1]]]);
}

#[test]
fn init_says_when_guards_stand_while_paths_or_markers_go_unused() {
    let said = |more: String| {
        let folder = project();
        let path = folder.write("a.tscn", yard(&[guard("Enemy", [9, 1], ""), guard("Enemy2", [9, 9], ""), more]));
        let made = init(&folder.path("game"), MapSource::File { path: &path, lines: &[] }, None).unwrap();
        made.notes.iter().find(|note| note.contains("standing")).map(|note| note.split(';').next().unwrap().to_owned())
    };
    let posts = "left 2 guards standing (`Enemy`, `Enemy2`), though no guard walks";
    assert_eq!(said(path()), Some(format!("{posts} `Way`")));
    assert_eq!(
        said(folder("Waypoints", [48, 48])),
        Some(format!("{posts} `Waypoints/Marker2D`, `Waypoints/Marker2D2`"))
    );
    assert_eq!(said(markers(".", &["PlayerStart", "Exit"], [48, 48])), None);
}

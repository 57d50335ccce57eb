//! Links, networks and followers in level files.

use serde_json::json;

use crate::input::level_yaml;
use crate::tests::input::folder::{Folder, HALL, assert_points_at, level};
use crate::world::{Algorithm, Who};

/// Begins on line 8.
const WAYS: &str = "\
links:
  - {from: [1, 1], to: [7, 1], time: 0.5, one_way: yes, who: Intruders}
network:
  waypoints: {west: [1, 1], east: [7, 1], south: [4, 3]}
  edges:
    - {from: west, to: east, weight: 2}
    - [west, south]
    - [south, east]
guards:
  - {name: sergeant, route: [west, east]}
  - {follows: sergeant}
";

#[test]
fn links_networks_and_followers_are_read_and_written_back() {
    let read = level(format!("{HALL}{WAYS}")).unwrap().value;
    assert_eq!((read.links[0].time, read.links[0].one_way, read.links[0].who), (0.5, true, Who::Intruders));
    assert_eq!(
        (&*read.guards[0].route, read.guards[0].algorithm),
        (&[[1.0, 1.0], [7.0, 1.0]][..], Some(Algorithm::AStar))
    );
    assert_eq!(read.leader_of(1), Some(0));
    assert_eq!(level(level_yaml(&read)).unwrap().value, read);
}

#[test]
fn mistakes_in_them_point_at_their_line() {
    for (right, wrong, place, words) in [
        ("time: 0.5", "time: -1", "9:5", "cannot take -1 s"),
        (", time: 0.5", "", "9:5", "has no `time`"),
        ("[south, east]", "[soth, east]", "15:7", "did you mean `south`?"),
        ("[west, south]", "[west, south, 3]", "14:7", "should be an edge"),
        ("weight: 2", "weight: 0", "13:7", "cannot weigh 0"),
        ("[west, east]}", "[west, est]}", "17:36", "unknown waypoint `est`"),
        ("[west, east]}", "[west, [2, 2]]}", "17:36", "is not a waypoint"),
        ("follows: sergeant", "follows: sergeant, facing: 90", "18:5", "both follows and patrols"),
    ] {
        let error = level(format!("{HALL}{}", WAYS.replace(right, wrong))).unwrap_err();
        assert_points_at(&error, &format!("level.yaml:{place}"), words);
    }
}

#[test]
fn inspect_route_shows_each_algorithms_path_length_and_work() {
    let folder = Folder::new();
    folder.write("level.yaml", format!("{HALL}{}", WAYS.replace("south: [4, 3]", "south: [1, 3]")));
    let route = |from, to, algorithm| {
        folder.json(&["inspect", "route", "level.yaml", "--from", from, "--to", to, "--algorithm", algorithm, "--json"])
    };
    assert_eq!(
        route("west", "east", "bfs"),
        json!({"length": 6.0, "cost": 12.0, "expanded": 1, "path": ["west", "east"]})
    );
    assert_eq!(route("west", "east", "A*")["path"], json!(["west", "south", "east"]));
    assert_eq!(
        route("1,1", "3,1", "a_star"),
        json!({"length": 2.0, "expanded": 2, "path": [[1.0, 1.0], [2.0, 1.0], [3.0, 1.0]]})
    );
    assert_eq!(folder.run(&["inspect", "route", "level.yaml", "--from", "west", "--to", "north"]).code, 2);
}

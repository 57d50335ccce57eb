//! Links, networks and followers in level files.

use crate::input::level_yaml;
use crate::tests::input::assert_points_at;
use crate::tests::support::folder::{HALL, level};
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

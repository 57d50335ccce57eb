use guardtune::input::level_yaml;
use guardtune::world::{Patrol, Terrain};

use crate::folder::{HALL, assert_points_at, level};

const FULL: &str = r#"
name: "no: 1 #yard"
cell_size: 0.7
grid: |
  #,~="..
  .......
guards:
  - {route: [[1, 0], [5.1, 1]], patrol: Ping_Pong, waits: [2, 0.1]}
  - {route: [[6, 0]], facing: 90, kind: dog}
intruder: {starts: [[0, 1], [1, 1]], goals: [[6, 1]]}
"#;

#[test]
fn every_key_of_a_level_is_read() {
    use Terrain::*;
    let read = level(FULL).unwrap().value;
    assert_eq!((&*read.name, read.cell_size), ("no: 1 #yard", 0.7));
    assert_eq!(read.grid.cells()[..7], [Wall, Shadow, Slow, Barrier, Cover, Floor, Floor]);
    let [walker, dog] = &read.guards[..] else { panic!("expected two guards") };
    assert_eq!(walker.route, [[1.0, 0.0], [5.1, 1.0]]);
    assert_eq!((walker.patrol, walker.waits.as_deref()), (Patrol::PingPong, Some(&[2.0, 0.1][..])));
    assert_eq!((dog.facing, dog.kind.as_deref()), (Some(90.0), Some("dog")));
    assert_eq!((read.starts, read.goals), (vec![[0.0, 1.0], [1.0, 1.0]], vec![[6.0, 1.0]]));
}

#[test]
fn a_written_level_reads_back_equal() {
    let read = level(FULL).unwrap().value;
    let text = level_yaml(&read);
    assert!(text.contains("  - {route: [[1, 0], [5.1, 1]], patrol: ping_pong, waits: [2, 0.1]}\n"), "{text}");
    assert_eq!(level(text).unwrap().value, read);
}

#[test]
fn a_level_is_named_after_its_file_by_default() {
    assert_eq!(level(HALL).unwrap().value.name, "level");
}

#[test]
fn a_point_in_a_wall_is_moved_with_a_warning() {
    let loaded = level(HALL.replace("[[7, 3]]", "[[8, 2]]")).unwrap();
    assert_eq!(loaded.value.goals, [[7.0, 2.0]]);
    assert_points_at(
        &loaded.warnings[0],
        "level.yaml:7:38",
        "goal 1 at [8, 2] is off the floor, and was moved to [7, 2]",
    );
}

#[test]
fn each_mistake_in_the_map_or_the_errand_is_refused_at_its_line() {
    for (clean, typed, place, words) in [
        ("#...#...#", "#########", "7:38", "goal 1 at [7, 3] cannot be reached"),
        ("#...#...#", "#...#..#", "4:11", "has 8 cells, but the map is 9 wide"),
        ("#...#...#", "#...X...#", "4:7", "`X` is not a kind of cell"),
        ("grid: |", "grid:", "1:1", "a `#` starts a comment"),
        ("grid: |", "map: yard.map\ngrid: |", "1:6", "both `map` and `grid`"),
        ("grid: |", "cell_size: 0\ngrid: |", "1:12", "from 0.01 to 100"),
        ("[[7, 3]]", "[[700, 300]]", "7:38", "outside the map"),
        ("[[7, 3]]", "[[1e39, 3]]", "7:39", "cannot be"),
        ("[[7, 3]]", "[7, 3]", "7:38", "even for one"),
        ("[[7, 3]]", "[[6,5, 3]]", "7:38", "a list of 3"),
        ("[[7, 3]]", "[]", "7:11", "needs a start and a goal"),
        ("goals", "goal", "7:30", "did you mean `goals`?"),
    ] {
        assert_points_at(&level(HALL.replace(clean, typed)).unwrap_err(), &format!("level.yaml:{place}"), words);
    }
}

#[test]
fn each_mistake_in_a_guard_is_refused_at_its_line() {
    for (guard, column, words) in [
        ("{patrol: loop}", 5, "has no `route`"),
        ("{route: []}", 5, "empty route"),
        ("{route: [[1, 1]], patrol: pingpong}", 31, "did you mean `ping_pong`?"),
        ("{route: [[1, 1]], waits: [1, 2]}", 5, "2 waits for 1 points"),
    ] {
        let error = level(format!("{HALL}guards:\n  - {guard}")).unwrap_err();
        assert_points_at(&error, &format!("level.yaml:9:{column}"), words);
    }
}

#[test]
fn a_map_that_cannot_be_opened_is_blamed_on_the_line_that_names_it() {
    assert_points_at(&level("\nmap: gone.map").unwrap_err(), "level.yaml:2:6", "there is no file");
    assert_points_at(&level("\nmap: yard.blend").unwrap_err(), "level.yaml:2:6", "ends in .tmx");
}

use crate::input::level_yaml;
use crate::tests::input::assert_points_at;
use crate::tests::support::folder::{HALL, level};
use crate::world::{Patrol, Terrain};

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
    assert_points_at(&level("\nmap: yard.docx").unwrap_err(), "level.yaml:2:6", "ends in .tmx");
}

#[test]
fn a_row_that_yaml_would_take_for_a_comment_is_refused_wherever_it_lies() {
    let lines: Vec<&str> = HALL.lines().collect();
    let with = |row: usize, text: &str| [&lines[..row], &[text], &lines[row + 1..]].concat().join("\n");
    for (row, line) in lines.iter().enumerate().take(6).skip(1) {
        // The first row sets the indent, so one space there leaves a space in each of the others.
        for indent in ["", " ", "\t"].into_iter().take(if row == 1 { 1 } else { 3 }) {
            let error = level(with(row, &format!("{indent}{}", line.trim()))).unwrap_err();
            assert_points_at(&error, &format!("level.yaml:{}:{}", row + 1, indent.len() + 1), "by 2 spaces");
        }
    }
    for (text, place, words) in [
        (with(1, " #########"), "3:2", "a space is not a kind of cell"),
        (with(1, "   #########"), "3:3", "indented too little"),
        (with(5, " ########"), "6:2", "indented too little"),
        (with(5, " #########  # the vault"), "6:2", "indented too little"),
        (with(5, "#......#"), "6:1", "indented too little"),
        (with(5, "\n#########"), "7:1", "indented too little"),
        (with(4, " #..x....#\n  .........\n"), "5:2", "indented too little"),
        (with(4, "# the south wing\n  #.......#"), "5:1", "the row on line 6"),
        (with(0, "grid: | #########"), "1:9", "on the line below"),
        (with(3, "  .........").replace('|', ""), "1:1", "has no `|`"),
    ] {
        assert_points_at(&level(text).unwrap_err(), &format!("level.yaml:{place}"), words);
    }
}

#[test]
fn comments_around_a_grid_are_comments() {
    for comment in ["# guards", "#intruder", "#", " # a note", "####################", "#-------#", "# #.......#"] {
        let text = HALL.replace("intruder", &format!("{comment}\nintruder")).replace('|', "| # the hall");
        assert_eq!(level(format!("#########\n{text}#########\n")).unwrap().value.grid.height(), 5, "{comment}");
    }
}

#[test]
fn a_name_that_looks_like_a_number_or_a_switch_stays_as_it_is_written() {
    for name in ["1.10", "1e3", "0x1F", "+5", "True", "null", ".inf"] {
        let network = format!("network: {{waypoints: {{{name}: [1, 1], b: [7, 1]}}, edges: [[{name}, b]]}}");
        let text = format!("{HALL}name: {name}\n{network}\nguards: [{{route: [{name}, b], kind: {name}}}]");
        let read = level(text).unwrap().value;
        assert_eq!((&*read.name, read.guards[0].kind.as_deref()), (name, Some(name)));
        assert_eq!(level(level_yaml(&read)).unwrap().value, read);
    }
}

//! Moving AI maps and scenarios.

use super::load_map;
use crate::input::load_scenario;
use crate::tests::input::assert_points_at;
use crate::tests::support::folder::{Folder, moving_ai};

#[test]
fn each_symbol_becomes_the_nearest_terrain() {
    let grid = load_map(&Folder::new().write("a.map", moving_ai(&[".GSW", "@OT."]))).unwrap();
    assert_eq!(grid.drawing(), "..~=\n###.\n");
}

#[test]
fn a_damaged_map_is_refused_at_its_line() {
    for (clean, damaged, place, words) in [
        ("height 2", "height 3", "2:1", "the height is 3, but 2 rows follow"),
        ("height 2", "height 99999999", "2:1", "from 1 to 4096"),
        ("width 3\n", "", "3:1", "the width or the height is missing"),
        ("map\n", "", "4:1", "does not belong in the header"),
        (".@.", ".@", "6:3", "has 2 cells, but the map is 3 wide"),
        (".@.", ".x.", "6:2", "`x` is not a kind of cell"),
    ] {
        let path = Folder::new();
        let error = load_map(&path.write("a.map", moving_ai(&["...", ".@."]).replace(clean, damaged))).unwrap_err();
        assert_points_at(&error, &format!("a.map:{place}"), words);
    }
}

#[test]
fn a_scenario_takes_tabs_spaces_blank_lines_and_names_with_spaces() {
    let folder = Folder::new();
    let grid = load_map(&folder.write("a.map", moving_ai(&["...", ".@."]))).unwrap();
    let text = "version 1.0\r\n0\ta.map\t3\t2\t0\t1\t2\t1\t4\r\n\r\n0 my maps/a.map 3 2 1 0 1 0 0\r\n";
    let loaded = load_scenario(&folder.write("a.scen", text), &grid).unwrap();
    let trips: Vec<_> = loaded.value.iter().map(|trip| (trip.from, trip.to, trip.length)).collect();
    assert_eq!(trips, [((0, 1), (2, 1), 4.0), ((1, 0), (1, 0), 0.0)]);
    assert!(loaded.warnings.is_empty());
}

#[test]
fn a_scenario_for_another_map_gets_a_warning_and_a_short_row_an_error() {
    let folder = Folder::new();
    let grid = load_map(&folder.write("a.map", moving_ai(&["..."]))).unwrap();
    let load = |row| load_scenario(&folder.write("a.scen", format!("version 1\n{row}")), &grid);
    assert_points_at(&load("0 b.map 9 9 0 0 1 0 1").unwrap().warnings[0], "a.scen:2:1", "9 by 9, not 3 by 1");
    assert_points_at(&load("0 a.map 3 1 0 0 1").unwrap_err(), "a.scen:2:1", "not a row");
}

//! PNG pictures as maps.

use png::{BitDepth, ColorType};
use proptest::prelude::*;

use crate::input::{self};
use crate::tests::input::assert_points_at;
use crate::tests::support::folder::Folder;
use crate::tests::support::png::{OBJECTIVES, colour, drawn, encode, load, painted};
const LEGEND: &str = "legend: {wall: '#000', floor: '#ffffff', shadow: '#808080', slow: '#804000', \
                      barrier: '#0000FF', cover: '#006000'}";
const ROOMS: &str = "########\n#..#...#\n#......#\n#..#...#\n########\n";

fn drawing(picture: &[u8], settings: &str) -> String {
    load(picture, &format!("png: {{{LEGEND}, {settings}}}\n{OBJECTIVES}")).unwrap().value.grid.drawing()
}

#[test]
fn every_colour_type_and_depth_gives_the_same_grid() {
    use BitDepth::{Eight, Four, One, Sixteen, Two};
    use ColorType::{Grayscale, GrayscaleAlpha, Indexed, Rgb, Rgba};
    let forms = [
        (Grayscale, &[One, Two, Four, Eight, Sixteen][..]),
        (Indexed, &[One, Two, Four, Eight]),
        (GrayscaleAlpha, &[Eight, Sixteen]),
        (Rgb, &[Eight, Sixteen]),
        (Rgba, &[Eight, Sixteen]),
    ];
    for (kind, depth) in forms.into_iter().flat_map(|(kind, depths)| depths.iter().map(move |&depth| (kind, depth))) {
        // White is all ones in every channel, and so is the last entry of the palette. Alpha is always all ones.
        let bits = ROOMS.lines().flat_map(str::chars).flat_map(|symbol| {
            let is_alpha = move |channel| matches!(kind, GrayscaleAlpha | Rgba) && channel == kind.samples() - 1;
            (0..kind.samples()).flat_map(move |channel| vec![symbol == '.' || is_alpha(channel); depth as usize])
        });
        let bits: Vec<bool> = bits.collect();
        let data: Vec<u8> =
            bits.chunks(8).map(|byte| byte.iter().fold(0, |sum, &bit| sum * 2 + u8::from(bit))).collect();
        let palette = [vec![0; 3 * ((1 << (depth as usize).min(8)) - 1)], vec![255; 3]].concat();
        assert_eq!(drawing(&encode(8, 5, (kind, depth), &palette, &data), ""), ROOMS, "{kind:?} {depth:?}");
    }
}

#[test]
fn an_interlaced_picture_with_a_clear_colour_is_read() {
    let picture = include_bytes!("../../fixtures/maps/interlaced.png");
    let level = load(picture, &format!("png: {{legend: {{wall: transparent, floor: '#fff'}}}}\n{OBJECTIVES}")).unwrap();
    assert_eq!(level.value.grid.drawing(), ROOMS);
}

#[test]
fn a_thin_wall_parts_cells_and_a_narrow_door_joins_them() {
    // Two pixels of wall in cells of eight, with a gap of two in the middle row of cells.
    let is_wall = |x, y| (17..19).contains(&x) && !(11..13).contains(&y);
    let picture = painted(40, 24, |x, y| colour(if is_wall(x, y) { '#' } else { '.' }));
    assert_eq!(drawing(&picture, "pixels_per_cell: 8"), "..#..\n.....\n..#..\n");
}

#[test]
fn each_patch_of_a_marks_colour_is_one_point_and_goals_follow_the_legend() {
    let picture = drawn("#######\n#S..GG#\n#.?.GG#\n#S...Y#\n#######\n", 3);
    let legend = "wall: '#000', floor: '#fff', start: '#0f0', goal: ['#ff0', '#f00'], guard: '#f0f'";
    let level = load(&picture, &format!("png: {{pixels_per_cell: 3, legend: {{{legend}}}}}")).unwrap().value;
    assert_eq!(level.grid.drawing(), "#######\n#.....#\n#.....#\n#.....#\n#######\n");
    assert_eq!((level.starts, level.goals), (vec![[1.0, 1.0], [1.0, 3.0]], vec![[5.0, 3.0], [4.0, 1.0]]));
    assert_eq!(level.guards[0].route, [[2.0, 2.0]]);
}

#[test]
fn a_smoothed_edge_is_read_only_when_the_level_says_so() {
    // Columns of three pixels: black, then a dark and a light grey at the edge of the white.
    let picture = painted(12, 6, |x, _| [[0, 0, 60, 200].get(x).copied().unwrap_or(255); 3]);
    let settings =
        |rest| format!("png: {{legend: {{wall: '#000', floor: '#fff'}}, pixels_per_cell: 3{rest}}}\n{OBJECTIVES}");
    let error = load(&picture, &settings("")).unwrap_err();
    assert_points_at(&error, "level.yaml:2:6", "#3c3c3c: 6 pixels, the first at x 2, y 0");
    assert!(error.help.unwrap().contains("antialiased: true"));
    assert_eq!(load(&picture, &settings(", antialiased: true")).unwrap().value.grid.drawing(), "#...\n#...\n");
}

#[test]
fn an_area_of_an_unknown_colour_is_never_taken_for_an_edge() {
    for (symbol, shown) in [(',', "#808080"), ('?', "#ff00ff")] {
        let picture = drawn(&format!("####\n#.{symbol}#\n####\n"), 8);
        let settings = "png: {legend: {wall: '#000', floor: '#fff'}, antialiased: true}";
        assert_points_at(&load(&picture, settings).unwrap_err(), "level.yaml:2:6", shown);
    }
}

#[test]
fn a_tolerance_takes_in_colours_that_are_slightly_off() {
    let picture = painted(3, 2, |x, _| [[9, 0, 4], [250, 255, 246], [255; 3]][x]);
    assert_eq!(drawing(&picture, "tolerance: 9"), "#..\n#..\n");
    assert!(load(&picture, &format!("png: {{{LEGEND}, tolerance: 8}}\n{OBJECTIVES}")).is_err());
}

#[test]
fn a_faulty_legend_is_refused_by_its_cause() {
    for (settings, place, words) in [
        ("", "1:6", "png: {legend: {wall: \"#000000\", floor: \"#ffffff\"}"),
        ("png:\n  legend:\n    wall: #000000\n    floor: '#fff'", "4:5", "in quotes"),
        ("png: {legend: {wall: black}}", "2:22", "#rrggbb"),
        ("png: {legend: {wall: '#000', floor: '#000000'}}", "2:37", "already means wall"),
        ("png: {legend: {wals: '#000'}}", "2:16", "did you mean `wall`"),
        ("png: {legend: {wall: '#000', floor: '#fff'}, pixels_per_cell: 0}", "2:63", "from 1 to"),
    ] {
        assert_points_at(&load(&drawn(ROOMS, 1), settings).unwrap_err(), &format!("level.yaml:{place}"), words);
    }
}

#[test]
fn a_mark_that_is_not_in_the_picture_and_a_level_without_walls_get_warnings() {
    let settings = format!("png: {{legend: {{floor: ['#000', '#fff'], guard: '#f00'}}}}\n{OBJECTIVES}");
    let warnings = load(&drawn(ROOMS, 1), &settings).unwrap().warnings;
    assert!(warnings.iter().any(|warning| warning.message.contains("no pixel is #ff0000")), "{warnings:?}");
    assert!(warnings.iter().any(|warning| warning.message.contains("no walls")), "{warnings:?}");
}

#[test]
fn a_picture_past_the_limit_is_refused_by_its_header() {
    let mut bytes = Vec::new();
    drop(png::Encoder::new(&mut bytes, 60_000, 60_000).write_header().unwrap());
    assert!(load(&bytes, "").unwrap_err().message.contains("past the limit of 33554432 pixels"));
    assert!(load(b"\xff\xd8\xff\xe0", "").unwrap_err().message.contains("JPEG"));
    assert!(load(&drawn(ROOMS, 4)[..80], "").unwrap_err().message.contains("damaged"));
}

#[test]
fn a_large_picture_keeps_a_cell_for_each_pixel_unless_it_is_roomy() {
    let folder = Folder::new();
    let width = |room: usize| {
        let picture = painted(480, 300, |x, y| colour(if x % room == 1 && y > 9 { '#' } else { '.' }));
        super::load_map(&folder.write("plan.png", picture)).unwrap().width()
    };
    assert_eq!((width(10), width(240)), (480, 96));
}

proptest! {
    #![proptest_config(crate::tests::support::folder::seeded(48))]

    #[test]
    fn any_drawing_at_any_scale_reads_back(rows in prop::collection::vec("[#.,~=\"]{7}", 1..6), scale in 1..7_usize) {
        let plan = format!("#######\n#.#####\n{}\n", rows.join("\n"));
        prop_assert_eq!(drawing(&drawn(&plan, scale), &format!("pixels_per_cell: {scale}")), plan);
    }

    #[test]
    fn a_wall_of_one_pixel_at_any_slant_has_no_leak(top in 14..46_usize, bottom in 14..46_usize, scale in 2..7_usize) {
        let picture = painted(60, 60, |x, y| colour(if x == (top * (59 - y) + bottom * y) / 59 { '#' } else { '.' }));
        let grid = crate::world::Grid::from_drawing(&drawing(&picture, &format!("pixels_per_cell: {scale}"))).unwrap();
        let regions = grid.regions();
        let (left, right) = (regions[0], regions[grid.width() - 1]);
        prop_assert!(left != 0 && right != 0 && left != right, "{}", grid.drawing());
    }
}

#[test]
fn marks_that_lie_in_the_guessed_walls_bring_a_line_that_swaps_the_legend() {
    let plan = "#########\n#S..#...#\n#.......#\n#.......#\n#.......#\n#.......#\n#...#..G#\n#########\n";
    let negative: String = plan
        .chars()
        .map(|c| match c {
            '#' => '.',
            '.' => '#',
            other => other,
        })
        .collect();
    let folder = Folder::new();
    let draft =
        |drawing, lines: &[String]| input::draft_level(&folder.write("a.png", drawn(drawing, 4)), lines).unwrap();
    let (right, wrong) = (draft(plan, &[]), draft(&negative, &[]));
    assert_eq!(right.warnings, []);
    let line = wrong.warnings[0].help.as_ref().unwrap().split('"').nth(1).unwrap();
    assert_eq!(draft(&negative, &[line.into()]).value.level.grid, right.value.level.grid);
}

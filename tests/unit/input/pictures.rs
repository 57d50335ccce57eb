//! PNG pictures as maps.

use png::{BitDepth, ColorType};
use proptest::prelude::*;

use crate::input::{self, Diagnostic, Loaded};
use crate::tests::input::folder::{Folder, assert_points_at};
use crate::world::Level;

const LEGEND: &str = "legend: {wall: '#000', floor: '#ffffff', shadow: '#808080', slow: '#804000', \
                      barrier: '#0000FF', cover: '#006000'}";
const ERRAND: &str = "intruder: {starts: [[1, 1]], goals: [[1, 1]]}";
const ROOMS: &str = "########\n#..#...#\n#......#\n#..#...#\n########\n";

fn colour(symbol: char) -> [u8; 3] {
    match symbol {
        '#' => [0, 0, 0],
        '.' => [255, 255, 255],
        ',' => [128, 128, 128],
        '~' => [128, 64, 0],
        '=' => [0, 0, 255],
        '"' => [0, 96, 0],
        'S' => [0, 255, 0],
        'G' => [255, 0, 0],
        'Y' => [255, 255, 0],
        _ => [255, 0, 255],
    }
}

fn encode(width: usize, height: usize, form: (ColorType, BitDepth), palette: &[u8], data: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width as u32, height as u32);
    encoder.set_color(form.0);
    encoder.set_depth(form.1);
    if form.0 == ColorType::Indexed {
        encoder.set_palette(palette);
    }
    encoder.write_header().unwrap().write_image_data(data).unwrap();
    bytes
}

fn painted(width: usize, height: usize, colour: impl Fn(usize, usize) -> [u8; 3]) -> Vec<u8> {
    let data: Vec<u8> = (0..width * height).flat_map(|at| colour(at % width, at / width)).collect();
    encode(width, height, (ColorType::Rgb, BitDepth::Eight), &[], &data)
}

/// Each symbol as a square of `scale` pixels.
fn drawn(drawing: &str, scale: usize) -> Vec<u8> {
    let rows: Vec<&[u8]> = drawing.lines().map(str::as_bytes).collect();
    painted(rows[0].len() * scale, rows.len() * scale, |x, y| colour(rows[y / scale][x / scale].into()))
}

fn load(picture: &[u8], rest: &str) -> Result<Loaded<Level>, Diagnostic> {
    let folder = Folder::new();
    folder.write("plan.PNG", picture);
    input::load_level(&folder.write("level.yaml", format!("map: plan.PNG\n{rest}")))
}

fn drawing(picture: &[u8], settings: &str) -> String {
    load(picture, &format!("png: {{{LEGEND}, {settings}}}\n{ERRAND}")).unwrap().value.grid.drawing()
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
    let level = load(picture, &format!("png: {{legend: {{wall: transparent, floor: '#fff'}}}}\n{ERRAND}")).unwrap();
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
        |rest| format!("png: {{legend: {{wall: '#000', floor: '#fff'}}, pixels_per_cell: 3{rest}}}\n{ERRAND}");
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
    assert!(load(&picture, &format!("png: {{{LEGEND}, tolerance: 8}}\n{ERRAND}")).is_err());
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
    let settings = format!("png: {{legend: {{floor: ['#000', '#fff'], guard: '#f00'}}}}\n{ERRAND}");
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
fn init_guesses_the_legend_and_the_scale_and_keeps_pointing_at_the_picture() {
    let folder = Folder::new();
    let plan = "############\n#S...#.....#\n#....#,,...#\n#..........#\n#....#....G#\n############\n";
    folder.write("내 지도.png", drawn(plan, 16));
    let ran = folder.run(&["init", "game", "--map", "내 지도.png"]);
    assert!(ran.stdout.contains("#808080 shadow") && ran.stdout.contains("16 pixels"), "{}{}", ran.stdout, ran.stderr);
    let level = || input::load_level(&folder.path("game/level.yaml")).unwrap().value;
    assert_eq!(level().grid.drawing(), plan.replace(['S', 'G'], "."));
    assert_eq!((level().starts, level().goals), (vec![[1.0, 1.0]], vec![[10.0, 4.0]]));
    assert!(!level().guards.is_empty());

    folder.write("내 지도.png", drawn(&plan.replace("#S.", "#.S"), 16));
    assert_eq!(level().starts, [[2.0, 1.0]]);
}

#[test]
fn a_large_picture_keeps_a_cell_for_each_pixel_unless_it_is_roomy() {
    let folder = Folder::new();
    let width = |room: usize| {
        let picture = painted(480, 300, |x, y| colour(if x % room == 1 && y > 9 { '#' } else { '.' }));
        input::load_map(&folder.write("plan.png", picture)).unwrap().width()
    };
    assert_eq!((width(10), width(240)), (480, 96));
}

#[test]
fn init_lists_colours_that_suggest_nothing_and_takes_the_line_that_it_asks_for() {
    let folder = Folder::new();
    folder.write("plan.png", drawn("######\n#..??#\n#..??#\n######\n", 1));
    let ran = folder.run(&["init", "game", "--map", "plan.png"]);
    assert!(
        ran.code == 2 && ran.stderr.contains("#ff00ff: 4 pixels") && ran.stderr.contains("--with"),
        "{}",
        ran.stderr
    );
    assert!(!folder.path("game").exists());

    let line = "png: {legend: {wall: '#000', floor: '#fff', slow: '#f0f'}}";
    assert_eq!(folder.run(&["init", "game", "--map", "plan.png", "--with", line]).code, 0);
    let level = input::load_level(&folder.path("game/level.yaml")).unwrap().value;
    assert_eq!(level.grid.drawing(), "######\n#..~~#\n#..~~#\n######\n");
}

#[test]
fn however_many_colours_there_are_they_are_listed_and_the_line_that_is_offered_works() {
    // Odd colours as single pixels in a white room, at two scales, up to more than a legend holds.
    for (count, scale) in [(1, 1), (11, 1), (11, 4), (40, 1), (200, 1)] {
        let odd = |number: usize| [100 + number as u8 / 2, 150 - 100 * (number as u8 % 2), 255];
        let picture = painted(40 * scale, 40 * scale, |x, y| match (x / scale, y / scale) {
            (0 | 39, _) | (_, 0 | 39) => [0, 0, 0],
            (x, y) if x % 2 == 0 && y % 2 == 0 && (y / 2 - 1) * 19 + x / 2 <= count => odd((y / 2 - 1) * 19 + x / 2),
            _ => [255, 255, 255],
        });
        let folder = Folder::new();
        folder.write("plan.png", &picture);
        let said = folder.run(&["init", "game", "--map", "plan.png"]).stderr;
        for [red, green, blue] in (1..=count).map(odd).filter(|_| count <= 62) {
            assert!(said.contains(&format!("\n#{red:02x}{green:02x}{blue:02x}: ")), "{said}");
        }
        let ran = folder.run(&["init", "game", "--map", "plan.png", "--with", said.split('"').nth(1).unwrap()]);
        assert_eq!(ran.code, 0, "{said}{}", ran.stderr);
        assert_eq!(input::load_level(&folder.path("game/level.yaml")).unwrap().value.grid.walkable(), 38 * 38);

        let help = load(&picture, ERRAND).unwrap_err().help.unwrap();
        let level = load(&picture, &format!("{}\n{ERRAND}", help.split('`').nth(1).unwrap())).unwrap().value;
        assert_eq!(level.grid.walkable(), 38 * 38);
    }
}

proptest! {
    #![proptest_config(crate::tests::input::folder::seeded(48))]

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

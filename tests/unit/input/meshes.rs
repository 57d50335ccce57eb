//! OBJ navigation meshes and level geometry as maps.

use proptest::prelude::*;

use crate::input::{self, Loaded};
use crate::tests::input::assert_points_at;
use crate::tests::support::folder::Folder;
use crate::tests::support::mesh::{OBJECTIVES, Scene, load, rows};

fn yard() -> Scene {
    Scene::default().floor([0.0, 7.0], 0.0, [0.0, 3.0])
}

/// An L, which shows any mirroring or turn.
fn bend() -> Scene {
    Scene::default().floor([0.0, 4.0], 0.0, [0.0, 1.0]).floor([0.0, 1.0], 0.0, [1.0, 3.0])
}

#[test]
fn every_engine_gives_the_same_level_from_its_own_coordinates() {
    type Change = fn([f64; 3]) -> [f64; 3];
    // The goal is 3.5 m right of the origin and 0.5 m down the picture, and the start 0.5 m and 2.5 m.
    let forms: [(&str, Change, &str, &str); 9] = [
        ("", |at| at, "[0.5, 0, 2.5]", "[3.5, 0.5]"),
        ("engine: Godot", |at| at, "[0.5, 0, 2.5]", "[3.5, 0.5]"),
        ("up: Z, unit: cm", |[x, y, z]| [x, -z, y].map(|at| at * 100.0), "[50, -250, 0]", "[350, -50]"),
        ("engine: blender", |at| at, "[0.5, -2.5, 0]", "[3.5, -0.5]"),
        ("engine: unity", |[x, y, z]| [x, y, -z], "[0.5, 0, -2.5]", "[3.5, -0.5]"),
        ("engine: unity, mirror: x", |[x, y, z]| [-x, y, -z], "[0.5, 0, -2.5]", "[3.5, -0.5]"),
        ("engine: unreal", |at| at.map(|at| at * 100.0), "[50, 250, 90]", "[350, 50]"),
        ("engine: unreal, up: z", |[x, y, z]| [x, z, y].map(|at| at * 100.0), "[50, 250, 90]", "[350, 50]"),
        ("engine: unreal, mirror: [x, z], unit: 1", |[x, y, z]| [-x, y, -z], "[50, 250, 0]", "[350, 50]"),
    ];
    for (settings, change, start, goal) in forms {
        let rest = format!("obj: {{{settings}}}\nintruder: {{starts: [{start}], goals: [{goal}]}}");
        let Loaded { value: level, warnings, .. } = load(bend().written(change), &rest).unwrap();
        assert_eq!(rows(&level.grid), ".... .### .###", "{settings}");
        assert_eq!((level.starts, level.goals, warnings), (vec![[1.0, 3.0]], vec![[4.0, 1.0]], vec![]), "{settings}");
    }
}

#[test]
fn walls_block_and_low_things_are_seen_over_and_kerbs_are_walked_on() {
    let scene = yard().block([1.0, 2.0], [0.0, 3.0], [1.0, 2.0]).block([3.0, 4.0], [0.0, 1.0], [2.0, 3.0]);
    let scene = scene.block([5.0, 6.0], [0.0, 0.3], [0.0, 3.0]);
    assert_eq!(scene.rows(""), "....... .#..... ...=...");
    assert_eq!(scene.rows("eye_height: 0.8"), "....... .#..... ...#...");
    assert_eq!(scene.rows("step: 1.2"), "....... .#..... .......");
}

#[test]
fn the_inside_and_the_top_of_a_large_block_are_not_floors() {
    let scene = Scene::default().floor([0.0, 8.0], 0.0, [0.0, 4.0]).block([1.0, 8.0], [0.0, 3.0], [1.0, 4.0]);
    assert_eq!(scene.rows(""), "........ .####### .####### .#######");
}

#[test]
fn a_pillar_that_a_platform_runs_into_is_solid() {
    let scene = Scene::default().floor([0.0, 30.0], 0.0, [0.0, 5.0]).block([1.0, 4.0], [-1.0, 9.0], [1.0, 4.0]);
    let rows = scene.block([3.0, 6.0], [4.0, 5.0], [1.0, 4.0]).rows("");
    assert_eq!(rows.split(' ').map(|row| &row[..5]).collect::<Vec<_>>(), [".....", ".###.", ".###.", ".###.", "....."]);
}

#[test]
fn a_beam_blocks_only_below_the_headroom() {
    let scene = yard().block([3.0, 4.0], [1.4, 1.7], [1.0, 3.0]);
    assert_eq!(scene.rows("kind: geometry"), "....... ...#... ...#...");
    assert_eq!(scene.rows("kind: geometry, headroom: 1.3, height: [0, 1]"), "....... ....... .......");
}

#[test]
fn ramps_and_stairs_are_climbed_and_cliffs_are_not() {
    let ends = |rise| Scene::default().floor([0.0, 2.0], 0.0, [0.0, 1.0]).floor([4.0, 6.0], rise, [0.0, 1.0]);
    let ramp = |rise| ends(rise).ramp([2.0, 4.0], [0.0, rise], [0.0, 1.0]);
    assert_eq!(ramp(2.0).rows(""), "......");
    assert_eq!(ramp(2.0).rows("slope: 40, kind: navmesh"), "..##..");
    let tread = |scene: Scene, at: i32| {
        scene.block([2.0 + 0.25 * f64::from(at), 4.0], [0.0, 0.2 * f64::from(at + 1)], [0.0, 1.0])
    };
    assert_eq!((0..8).fold(ends(1.6), tread).rows(""), "......");
    assert_eq!(ends(0.8).floor([2.0, 4.0], 0.0, [0.0, 1.0]).rows(""), "....#.");
}

#[test]
fn a_gap_in_a_navigation_mesh_is_a_wall_however_thin_and_a_strip_is_a_door() {
    let rooms = Scene::default().floor([0.0, 2.6], 0.0, [0.0, 3.0]).floor([2.9, 6.0], 0.0, [0.0, 3.0]);
    assert_eq!(rooms.rows(""), "..#... ..#... ..#...");
    let rooms = Scene::default().floor([0.0, 2.0], 0.0, [0.0, 3.0]).floor([4.0, 6.0], 0.0, [0.0, 3.0]);
    assert_eq!(rooms.floor([4.0, 2.0], 0.0, [1.05, 1.35]).rows(""), "..##.. ...... ..##..");
}

#[test]
fn a_concave_face_covers_only_its_own_ground() {
    let corners = [[4.0, 0.0], [0.0, 0.0], [0.0, 3.0], [1.0, 3.0], [1.0, 1.0], [4.0, 1.0]];
    assert_eq!(Scene(vec![corners.map(|[x, z]| [x, 0.0, z]).to_vec()]).rows(""), ".... .### .###");
}

#[test]
fn overlapping_floors_lie_side_by_side_unless_a_height_chooses_one() {
    let house = yard().floor([0.0, 4.0], 3.0, [0.0, 2.0]);
    let both = load(house.text(), "intruder: {starts: [[0.5, 0, 0.5]], goals: [[6, 1]]}").unwrap().value;
    assert_eq!((both.floors.len(), both.grid.walkable(), both.links.len()), (2, 21 + 8, 0));
    assert_eq!(house.rows("height: [-0.5, 0.5]"), "....... ....... .......");
    assert_eq!(house.rows("height: [2.5, 3.5]"), ".... ....");

    let upstairs = "obj: {height: [-1, 1]}\nintruder: {starts: [[0.5, 3, 0.5]], goals: [[1, 1]]}";
    assert_points_at(&load(house.text(), upstairs).unwrap_err(), "level.yaml:3:21", "3 m above the floor");
}

#[test]
fn named_parts_can_be_ignored_and_an_area_kept() {
    let door = Scene::default().block([3.4, 3.6], [0.0, 2.0], [0.0, 3.0]);
    let text = format!("o Floor\n{}o SM_Door_2\n{}", yard().text(), door.text());
    let rows_with = |settings| rows(&load(&text, &format!("obj: {{{settings}}}\n{OBJECTIVES}")).unwrap().value.grid);
    assert_eq!(rows_with(""), "...#... ...#... ...#...");
    assert_eq!(rows_with("ignore: '*door*'"), "....... ....... .......");
    assert_eq!(rows_with("area: [[2, 0], [0, 2]]"), ".. ..");
    assert_points_at(&load(&text, "obj: {ignore: [Dor]}").unwrap_err(), "level.yaml:2:16", "SM_Door_2");
}

#[test]
fn a_mesh_is_the_same_however_it_was_saved() {
    let clean = "v 0 0 0\nv 0 0 2\nv 3 0 2\nv 3 0 0\nf 1 2 3 4\n";
    let marked = format!("\u{feff}{clean}");
    let saved: [Vec<u8>; 7] = [
        marked.clone().into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        clean.replace('\n', "  \r\n\r\n").into(),
        clean.replace(' ', "\t").replace("v\t3", "  V  +3.0e0").into(),
        clean.replace("f 1 2 3 4", "vt 0 0\nvn 0 1 0\ns off\nl 1 2\nf 1/1/1 2//1 \\\n 3/1 -1 # the floor").into(),
        clean.replace("2\n", "2 0.5 0.5 0.5\n").into(),
        [b"# C:\\caf\xe9\\\nmtllib missing.mtl\ng \xb9\xd9\xb4\xda\n", clean.as_bytes()].concat(),
    ];
    for bytes in saved {
        assert_eq!(
            rows(&load(&bytes, OBJECTIVES).unwrap().value.grid),
            "... ...",
            "{}",
            String::from_utf8_lossy(&bytes)
        );
    }
}

#[test]
fn a_damaged_mesh_is_refused_at_its_line() {
    let clean = "v 0 0 0\nv 0 0 2\nv 3 0 2\nf 1 2 3\n";
    for (sound, damaged, line, words) in [
        ("3 0 2", "3,5 0 2", 3, "comma in its number"),
        ("3 0 2", "3 0", 3, "fewer than three"),
        ("3 0 2", "3 nan 2", 3, "cannot be `nan`"),
        ("1 2 3", "1 2 4", 4, "vertex `4`, and 3 come before"),
        ("1 2 3", "0 1 2", 4, "counted from 1"),
        ("1 2 3", "1 2", 4, "from 3 to 256 corners"),
        ("f 1", "surf 1", 4, "free-form"),
    ] {
        assert_points_at(&load(clean.replace(sound, damaged), "").unwrap_err(), &format!("mesh.OBJ:{line}:1"), words);
    }
}

#[test]
fn settings_that_do_not_fit_the_mesh_are_named() {
    let in_centimetres = yard().written(|at| at.map(|at| at * 1000.0));
    assert_points_at(&load(in_centimetres, OBJECTIVES).unwrap_err(), "level.yaml:1:6", "check its unit");
    assert_points_at(
        &load(yard().written(|[x, y, z]| [x, -z, y]), OBJECTIVES).unwrap_err(),
        "level.yaml:1:6",
        "check `up`",
    );
    for (settings, column, words) in [
        ("height: [5, 6]", 6, "reaches from [0.0, 0.0, 0.0] to [7.0, 0.0, 3.0]"),
        ("height: [2, 1]", 15, "the lower first"),
        ("up: x", 11, "`y` or `z`"),
        ("unit: cubits", 13, "cm"),
    ] {
        let error = load(yard().text(), &format!("obj: {{{settings}}}")).unwrap_err();
        assert_points_at(&error, &format!("level.yaml:2:{column}"), words);
    }
}

#[test]
fn the_walls_tell_the_unit_and_the_up_axis_where_the_width_misleads() {
    let said = |mesh: String| {
        let draft = input::draft_level(&Folder::new().write("a.obj", mesh), &[]).unwrap().value;
        (draft.notes.join("\n"), draft.level.grid)
    };
    let lined =
        |scene: Scene| scene.block([0.0, 30.0], [0.0, 3.0], [0.0, 0.2]).block([0.0, 30.0], [0.0, 3.0], [2.4, 2.6]);
    let corridor = lined(Scene::default().block([0.0, 30.0], [-0.2, 0.0], [0.0, 2.6]));
    assert!(said(corridor.text()).0.contains("with y up"));

    let on_a_plain = lined(Scene::default().floor([-1000.0, 1000.0], 0.0, [-1000.0, 1000.0]));
    for scene in [on_a_plain.clone(), on_a_plain.sky(1000.0, 15)] {
        let (notes, grid) = said(scene.text());
        assert!(notes.contains("a unit of 1 m") && notes.contains("area: [[-2.0, -2.0], [32.0, 4.6]]"), "{notes}");
        assert!((60..=70).contains(&grid.width()), "{notes}");
    }
    assert!(said(bend().written(|corner| corner.map(|at| at * 100.0))).0.contains("a unit of 0.01 m"));
}

/// A slab of 7 by 3 m with a pillar and a crate on it.
fn court() -> Scene {
    let slab = Scene::default().block([0.0, 7.0], [-0.2, 0.0], [0.0, 3.0]);
    slab.block([1.0, 2.0], [0.0, 3.0], [1.0, 2.0]).block([3.0, 4.0], [0.0, 1.0], [2.0, 3.0])
}

const COURT: &str = "....... .#..... ...=...";

#[test]
fn a_sky_of_any_shape_and_size_is_left_out() {
    let in_a_box = court().block([600.0, -600.0], [-600.0, 600.0], [-600.0, 600.0]);
    let in_two = court().sky(9000.0, 15).sky(400.0, 15);
    for scene in [in_a_box, in_two, court().sky(40.0, 15), court().sky(300.0, 8), court().sky(300.0, 15).reversed()] {
        assert_eq!(scene.rows(""), COURT);
        let draft = input::draft_level(&Folder::new().write("a.obj", scene.text()), &[]).unwrap().value;
        assert!(draft.notes.iter().any(|note| note.contains("left out a sky")), "{:?}", draft.notes);
        assert_eq!((draft.level.grid.width(), draft.level.grid.height()), (16, 8));
    }
}

#[test]
fn a_hall_around_one_crate_is_no_sky() {
    let hall = Scene::default().block([7.0, 0.0], [0.0, 7.0], [0.0, 7.0]).block([3.0, 4.0], [0.0, 1.0], [3.0, 4.0]);
    assert_eq!(hall.rows(""), "....... ....... ....... ...=... ....... ....... .......");
}

#[test]
fn a_room_with_only_a_lamp_in_it_is_no_sky() {
    let room = Scene::default().block([4.0, 0.0], [0.0, 3.0], [0.0, 3.0]).block([1.9, 2.1], [2.3, 2.5], [1.4, 1.6]);
    assert_eq!(room.rows(""), ".... .... ....");
}

#[test]
fn one_crate_that_is_inside_out_does_not_turn_the_room_over() {
    let room = Scene::default().block([7.0, 0.0], [0.0, 3.0], [0.0, 3.0]).block([6.0, 5.0], [0.0, 1.0], [1.0, 2.0]);
    assert!(room.rows("").split(' ').all(|row| row.starts_with("....")));
}

#[test]
fn solids_tell_which_way_faces_are_wound() {
    assert_eq!(court().reversed().rows(""), COURT);
    let rest = |more| {
        format!("obj: {{engine: unreal, up: z{more}}}\nintruder: {{starts: [[50, 50, 0]], goals: [[650, 50, 0]]}}")
    };
    // Swapping two axes turns faces over, as Unreal's own are.
    for (scene, more) in [(court(), ""), (court(), ", clockwise: true"), (court().reversed(), "")] {
        let raw = scene.written(|[x, y, z]| [x, z, y].map(|at| at * 100.0));
        assert_eq!(rows(&load(raw, &rest(more)).unwrap().value.grid), COURT, "{more}");
    }
}

#[test]
fn probuilders_export_has_x_negated_unless_the_level_says_otherwise() {
    let errand = "intruder: {starts: [[0.5, 0, -2.5]], goals: [[3.5, 0, -0.5]]}";
    for (comment, sign, more) in [
        ("# ProBuilder 5.2.2", -1.0, ""),
        ("# Exported from ProBuilder", -1.0, ""),
        ("# ProBuilder", 1.0, ", mirror: []"),
    ] {
        let mesh = format!("{comment}\n{}", bend().written(|[x, y, z]| [sign * x, y, -z]));
        let level = load(mesh, &format!("obj: {{engine: unity{more}}}\n{errand}")).unwrap().value;
        assert_eq!((&*rows(&level.grid), level.goals), (".... .### .###", vec![[4.0, 1.0]]), "{comment}");
    }
}

proptest! {
    #![proptest_config(crate::tests::support::folder::seeded(32))]

    #[test]
    fn a_drawing_built_of_tiles_or_of_blocks_reads_back(inner in prop::collection::vec("[#.]{5}", 3)) {
        // Each odd row is open, so that all the floor is connected.
        let plan: Vec<String> = inner.iter().flat_map(|row| [".......".to_owned(), format!(".{row}.")]).collect();
        let (mut tiles, mut blocks) = (Scene::default(), Scene::default().floor([0.0, 7.0], 0.0, [0.0, 6.0]));
        for (z, row) in (0..).map(f64::from).zip(&plan) {
            for (x, symbol) in (0..).map(f64::from).zip(row.chars()) {
                match symbol {
                    '.' => tiles = tiles.floor([x, x + 1.0], 0.0, [z, z + 1.0]),
                    _ => blocks = blocks.block([x, x + 1.0], [0.0, 3.0], [z, z + 1.0]),
                }
            }
        }
        prop_assert_eq!(tiles.rows(""), plan.join(" "));
        prop_assert_eq!(blocks.rows(""), plan.join(" "));
    }

    #[test]
    fn a_wall_with_no_thickness_at_any_slant_has_no_leak(top in 3.0..9.0, bottom in 3.0..9.0, size in 0.2..1.5) {
        let mut scene = Scene::default().floor([0.0, 12.0], 0.0, [0.0, 6.0]);
        scene.0.push(vec![[top, 0.0, 0.0], [bottom, 0.0, 6.0], [bottom, 3.0, 6.0], [top, 3.0, 0.0]]);
        let rest = format!("cell_size: {size}\nintruder: {{starts: [[1, 3]], goals: [[11, 3]]}}");
        prop_assert!(load(scene.text(), &rest).unwrap_err().message.contains("cannot be reached"));
    }
}

#[test]
fn small_cells_do_not_thicken_a_wall_by_a_bodys_radius() {
    let scene = Scene::default().floor([0.0, 3.0], 0.0, [0.0, 3.0]).block([1.0, 2.0], [0.0, 3.0], [1.0, 2.0]);
    let rest = "cell_size: 0.25\nintruder: {starts: [[0.1, 0.1]], goals: [[2.9, 2.9]]}";
    let grid = load(scene.written(|at| at), rest).unwrap().value.grid;
    // 9 square metres less 1, at 16 cells each.
    assert_eq!(grid.walkable(), 128, "{}", rows(&grid));
}

#[test]
fn a_slit_that_is_narrower_than_a_body_stays_shut() {
    let scene = Scene::default().floor([0.0, 6.0], 0.0, [0.0, 3.0]);
    let scene = scene.block([3.0, 3.1], [0.0, 3.0], [0.0, 1.35]).block([3.0, 3.1], [0.0, 3.0], [1.65, 3.0]);
    let rest = "cell_size: 0.1\nintruder: {starts: [[1, 1.5]], goals: [[5, 1.5]]}";
    let refusal = load(scene.written(|at| at), rest).unwrap_err().to_string();
    assert!(refusal.contains("cannot be reached"), "{refusal}");
}
